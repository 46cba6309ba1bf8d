//! Eliminates the vertices in order, then reads bounds and spends back off what each left behind.
//!
//! `O(periods × width²)` time and `O(periods × width)` memory.

use super::frontier::{Frontier, NO_PATH};
use super::limits::Band;

/// The index of the first limit that contradicts those before it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct FirstContradiction(pub(super) usize);

/// The distances between a vertex and a later one, as known when the earlier left the frontier.
#[derive(Clone, Copy)]
struct Onward {
    there: i64,
    back: i64,
}

/// A band whose limits can all hold.
///
/// Whatever sums the `width` vertices after a vertex have, if they suit each other, its row says
/// exactly which sums it can have. So sums can be chosen from last to first without backtracking.
pub(crate) struct Solved<'a> {
    band: &'a Band,
    /// A row of `width` for each period's first vertex. The last rows reach into periods after
    /// the end, which no limit touches.
    rows: Vec<Onward>,
}

impl Band {
    pub(super) fn solve(&self) -> Result<Solved<'_>, FirstContradiction> {
        let mut rows = Vec::with_capacity(self.periods * self.width);
        let mut eliminate_before = |frontier: &mut Frontier, kept: usize| {
            for vertex in frontier.oldest()..kept {
                rows.extend((vertex + 1..=vertex + self.width).map(|later| Onward {
                    there: frontier.distance(vertex, later),
                    back: frontier.distance(later, vertex),
                }));
                frontier.step_forward();
            }
        };
        let mut frontier = Frontier::new(self, 0);
        for (index, limit) in self.limits.iter().enumerate() {
            eliminate_before(&mut frontier, limit.end.saturating_sub(self.width));
            if !frontier.admit(limit) {
                return Err(FirstContradiction(index));
            }
        }
        eliminate_before(&mut frontier, self.periods);
        Ok(Solved { band: self, rows })
    }
}

impl Solved<'_> {
    fn rows_backwards(&self) -> impl Iterator<Item = (usize, &[Onward])> {
        self.rows.chunks_exact(self.band.width).enumerate().rev()
    }

    /// The tight least and greatest spend of each period.
    pub fn ranges(&self) -> Vec<(i64, Option<i64>)> {
        let Band { periods, width, .. } = *self.band;
        let mut ranges = vec![(0, None); periods];
        // Coming back, the frontier holds the distances of the whole graph.
        let mut frontier = Frontier::new(self.band, periods + width);
        for (vertex, row) in self.rows_backwards() {
            frontier.step_back();
            for (later, onward) in (vertex + 1..).zip(row) {
                frontier.add_edge(vertex, later, onward.there);
                frontier.add_edge(later, vertex, onward.back);
            }
            let most = frontier.distance(vertex, vertex + 1);
            let least = -frontier.distance(vertex + 1, vertex);
            ranges[vertex] = (least, (most != NO_PATH).then_some(most));
        }
        ranges
    }

    /// The sum at each vertex, the last being zero, with the least spend after every vertex.
    pub fn cheapest(&self) -> Vec<i64> {
        self.dearest_from(self.band.periods)
            .expect("no period is made dear")
    }

    /// The sum at each vertex, the last being zero, with the most spend after every vertex from
    /// `first` on, and then the least before it. `None` if there is no most.
    pub fn dearest_from(&self, first: usize) -> Option<Vec<i64>> {
        let Band { periods, width, .. } = *self.band;
        let mut sums = vec![0; periods + width + 1];
        for (vertex, row) in self.rows_backwards() {
            let later = row.iter().zip(&sums[vertex + 1..]);
            sums[vertex] = if vertex >= first {
                let bounded = later.filter(|(onward, _)| onward.there != NO_PATH);
                bounded.map(|(onward, sum)| sum - onward.there).max()?
            } else {
                later.map(|(onward, sum)| sum + onward.back).min()?
            };
        }
        sums.truncate(periods + 1);
        Some(sums)
    }
}
