//! A customer's spend, window total and tier, period by period.

use jiff::civil::Date;

use crate::standing::Timeline;
use crate::{Account, Amount, Period, Tier};

/// Where a customer stood at the end of one period.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Standing<'a> {
    /// The period's first day.
    pub period: Date,
    /// The spend in the period, net of the refunds that [count in it](crate::Refunds).
    pub spend: Amount,
    /// The spend in the window that ends with the period.
    pub window_total: Amount,
    /// The tier that is held.
    pub tier: Option<&'a Tier>,
}

impl<'a> Account<'a> {
    /// Every period from the customer's first to the ledger's last, idle ones included.
    ///
    /// `from` and `until` choose whole periods in place of the ledger's first and last. Earlier spend
    /// still counts in the window, and periods after the ledger's end show it running out.
    pub fn replay(
        &self,
        from: Option<Date>,
        until: Option<Date>,
    ) -> impl Iterator<Item = Standing<'a>> + use<'a> {
        let (timeline, program) = (self.timeline(), self.ledger.program());
        let periods = (self
            .ledger
            .periods(from, until)
            .zip(timeline.spend().first()))
        .map(|(periods, &(first, _))| first.max(*periods.start()).0..=periods.end().0);
        periods
            .into_iter()
            .flatten()
            .map(Period)
            .map(move |period| Standing {
                period: program.calendar().first_day(period),
                spend: timeline.spend_in(period),
                window_total: timeline.total_in(period),
                tier: program.tier_at(timeline.level_in(period)),
            })
    }

    pub(crate) fn timeline(&self) -> Timeline<'a> {
        Timeline::new(self.ledger.program(), self.spend().collect())
    }
}
