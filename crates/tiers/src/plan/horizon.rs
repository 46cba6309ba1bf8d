//! The periods that a goal touches, with what is fixed and what is open in each.
//!
//! Sums are `i128`, which a few million amounts cannot overflow.

use std::ops::Range;

use jiff::civil::Date;

use super::cover::{Demand, latest_cover};
use super::goal::{Goal, PlanError};
use crate::{Amount, Period, Program, Tier};

const MAX_PERIODS: usize = 1_000_000;

/// The room in a period with no cap: more than a window of refunds can take away.
const UNCAPPED: i128 = 1 << 100;

/// A moment at which the tier must be held.
#[derive(Clone)]
pub(super) struct Check {
    pub period: usize,
    pub before_payment: bool,
    /// The periods whose spend counts then.
    pub window: Range<usize>,
}

/// Running sums, for the sum of any run.
pub(super) struct Sums(Vec<i128>);

impl Sums {
    pub fn of(amounts: impl Iterator<Item = i128>) -> Self {
        let running = amounts.scan(0, |sum, amount| {
            *sum += amount;
            Some(*sum)
        });
        Self(std::iter::once(0).chain(running).collect())
    }

    pub fn over(&self, run: &Range<usize>) -> i128 {
        self.0[run.end] - self.0[run.start]
    }
}

/// Periods are counted from the start of the first window that matters.
pub(super) struct Horizon<'a> {
    pub program: &'a Program,
    pub goal: &'a Goal,
    pub tier: &'a Tier,
    first: Period,
    pub first_payable: usize,
    pub first_held: usize,
    pub spent: Vec<i128>,
    pub pins: Vec<Option<Amount>>,
}

impl<'a> Horizon<'a> {
    pub fn new(
        program: &'a Program,
        spent: impl Iterator<Item = (Period, Amount)>,
        goal: &'a Goal,
    ) -> Result<Self, PlanError> {
        let tier = (goal.level.checked_sub(1)).and_then(|index| program.tiers().get(index));
        let tier = tier.ok_or(PlanError::NoSuchTier)?;
        if goal.until < goal.on {
            return Err(PlanError::EndsBeforePayments(goal.until, goal.on));
        } else if goal.until < goal.from {
            return Err(PlanError::EndsBeforeFrom(goal.until, goal.from));
        } else if goal.step <= Amount::ZERO {
            return Err(PlanError::Step);
        }
        let period_of = |day| program.calendar().period_of(day);
        let [on, from, until] = [goal.on, goal.from, goal.until].map(period_of);
        if until.since(on.min(from)) >= MAX_PERIODS as i64 {
            return Err(PlanError::TooManyPeriods(MAX_PERIODS));
        }
        let first = program.window_start(on.min(from));
        let index = |period: Period| period.since(first) as usize;

        let mut pins = vec![None; index(until) + 1];
        for &(day, amount) in &goal.pins {
            if amount < Amount::ZERO {
                return Err(PlanError::NegativePin(day));
            } else if !(on..=until).contains(&period_of(day)) {
                return Err(PlanError::PinOutside(day));
            } else if *pins[index(period_of(day))].get_or_insert(amount) != amount {
                return Err(PlanError::PinnedTwice(day));
            }
        }
        let mut sums = vec![0; pins.len()];
        for (period, amount) in spent.filter(|(period, _)| (first..=on).contains(period)) {
            sums[index(period)] += i128::from(amount.units());
        }
        Ok(Self {
            program,
            goal,
            tier,
            first,
            first_payable: index(on),
            first_held: index(from),
            spent: sums,
            pins,
        })
    }

    pub fn periods(&self) -> Range<usize> {
        0..self.spent.len()
    }

    pub fn period(&self, index: usize) -> Period {
        self.first.plus(index as i64)
    }

    /// The first day of a period on which a payment can be made.
    pub fn first_possible_day(&self, period: usize) -> Date {
        let first_day = self.program.calendar().first_day(self.period(period));
        first_day.max(self.goal.on)
    }

    pub fn window(&self, period: usize) -> Range<usize> {
        period + 1 - self.program.window()..period + 1
    }

    pub fn threshold(&self) -> i128 {
        self.tier.from().units().into()
    }

    pub fn pinned(&self, period: usize) -> Option<i128> {
        self.pins[period].map(|amount| amount.units().into())
    }

    /// What the cap leaves to be paid in a period. A refund makes no more room than the cap.
    pub fn room(&self, period: usize) -> i128 {
        match self.program.cap() {
            _ if period < self.first_payable => 0,
            Some(cap) => (i128::from(cap.units()) - self.spent[period].max(0)).max(0),
            None => UNCAPPED,
        }
    }

    /// The room in whole packs.
    pub fn room_on_step(&self, period: usize) -> i128 {
        let room = self.room(period);
        room - room % i128::from(self.goal.step.units())
    }

    /// The most that a period's payment can be.
    pub fn most_payable(&self, period: usize) -> i128 {
        self.pinned(period)
            .unwrap_or_else(|| self.room_on_step(period))
    }

    /// In order of time, and so of both ends of their windows.
    pub fn checks(&self) -> impl Iterator<Item = Check> {
        // Any total earns a tier that starts at zero, a negative one too.
        let held = (self.first_held..self.periods().end).filter(|_| self.threshold() > 0);
        held.flat_map(|period| {
            let window = self.window(period);
            let before = (self.goal.continuous && period > self.first_held).then_some(Check {
                period,
                before_payment: true,
                window: window.start..period,
            });
            let after = Check {
                period,
                before_payment: false,
                window,
            };
            before.into_iter().chain([after])
        })
    }

    /// The payment in each period, given that paying the most in all would pass every check.
    pub fn cheapest_payments(&self) -> Vec<i128> {
        let step = i128::from(self.goal.step.units());
        let pinned = |period| self.pinned(period).unwrap_or(0);
        let fixed = Sums::of(
            self.periods()
                .map(|period| self.spent[period] + pinned(period)),
        );
        let rooms: Vec<i128> = (self.periods())
            .map(|period| (self.most_payable(period) - pinned(period)) / step)
            .collect();
        let demands = self.checks().map(|check| Demand {
            packs: (self.threshold() - fixed.over(&check.window) + step - 1).div_euclid(step),
            periods: check.window,
        });
        let packs = latest_cover(&rooms, demands);
        (self.periods().zip(packs))
            .map(|(period, packs)| pinned(period) + packs * step)
            .collect()
    }
}

pub(super) fn amount(units: i128) -> Result<Amount, PlanError> {
    let units = units.try_into().map_err(|_| PlanError::AmountsTooLarge)?;
    Ok(Amount::from_units(units))
}
