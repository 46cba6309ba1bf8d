//! Periods, and limits on runs of them.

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
    pub(super) periods: usize,
    /// The length of the longest run that has a limit, and at least 1.
    pub(super) width: usize,
    pub(super) cap: Option<i64>,
    /// So many periods at the start have no cap.
    pub(super) uncapped: usize,
    /// In order of `end`.
    pub(super) limits: Vec<Limit>,
}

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
            uncapped: 0,
            limits,
        }
    }

    /// Lifts the cap from the first period, so that it can stand for any number of them.
    pub fn with_first_uncapped(self) -> Self {
        Self {
            uncapped: 1,
            ..self
        }
    }

    pub fn limit(&self, index: usize) -> &Limit {
        &self.limits[index]
    }

    /// Some of the limits alone, over just the periods that they touch, and how many periods were
    /// cut from the front.
    pub(super) fn part(&self, chosen: &[usize]) -> (Self, usize) {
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
}
