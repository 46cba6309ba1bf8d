//! Limits on sums of consecutive periods, solved as difference constraints inside a band.
//!
//! Vertex `t` stands for the spend of the first `t` periods, so a limit on a run of periods bounds
//! the difference of two vertices. An edge `u → v` of weight `w` says `sum[v] - sum[u] <= w`. The
//! shortest path between two vertices is then the tight bound on their difference, and the limits
//! contradict each other exactly when there is a negative cycle. No edge is longer than the band
//! is wide, so a sweep needs the distances among `width + 1` vertices at a time.

mod cycle;
mod frontier;
mod irreducible;
mod solved;
#[cfg(test)]
mod tests;

pub(crate) use cycle::Link;
pub(crate) use solved::Solved;

/// No path may weigh more than this, so that three can be added without overflow.
pub(crate) const HEAVIEST_PATH: i64 = 1 << 61;

/// The periods `start..end`, counted from zero, together cost from `least` to `most`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Limit {
    pub start: usize,
    pub end: usize,
    pub least: i64,
    pub most: Option<i64>,
}

/// Periods that each cost from zero to the cap, and limits on runs of them.
#[derive(Clone, Debug)]
pub(crate) struct Band {
    periods: usize,
    /// The length of the longest run that has a limit, and at least 1.
    width: usize,
    cap: Option<i64>,
    /// In order of `end`.
    limits: Vec<Limit>,
}

/// The index of the first limit that contradicts those before it.
#[derive(Clone, Copy, Debug)]
pub(crate) struct FirstContradiction(usize);

impl Band {
    /// `None` if a path could outweigh [`HEAVIEST_PATH`]. The limits come in order of `end`, and
    /// none has `least` above `most`.
    pub fn new(periods: usize, cap: Option<i64>, limits: Vec<Limit>) -> Option<Self> {
        debug_assert!(limits.is_sorted_by_key(|limit| limit.end));
        let band = Self::unchecked(periods, cap, limits);
        // A shortest path crosses each limit and each period at most once.
        let size = |amount: i64| u128::from(amount.unsigned_abs());
        let of_caps = size(cap.unwrap_or(0)) * (periods + band.width) as u128;
        let of_limits = (band.limits.iter())
            .map(|limit| size(limit.least).max(size(limit.most.unwrap_or(0))))
            .sum::<u128>();
        (of_caps + of_limits <= size(HEAVIEST_PATH)).then_some(band)
    }

    fn unchecked(periods: usize, cap: Option<i64>, limits: Vec<Limit>) -> Self {
        let longest = limits.iter().map(|limit| limit.end - limit.start).max();
        Self {
            periods,
            width: longest.unwrap_or(1),
            cap,
            limits,
        }
    }

    pub fn limit(&self, index: usize) -> &Limit {
        &self.limits[index]
    }

    /// Some of the limits alone, over just the periods that they touch, and how many periods were
    /// cut from the front.
    fn part(&self, chosen: &[usize]) -> (Self, usize) {
        let limits = || chosen.iter().map(|&index| self.limits[index]);
        let cut = limits().map(|limit| limit.start).min().unwrap_or(0);
        let end = limits().map(|limit| limit.end).max().unwrap_or(0);
        let shifted = limits().map(|limit| Limit {
            start: limit.start - cut,
            end: limit.end - cut,
            ..limit
        });
        (Self::unchecked(end - cut, self.cap, shifted.collect()), cut)
    }

    /// Whether any spend meets every limit, in memory that does not grow with the periods.
    pub fn is_possible(&self) -> bool {
        let mut frontier = frontier::Frontier::new(self, 0);
        self.limits.iter().all(|limit| frontier.admit(limit))
    }

    /// Why the limits cannot all hold, as a negative cycle whose limits are irreducible: without
    /// any one of them the rest can hold. It crosses a cap only if they could hold without caps.
    ///
    /// Takes `O(periods × width²)` time and, for each limit on the first cycle found, one
    /// Bellman–Ford search among `width + 1` vertices.
    pub fn explain(&self, FirstContradiction(last): FirstContradiction) -> Vec<Link> {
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
