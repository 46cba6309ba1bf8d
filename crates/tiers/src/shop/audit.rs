//! Where an app's tiers differ from those that the orders earn, and why.

use jiff::civil::Date;

use super::assigned::Assigned;
use super::changes::levels;
use super::compare::has_bought;
use super::daily::{Daily, by_period};
use crate::ledger::customer_id;
use crate::standing::Timeline;
use crate::{Account, Amount, Tier, parallel};

/// An app's tiers, checked against the orders.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Audit<'a> {
    /// The customers who are in the ledger, in the app's table, or in both.
    pub checked: usize,
    /// Those who are in both. With none, the two may name customers in different ways.
    pub in_both: usize,
    /// Those whose tiers differ, in order of id.
    pub differences: Vec<Difference<'a>>,
}

/// A customer whose assigned tier is not the one that their orders earn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Difference<'a> {
    /// Their id.
    pub customer: &'a str,
    /// The tier in the app.
    pub assigned: Option<&'a Tier>,
    /// The tier that the orders earn.
    pub tier: Option<&'a Tier>,
    /// The spend in the window.
    pub window_total: Amount,
    /// The first of the causes that fits, if any does.
    pub cause: Option<Cause>,
}

/// A likely reason for a [`Difference`], in the order in which they are tried.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Cause {
    /// The ledger has no row of the customer's that counts by the day.
    NotInLedger,
    /// The app's table lacks the customer.
    NotAssigned,
    /// The assigned tier is the one earned if refunds are ignored. It is tried if the ledger keeps
    /// [refunds apart](crate::LedgerOptions::refunds_apart).
    RefundsIgnored,
    /// The assigned tier is higher, and was last held on this day.
    HeldUntil(Date),
    /// The assigned tier is that of the window total alone, with no hold, delay or grace.
    TermsIgnored,
    /// The assigned tier is lower, and the customer last rose from it on this day.
    RoseOn(Date),
}

impl<'a> Daily<'a> {
    /// Checks the assigned tiers at the end of `on`. A customer whom the table lacks has no tier.
    pub fn audit(&self, assigned: &'a Assigned, on: Date) -> Audit<'a> {
        let shares = self.ledger.share_out(|accounts| {
            let (mut customers, mut in_both, mut differences) = (0, 0, Vec::new());
            for account in accounts.filter(|account| has_bought(account, on)) {
                let id = account.id().unwrap_or_default();
                let level = assigned.levels.get(id).map(|&(level, _)| level);
                (customers, in_both) = (customers + 1, in_both + usize::from(level.is_some()));
                differences.extend(self.check(id, Some(&account), level, on));
            }
            (customers, in_both, differences)
        });
        let customers: usize = shares.iter().map(|share| share.0).sum();
        let in_both = shares.iter().map(|share| share.1).sum();
        let mut differences = Vec::from_iter(shares.into_iter().flat_map(|share| share.2));
        if in_both < assigned.levels.len() {
            let is_known = |id| (self.ledger.account(Some(id))).is_ok_and(|it| has_bought(&it, on));
            let strangers = assigned.levels.iter().filter(|(id, _)| !is_known(id));
            let checked = strangers.map(|(id, &(level, _))| self.check(id, None, Some(level), on));
            differences.extend(checked.flatten());
        }
        parallel::sort_by_key(&mut differences, |one| customer_id::sort_key(one.customer));
        Audit {
            checked: customers + assigned.levels.len() - in_both,
            in_both,
            differences,
        }
    }

    fn check(
        &self,
        customer: &'a str,
        account: Option<&Account>,
        listed: Option<usize>,
        on: Date,
    ) -> Option<Difference<'a>> {
        let (program, assigned) = (self.program, listed.unwrap_or(0));
        let days = account.map_or(Vec::new(), |account| self.days(account, on));
        let timeline = Timeline::new(program, by_period(&days));
        let level = timeline.level_on(on);
        // Someone who has never bought need not be in a tier that starts at zero.
        if level == assigned || (account.is_none() && assigned == 0) {
            return None;
        }
        let window_total = timeline.total_in(program.calendar().period_of(on));
        let left_on = || {
            let levels = levels(program, &days, on);
            let befores = [0]
                .into_iter()
                .chain(levels.iter().map(|&(_, level)| level));
            let left = levels
                .iter()
                .zip(befores)
                .filter(|&(_, from)| from == assigned);
            left.last().map(|(&(day, _), _)| day)
        };
        let without_refunds = |account: &Account| {
            let mut gross = days.clone();
            for (number, refund) in account.refunds() {
                if let Ok(index) = gross.binary_search_by_key(&number, |day| day.number) {
                    gross[index].amount = gross[index].amount.checked_add(refund)?;
                }
            }
            Some(self.level_on(&gross, on))
        };
        let follows_window = program.level_for(window_total) == assigned;
        let by_window = follows_window.then_some(Cause::TermsIgnored);
        let cause = match account {
            None => Some(Cause::NotInLedger),
            Some(_) if listed.is_none() => Some(Cause::NotAssigned),
            Some(account) if without_refunds(account) == Some(assigned) => {
                Some(Cause::RefundsIgnored)
            }
            Some(_) if assigned > level => {
                let until = left_on().and_then(|day| day.yesterday().ok());
                until.map(Cause::HeldUntil).or(by_window)
            }
            Some(_) => by_window.or_else(|| left_on().map(Cause::RoseOn)),
        };
        Some(Difference {
            customer,
            assigned: program.tier_at(assigned),
            tier: program.tier_at(level),
            window_total,
            cause,
        })
    }
}
