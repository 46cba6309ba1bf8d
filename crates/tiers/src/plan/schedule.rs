//! A plan: its payments with their dates, as a replay finds them.

use jiff::civil::Date;

use super::goal::PlanError;
use super::horizon::{Horizon, amount};
use crate::standing::Timeline;
use crate::words::counted;
use crate::{Amount, Period, Program, long_date};

/// What to pay in one period.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Payment {
    /// The day to pay: the first possible one of its period.
    pub on: Date,
    /// The last day to pay: the end of its period, of the grace that it must not outlast, or of the plan.
    pub by: Date,
    /// How much, which is more than zero.
    pub amount: Amount,
    /// Whether the goal fixed it.
    pub pinned: bool,
    /// The level until it is paid, as [`Program::level_for`] counts, if that is lower than the goal
    /// wants in this period.
    pub level_until_paid: Option<usize>,
}

impl Payment {
    /// What a person should know of it, such as `pinned` or `Silver until paid`. It may be empty.
    pub fn note(&self, program: &Program) -> String {
        let lapse = self.level_until_paid.map(|level| {
            let tier = program.tier_at(level);
            format!("{} until paid", tier.map_or("no tier", |tier| tier.name()))
        });
        let notes: Vec<_> = (self.pinned.then(|| "pinned".to_owned()))
            .into_iter()
            .chain(lapse)
            .collect();
        notes.join("; ")
    }
}

/// The least further spend that meets a goal.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Plan {
    /// The sum of the payments, pinned ones included.
    pub total: Amount,
    /// Oldest first.
    pub payments: Vec<Payment>,
    /// The window total at the end of each period, from the first in which to pay or to hold the tier.
    pub window_totals: Vec<(Period, Amount)>,
    /// The goal and its cost in one sentence.
    pub summary: String,
    /// Whether no plan is cheaper. Only under a hold can it be false, and the summary then says so.
    pub proven: bool,
}

impl Horizon<'_> {
    pub(super) fn schedule(&self, paid: &[i128], proven: bool) -> Result<Plan, PlanError> {
        let (program, goal) = (self.program, self.goal);
        let (spend, past) = (
            self.counted(|period| paid[period]),
            self.past(paid[self.now]),
        );
        let previous = self.period(self.now).plus(-1);
        let (mut holding, mut level_before) =
            (past.holding_after(previous), past.level_in(previous));
        let (mut payments, mut window_totals) = (Vec::new(), Vec::new());
        for (index, &payment) in paid.iter().enumerate().skip(self.now.min(self.first_held)) {
            let (period, total) = (self.period(index), amount(spend.over(&self.window(index)))?);
            window_totals.push((period, total));
            if index < self.now {
                continue;
            }
            if payment > 0 {
                let unpaid_level = match index == self.now {
                    true => Timeline::new(program, self.history.to_vec()).level_in(period),
                    false => {
                        holding
                            .during(
                                program,
                                period,
                                amount(i128::from(total.units()) - payment)?,
                            )
                            .level
                    }
                };
                let lapses =
                    index >= self.first_held && self.delay() == 0 && unpaid_level < goal.level;
                let grace = self
                    .last_day_of_grace(index)
                    .filter(|_| lapses && level_before >= goal.level);
                payments.push(Payment {
                    on: self.first_possible_day(index),
                    by: grace
                        .unwrap_or(program.calendar().last_day(period))
                        .min(goal.until),
                    amount: amount(payment)?,
                    pinned: self.pins[index].is_some(),
                    level_until_paid: (lapses && grace.is_none()).then_some(unpaid_level),
                });
            }
            let during = holding.during(program, period, total);
            (holding, level_before) = (during.after(program, period, total), during.level);
        }
        let total = amount(paid.iter().sum())?;
        let cost = match payments.len() {
            0 => "needs no further spend".to_owned(),
            count => {
                let (total, count) = (program.unit().grouped(total), counted(count, "payment"));
                format!("costs {total}, in {count}")
            }
        };
        let how = if goal.continuous { " continuously" } else { "" };
        let (tier, [from, until]) = (self.tier.name(), [goal.from, goal.until].map(long_date));
        let doubt = match proven {
            true => "",
            false => " This may not be the cheapest plan: there are too many to try them all.",
        };
        Ok(Plan {
            total,
            payments,
            window_totals,
            summary: format!("Holding {tier}{how} from {from} to {until} {cost}.{doubt}"),
            proven,
        })
    }
}
