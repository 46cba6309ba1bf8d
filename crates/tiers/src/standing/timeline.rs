//! A customer's window total and tier through all time, worked out only where they can change.

use std::ops::Add;

use jiff::civil::Date;

use super::holding::Holding;
use crate::{Amount, Period, Program, Refunds};

/// Where a customer stands from one period until the next step.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Step {
    pub period: Period,
    pub total: Amount,
    /// As it is during `period`. Any review before the period ahead of the next step is passed.
    pub holding: Holding,
}

/// What follows from some spend, if there is no more. Idle periods cost nothing.
pub(crate) struct Timeline<'a> {
    pub program: &'a Program,
    /// What counts in each period that has a row, from the earliest.
    spend: Vec<(Period, Amount)>,
    steps: Vec<Step>,
}

impl<'a> Timeline<'a> {
    /// `spend` is net, in order of period and with no period twice. Its amounts must add up without
    /// overflow whatever their signs, as a ledger's do.
    pub fn new(program: &'a Program, mut spend: Vec<(Period, Amount)>) -> Self {
        if program.terms().refunds == Refunds::Backdated {
            backdate(spend.iter_mut().map(|(_, amount)| amount.units_mut()));
        }
        let steps = steps(program, &spend);
        Self {
            program,
            spend,
            steps,
        }
    }

    pub fn spend(&self) -> &[(Period, Amount)] {
        &self.spend
    }

    pub fn spend_in(&self, period: Period) -> Amount {
        let found = self.spend.binary_search_by_key(&period, |&(when, _)| when);
        found.map_or(Amount::ZERO, |index| self.spend[index].1)
    }

    pub fn steps(&self) -> &[Step] {
        &self.steps
    }

    /// The step in force in a period, unless that is before the customer's first.
    fn step_in(&self, period: Period) -> Option<&Step> {
        self.steps[..self.steps.partition_point(|step| step.period <= period)].last()
    }

    pub fn total_in(&self, period: Period) -> Amount {
        self.step_in(period).map_or(Amount::ZERO, |step| step.total)
    }

    pub fn holding_during(&self, period: Period) -> Holding {
        let holding = self.step_in(period).map(|step| step.holding);
        holding
            .unwrap_or_default()
            .passing_until(self.program, period)
    }

    /// What a period leaves to the next.
    pub fn holding_after(&self, period: Period) -> Holding {
        (self.holding_during(period)).after(self.program, period, self.total_in(period))
    }

    /// The level held at the end of a period.
    pub fn level_in(&self, period: Period) -> usize {
        let delay = self.program.terms().delay();
        match self.step_in(period.plus(-delay)) {
            Some(step) => step.holding.level,
            // A member who has bought nothing yet has a tier that starts at zero.
            None if delay == 0 => self.program.level_for(Amount::ZERO),
            None => 0,
        }
    }

    /// The level held at the end of a day, given no spend after it.
    pub fn level_on(&self, day: Date) -> usize {
        let period = self.program.calendar().period_of(day);
        match day < self.program.grace_ends(period) {
            true => self.level_in(period).max(self.level_in(period.plus(-1))),
            false => self.level_in(period),
        }
    }

    /// The customer's first period, and each that ends on another level than the one before it.
    pub fn changes(&self) -> impl Iterator<Item = (Period, usize)> {
        let delay = self.program.terms().delay();
        let first = self.steps.first().filter(|_| delay > 0);
        let levels =
            (self.steps.iter()).map(move |step| (step.period.plus(delay), step.holding.level));
        let mut held = None;
        (first.map(|step| (step.period, 0)).into_iter())
            .chain(levels)
            .filter(move |&(_, level)| held.replace(level) != Some(level))
    }
}

/// Takes each period's negative net off the latest earlier spend. What is left over is dropped.
pub(crate) fn backdate<'a, T>(spend: impl DoubleEndedIterator<Item = &'a mut T>)
where
    T: Copy + Default + Ord + Add<Output = T> + 'a,
{
    let (zero, mut refund) = (T::default(), T::default());
    for amount in spend.rev() {
        let net = *amount + refund;
        (*amount, refund) = (net.max(zero), net.min(zero));
    }
}

/// A step wherever spend enters the window or leaves it, and after each failed review.
fn steps(program: &Program, spend: &[(Period, Amount)]) -> Vec<Step> {
    let window = program.window_length();
    let leaves = |index: usize| window.outlives(spend.get(index)?.0);
    let mut steps = Vec::with_capacity(2 * spend.len() + 1);
    let (mut entered, mut left, mut next_leaves) = (0, 0, leaves(0));
    let (mut units, mut holding) = (0, Holding::default());
    let mut next = spend.first().map(|&(period, _)| period);
    while let Some(period) = next {
        if let Some((_, amount)) = spend.get(entered).filter(|&&(when, _)| when == period) {
            (units, entered) = (units + amount.units(), entered + 1);
        }
        while next_leaves == Some(period) {
            (units, left) = (units - spend[left].1.units(), left + 1);
            next_leaves = leaves(left);
        }
        let total = Amount::from_units(units);
        holding = holding.during(program, period, total);
        steps.push(Step {
            period,
            total,
            holding,
        });

        let next_enters = spend.get(entered).map(|&(period, _)| period);
        next = next_enters.into_iter().chain(next_leaves).min();
        let is_due = |&review: &Period| next.is_none_or(|next| review < next);
        if let Some(review) = holding.review.filter(is_due) {
            if !holding.passes(program, total) {
                holding = holding.after(program, review, total);
                next = Some(review.plus(1));
            } else if let Some(next) = next {
                holding = holding.passing_until(program, next);
            }
        }
    }
    steps
}
