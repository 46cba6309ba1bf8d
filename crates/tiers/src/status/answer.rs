//! What a status holds.

use jiff::civil::Date;

use crate::{Amount, Program, Tier};

/// Where a customer stands on a day.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Status<'a> {
    /// The day.
    pub on: Date,
    /// The spend in the window.
    pub window_total: Amount,
    /// The tier that is held.
    pub tier: Option<&'a Tier>,
    /// The tier above, unless this is the highest.
    pub next: Option<NextTier<'a>>,
    /// The coming drop. There is none from no tier, nor from a tier that needs no spend to keep.
    pub drop: Option<TierDrop<'a>>,
    /// A higher tier that is earned, and [applies](crate::Applies) from the next period.
    pub rise: Option<TierRise<'a>>,
    pub(super) program: &'a Program,
}

/// The tier above the one that is held.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct NextTier<'a> {
    /// The tier.
    pub tier: &'a Tier,
    /// The spend that would earn it now: zero if it is earned, and applies from the next period.
    pub short_by: Amount,
}

/// A tier that is earned, but not yet held.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TierRise<'a> {
    /// The first day in it.
    pub on: Date,
    /// The tier.
    pub to: &'a Tier,
}

/// The first fall to a lower tier, with no more spend.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct TierDrop<'a> {
    /// The first day in the lower tier.
    pub on: Date,
    /// The lower tier, if any.
    pub to: Option<&'a Tier>,
    /// The further spend, on the `keep_days`, that would keep the tier on that day.
    pub to_keep: Amount,
    /// The first day of the window that decides. Earlier spend does not count towards `to_keep`.
    pub window_starts: Date,
    /// The first and the last day, from that of the status on, on which `to_keep` counts. There
    /// are none if the period that decides has closed.
    pub keep_days: Option<(Date, Date)>,
}
