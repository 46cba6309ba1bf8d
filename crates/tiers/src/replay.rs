//! A customer's spend, window total and tier, period by period.

use jiff::civil::Date;

use crate::{Account, Amount, Period, Tier};

/// Where a customer stood at the end of one period.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Standing<'a> {
    /// The period's first day.
    pub period: Date,
    /// The spend in the period, net of refunds.
    pub spend: Amount,
    /// The spend in the window that ends with the period.
    pub window_total: Amount,
    /// The tier that this earns.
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
        let program = self.ledger.program();
        let (mut spends, mut totals) = (self.spend().peekable(), self.window_totals().peekable());
        let periods = (self.ledger.periods(from, until).zip(spends.peek()))
            .map(|(periods, &(first, _))| first.max(*periods.start()).0..=periods.end().0);
        let mut window_total = Amount::ZERO;
        periods
            .into_iter()
            .flatten()
            .map(Period)
            .map(move |period| {
                while let Some((_, total)) = totals.next_if(|&(from, _)| from <= period) {
                    window_total = total;
                }
                while spends.next_if(|&(when, _)| when < period).is_some() {}
                let spend = spends.next_if(|&(when, _)| when == period);
                Standing {
                    period: program.calendar().first_day(period),
                    spend: spend.map_or(Amount::ZERO, |(_, spend)| spend),
                    window_total,
                    tier: program.tier_for(window_total),
                }
            })
    }
}
