//! Solves a wide band by searching its few edges, in time that does not grow with its width.
//!
//! Each limit and each bound takes one search, so `O(periods² × log periods)` time at worst, and
//! `O(periods)` memory.

use super::cycle::Link;
use super::graph::{Edge, Graph, Reach, Search, Way};
use super::limits::Band;
use crate::parallel;

/// Sums in the middle of their ranges leave slack in most edges, which keeps searches short.
const CENTRING_SWEEPS: usize = 20;
/// The periods whose bounds one thread finds at a time.
const SHARE: usize = 256;

/// A band whose limits can all hold.
pub(crate) struct Sparse(Graph);

/// Limits that can all hold, and the next one, which cannot.
pub(crate) struct Clash<'a> {
    band: &'a Band,
    graph: Graph,
    limit: usize,
}

impl Band {
    /// Adds the limits one at a time, and moves the sums just enough to meet each.
    pub(super) fn solve_sparsely(&self) -> Result<Sparse, Clash<'_>> {
        let mut graph = Graph::new(self.periods + 1);
        let mut search = Search::new(&graph);
        let mut limits = (0..self.limits.len()).peekable();
        for end in 1..=self.periods {
            graph.sums[end] = graph.sums[end - 1];
            self.edges_of_period(end - 1)
                .for_each(|edge| graph.add(edge));
            while let Some(limit) = limits.next_if(|&index| self.limits[index].end == end) {
                for edge in self.edges_of_limit(limit) {
                    if !make_room(&mut graph, &mut search, &edge) {
                        return Err(Clash {
                            band: self,
                            graph,
                            limit,
                        });
                    }
                    graph.add(edge);
                }
            }
        }
        let mut sparse = Sparse(graph);
        sparse.centre();
        Ok(sparse)
    }
}

/// Moves the edge's later end, which has the least behind it, and all that must move with it. False
/// if that would move the other end too.
fn make_room(graph: &mut Graph, search: &mut Search, edge: &Edge) -> bool {
    let excess = -graph.slack(edge);
    if excess <= 0 {
        return true;
    }
    let (way, sign) = if edge.to > edge.from {
        (Way::Along, -1)
    } else {
        (Way::Against, 1)
    };
    let reach = Reach {
        way,
        within: excess,
        target: Some(edge.from.min(edge.to)),
    };
    if search
        .run(graph, [(edge.from.max(edge.to), 0)], reach, |_| true)
        .is_some()
    {
        return false;
    }
    for &vertex in &search.reached {
        graph.sums[vertex] += sign * (excess - search.slacks[vertex]);
    }
    true
}

impl Sparse {
    fn centre(&mut self) {
        let last = self.0.sums.len() - 1;
        let (highest, lowest) = (self.cheapest(), self.dearest_from(0));
        for vertex in 0..=last {
            let [high, low] = [highest[vertex], lowest.as_ref().unwrap_or(&highest)[vertex]];
            self.0.sums[vertex] = (i128::from(high) + i128::from(low)).div_euclid(2);
        }
        let graph = &mut self.0;
        for vertex in (0..CENTRING_SWEEPS).flat_map(|_| 0..=last) {
            let room = |way| {
                graph
                    .neighbours(vertex, way)
                    .map(|(_, slack, _)| slack)
                    .min()
            };
            if let (Some(down), Some(up)) = (room(Way::Along), room(Way::Against)) {
                graph.sums[vertex] += (up - down) / 2;
            }
        }
    }

    /// The highest sums that go with these, where any path leads from them.
    fn highest(&self, fixed: impl IntoIterator<Item = (usize, i64)>) -> Vec<Option<i64>> {
        self.furthest(fixed, Way::Along, 1)
    }

    fn furthest(
        &self,
        fixed: impl IntoIterator<Item = (usize, i64)>,
        way: Way,
        sign: i128,
    ) -> Vec<Option<i64>> {
        let (graph, mut search) = (&self.0, Search::new(&self.0));
        let sources = (fixed.into_iter())
            .map(|(vertex, sum)| (vertex, sign * (i128::from(sum) - graph.sums[vertex])));
        search.run(
            graph,
            sources,
            Reach {
                way,
                within: i128::MAX,
                target: None,
            },
            |_| true,
        );
        let moved = |(&slack, sum): (&i128, &i128)| {
            (slack < i128::MAX).then(|| (sum + sign * slack) as i64)
        };
        search.slacks.iter().zip(&graph.sums).map(moved).collect()
    }

    /// As [`Solved::cheapest`](super::solved::Solved::cheapest).
    pub fn cheapest(&self) -> Vec<i64> {
        let sums = self.highest([(self.0.sums.len() - 1, 0)]);
        sums.into_iter().flatten().collect()
    }

    /// As [`Solved::dearest_from`](super::solved::Solved::dearest_from).
    pub fn dearest_from(&self, first: usize) -> Option<Vec<i64>> {
        let lowest = self.furthest([(self.0.sums.len() - 1, 0)], Way::Against, -1);
        let lowest: Vec<i64> = lowest.into_iter().skip(first).collect::<Option<_>>()?;
        self.highest((first..).zip(lowest)).into_iter().collect()
    }

    /// The tight least and greatest spend of each period.
    pub fn ranges(&self) -> Vec<(i64, Option<i64>)> {
        let (graph, periods) = (&self.0, self.0.sums.len() - 1);
        let shares = parallel::map((0..periods).step_by(SHARE), |first| {
            let mut search = Search::new(graph);
            let mut distance = |from: usize, to: usize| {
                let reach = Reach {
                    way: Way::Along,
                    within: i128::MAX,
                    target: Some(to),
                };
                let slack = search.run(graph, [(from, 0)], reach, |_| true)?;
                Some((slack + graph.sums[to] - graph.sums[from]) as i64)
            };
            let range = |period| {
                (
                    -distance(period + 1, period).unwrap_or(0),
                    distance(period, period + 1),
                )
            };
            Vec::from_iter((first..periods.min(first + SHARE)).map(range))
        });
        shares.concat()
    }
}

impl Clash<'_> {
    /// As [`Band::explain`]: each limit of a first cycle is dropped in turn, for good if the rest
    /// still clash.
    pub fn explain(&self) -> Vec<Link> {
        let mut search = Search::new(&self.graph);
        let mut is_kept = vec![true; self.limit];
        let mut cycle = self
            .cycle(&mut search, &is_kept, true)
            .expect("the limits clash");
        let mut suspects: Vec<usize> = cycle
            .iter()
            .filter_map(Link::limit)
            .filter(|&index| index < self.limit)
            .collect();
        suspects.sort_unstable();
        is_kept.fill(false);
        suspects.iter().for_each(|&index| is_kept[index] = true);
        for index in suspects {
            is_kept[index] = false;
            match self.cycle(&mut search, &is_kept, true) {
                Some(shorter) => cycle = shorter,
                None => is_kept[index] = true,
            }
        }
        self.cycle(&mut search, &is_kept, false).unwrap_or(cycle)
    }

    /// A negative cycle through the last limit and those that are kept.
    fn cycle(&self, search: &mut Search, is_kept: &[bool], with_caps: bool) -> Option<Vec<Link>> {
        let open = |edge: &Edge| match edge.link.limit() {
            Some(index) => is_kept.get(index) == Some(&true),
            None => with_caps || !matches!(edge.link, Link::Cap(_)),
        };
        self.band.edges_of_limit(self.limit).find_map(|edge| {
            let reach = Reach {
                way: Way::Along,
                within: -self.graph.slack(&edge),
                target: Some(edge.from),
            };
            search.run(&self.graph, [(edge.to, 0)], reach, open)?;
            let mut links = search.path(&self.graph, edge.to, edge.from);
            links.push(edge.link);
            Some(links)
        })
    }
}
