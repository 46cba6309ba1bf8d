//! All shortest paths among `width + 1` consecutive vertices, kept up as they slide along the band.

use super::limits::{Band, HEAVIEST_PATH, Limit};

/// The distance where there is no path. Not an `Option`, which would double the matrix.
pub(super) const NO_PATH: i64 = i64::MAX;

fn joined(first: i64, second: i64) -> i64 {
    if first == NO_PATH || second == NO_PATH {
        NO_PATH
    } else {
        first + second
    }
}

/// Distances over every edge added so far, paths through vertices that have left included.
#[derive(Clone)]
pub(super) struct Frontier {
    size: usize,
    cap: i64,
    oldest: usize,
    /// Vertex `v` has slot `v % size`, so one that enters takes the place of the one that leaves.
    oldest_slot: usize,
    distances: Vec<i64>,
    /// Scratch for `add_edge`.
    improved: Vec<(usize, i64)>,
}

impl Frontier {
    /// A frontier that ends at `newest`, or as near as its size allows, and knows only that each
    /// period costs from zero to the cap.
    pub fn new(band: &Band, newest: usize) -> Self {
        let size = band.width + 1;
        let oldest = newest.saturating_sub(band.width);
        let mut frontier = Self {
            size,
            cap: band.cap.unwrap_or(NO_PATH),
            oldest,
            oldest_slot: oldest % size,
            distances: vec![0; size * size],
            improved: Vec::new(),
        };
        for from in oldest..oldest + size {
            for to in from + 1..oldest + size {
                let cell = frontier.slot(from) * size + frontier.slot(to);
                frontier.distances[cell] = band.cap.map_or(NO_PATH, |cap| cap * (to - from) as i64);
            }
        }
        frontier
    }

    pub fn oldest(&self) -> usize {
        self.oldest
    }

    fn slot(&self, vertex: usize) -> usize {
        let slot = self.oldest_slot + (vertex - self.oldest);
        if slot < self.size {
            slot
        } else {
            slot - self.size
        }
    }

    pub fn distance(&self, from: usize, to: usize) -> i64 {
        self.distances[self.slot(from) * self.size + self.slot(to)]
    }

    /// Takes `O(width)` time.
    pub fn step_forward(&mut self) {
        let newest_slot = self.slot(self.oldest + self.size - 1);
        self.attach(self.oldest_slot, newest_slot, 0, self.cap);
        self.oldest_slot = self.slot(self.oldest + 1);
        self.oldest += 1;
    }

    /// Takes `O(width)` time.
    pub fn step_back(&mut self) {
        let newest_slot = self.slot(self.oldest + self.size - 1);
        self.attach(newest_slot, self.oldest_slot, self.cap, 0);
        self.oldest_slot = newest_slot;
        self.oldest -= 1;
    }

    /// Gives `slot` to a vertex whose only edges lead out to `neighbour` and in from it.
    fn attach(&mut self, slot: usize, neighbour: usize, outward: i64, inward: i64) {
        let (size, distances) = (self.size, &mut self.distances);
        for other in 0..size {
            distances[slot * size + other] = joined(outward, distances[neighbour * size + other]);
            distances[other * size + slot] = joined(distances[other * size + neighbour], inward);
        }
        distances[slot * size + slot] = 0;
    }

    /// Slides until it ends at `newest`, or as near as its size allows. A frontier that turns round
    /// has forgotten the limits of the vertices that it meets again.
    pub fn slide_to(&mut self, newest: usize) {
        let oldest = newest.saturating_sub(self.size - 1);
        while self.oldest < oldest {
            self.step_forward();
        }
        while self.oldest > oldest {
            self.step_back();
        }
    }

    /// Slides to `limit` and adds it. False if it contradicts what is known.
    #[must_use]
    pub fn admit(&mut self, limit: &Limit) -> bool {
        self.slide_to(limit.end);
        let most = limit.most.unwrap_or(NO_PATH);
        let possible = limit.least <= self.distance(limit.start, limit.end)
            && most >= -self.distance(limit.end, limit.start);
        if possible {
            self.add_edge(limit.start, limit.end, most);
            self.add_edge(limit.end, limit.start, -limit.least);
        }
        possible
    }

    /// Adds an edge that closes no negative cycle, in `O(width²)` time at worst.
    ///
    /// A path from `x` to `y` gains only if the edge brings `x` nearer its head and its tail nearer
    /// `y`, which usually leaves a small part of the matrix to visit.
    pub fn add_edge(&mut self, from: usize, to: usize, weight: i64) {
        let (size, from, to) = (self.size, self.slot(from), self.slot(to));
        if weight >= self.distances[from * size + to] {
            return;
        }
        let row = |slot: usize| &self.distances[slot * size..][..size];
        self.improved.clear();
        for (slot, (&onward, &known)) in row(to).iter().zip(row(from)).enumerate() {
            if onward != NO_PATH && weight + onward < known {
                self.improved.push((slot, weight + onward));
            }
        }
        for row in self.distances.chunks_exact_mut(size) {
            let approach = row[from];
            if approach != NO_PATH && approach + weight < row[to] {
                for &(slot, onward) in &self.improved {
                    row[slot] = row[slot].min(approach + onward);
                }
            }
        }
    }

    /// Whether the edges of two frontiers at the same place make a negative cycle together.
    ///
    /// Bellman–Ford: at most `width + 2` rounds of `O(width²)` time, and usually two or three.
    pub fn contradicts(&self, other: &Self) -> bool {
        debug_assert_eq!(self.oldest, other.oldest);
        let size = self.size;
        let mut labels = vec![0; size];
        let mut parents: Vec<Option<usize>> = vec![None; size];
        let mut waiting = vec![true; size];
        loop {
            let mut last_lowered = None;
            for from in 0..size {
                if !std::mem::take(&mut waiting[from]) {
                    continue;
                }
                let label = labels[from];
                if label < -HEAVIEST_PATH {
                    return true;
                }
                let ours = &self.distances[from * size..][..size];
                let theirs = &other.distances[from * size..][..size];
                for (to, (&ours, &theirs)) in ours.iter().zip(theirs).enumerate() {
                    // `NO_PATH` needs no test: with a label added it is still above every label.
                    let reached = label + ours.min(theirs);
                    if reached < labels[to] {
                        (labels[to], parents[to], waiting[to]) = (reached, Some(from), true);
                        last_lowered = Some(to);
                    }
                }
            }
            if last_lowered.is_none() {
                return false;
            }
            // Parents can only run in a circle along a negative cycle.
            let mut ancestors = std::iter::successors(last_lowered, |&slot| parents[slot]);
            if ancestors.nth(size).is_some() {
                return true;
            }
        }
    }
}
