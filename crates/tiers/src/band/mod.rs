//! Limits on sums of consecutive periods, solved as difference constraints inside a band.
//!
//! Vertex `t` stands for the spend of the first `t` periods, so a limit on a run of periods bounds
//! the difference of two vertices. An edge `u → v` of weight `w` says `sum[v] - sum[u] <= w`. The
//! shortest path between two vertices is then the tight bound on their difference, and the limits
//! contradict each other exactly when there is a negative cycle. No edge is longer than the band
//! is wide, so a sweep needs the distances among `width + 1` vertices at a time. Where that is
//! many, searching the few edges is quicker.

mod cycle;
mod frontier;
mod graph;
mod irreducible;
mod limits;
mod solved;
mod sparse;
#[cfg(test)]
mod tests;

pub(crate) use cycle::Link;
pub(crate) use limits::{Band, HEAVIEST_PATH, Limit};
use solved::{FirstContradiction, Solved};
use sparse::Sparse;

/// A search visits a vertex in about the time that a sweep updates this many distances.
const SEARCH_COST: usize = 20;

/// A band whose limits can all hold. Both kinds give the same answers.
pub(crate) enum Solution<'a> {
    Swept(Solved<'a>),
    Searched(Sparse),
}

impl Solution<'_> {
    pub fn ranges(&self) -> Vec<(i64, Option<i64>)> {
        match self {
            Self::Swept(solved) => solved.ranges(),
            Self::Searched(sparse) => sparse.ranges(),
        }
    }

    pub fn cheapest(&self) -> Vec<i64> {
        match self {
            Self::Swept(solved) => solved.cheapest(),
            Self::Searched(sparse) => sparse.cheapest(),
        }
    }

    pub fn dearest_from(&self, first: usize) -> Option<Vec<i64>> {
        match self {
            Self::Swept(solved) => solved.dearest_from(first),
            Self::Searched(sparse) => sparse.dearest_from(first),
        }
    }
}

impl Band {
    fn is_wide(&self) -> bool {
        self.uncapped > 0 || self.width.pow(2) > SEARCH_COST * self.periods
    }

    /// The solution, or why there is none, as [`explain`](Self::explain) gives it.
    pub fn solution(&self) -> Result<Solution<'_>, Vec<Link>> {
        match self.is_wide() {
            true => {
                (self.solve_sparsely().map(Solution::Searched)).map_err(|clash| clash.explain())
            }
            false => (self.solve().map(Solution::Swept)).map_err(|first| self.explain(first)),
        }
    }

    /// Whether any spend meets every limit.
    pub fn is_possible(&self) -> bool {
        if self.is_wide() {
            return self.solve_sparsely().is_ok();
        }
        let mut frontier = frontier::Frontier::new(self, 0);
        self.limits.iter().all(|limit| frontier.admit(limit))
    }

    /// Why the limits cannot all hold, as a negative cycle whose limits are irreducible: without
    /// any one of them the rest can hold. It crosses a cap only if they could hold without caps.
    ///
    /// Takes `O(periods × width²)` time and, for each limit on the first cycle found, one
    /// Bellman–Ford search among `width + 1` vertices.
    fn explain(&self, FirstContradiction(last): FirstContradiction) -> Vec<Link> {
        // Walking back until the limits clash again keeps the conflict short.
        let mut frontier = frontier::Frontier::new(self, self.limits[last].end);
        let first = (0..=last)
            .rfind(|&index| !frontier.admit(&self.limits[index]))
            .expect("these limits contradict each other in any order");
        let nearby: Vec<usize> = (first..=last).collect();

        let mut suspects: Vec<usize> = (self.cycle_among(&nearby, self.cap).iter())
            .flatten()
            .filter_map(Link::limit)
            .collect();
        suspects.sort_unstable();
        let needed = irreducible::needed_among(self, &suspects);
        self.cycle_among(&needed, None)
            .or_else(|| self.cycle_among(&needed, self.cap))
            .expect("the needed limits contradict each other")
    }

    /// A negative cycle through the last of the chosen limits, given that the others can hold.
    fn cycle_among(&self, chosen: &[usize], cap: Option<i64>) -> Option<Vec<Link>> {
        let (part, cut) = self.part(chosen);
        let links = cycle::through_last_limit(Self { cap, ..part })?;
        let in_whole = links.into_iter().map(|link| match link {
            Link::Least(index) => Link::Least(chosen[index]),
            Link::Most(index) => Link::Most(chosen[index]),
            Link::Cap(period) => Link::Cap(period + cut),
            Link::NotNegative(period) => Link::NotNegative(period + cut),
        });
        Some(in_whole.collect())
    }
}
