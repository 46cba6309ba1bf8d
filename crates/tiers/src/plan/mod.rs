//! The cheapest way to hold a tier.

mod cover;
mod goal;
mod horizon;
mod no_plan;

use jiff::civil::Date;

use crate::words::counted;
use crate::{Amount, Period, Program, long_date};
pub use goal::{Goal, PlanError};
use horizon::{Horizon, Sums, amount};
pub use no_plan::{NoPlan, Obstacle};

/// What to pay in one period.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Payment {
    /// The day to pay: the first possible one of its period.
    pub on: Date,
    /// The last day to pay: the end of its period, or of the plan.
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
            let tier = level
                .checked_sub(1)
                .and_then(|index| program.tiers().get(index));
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
}

/// The cheapest plan for a goal, or why there is none. Of equally cheap plans it is the one that
/// has paid least by the end of every period.
///
/// `spent` is what was spent in each period up to the day that payments start, in any order. Later
/// periods are ignored. Takes time linear in the periods.
///
/// ```
/// use chalker_tiers::{Amount, Calendar, Goal, Program, Tier, plan};
/// use jiff::civil::date;
///
/// let gold = Tier::new("Gold", Amount::from_units(600));
/// let program = Program::new("Club", Calendar::Months, 3, vec![gold])?;
/// let goal = Goal::new(1, date(2026, 1, 1), date(2026, 12, 31));
/// let cheapest = plan(&program, [], &goal)?.unwrap();
/// assert_eq!(cheapest.total.units(), 2400);
/// assert_eq!(cheapest.payments[1].on, date(2026, 4, 1));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn plan(
    program: &Program,
    spent: impl IntoIterator<Item = (Period, Amount)>,
    goal: &Goal,
) -> Result<Result<Plan, NoPlan>, PlanError> {
    if let Some(key) = program.unsolved_key() {
        return Err(PlanError::Rule(key));
    }
    let horizon = Horizon::new(program, spent.into_iter(), goal)?;
    match horizon.no_plan()? {
        Some(no_plan) => Ok(Err(no_plan)),
        None => horizon.schedule().map(Ok),
    }
}

impl Horizon<'_> {
    fn schedule(&self) -> Result<Plan, PlanError> {
        let (program, goal) = (self.program, self.goal);
        let paid = self.cheapest_payments();
        let spend = Sums::of(
            paid.iter()
                .zip(&self.spent)
                .map(|(paid, spent)| paid + spent),
        );
        let (mut payments, mut window_totals) = (Vec::new(), Vec::new());
        let first = self.first_payable.min(self.first_held);
        for (index, &payment) in paid.iter().enumerate().skip(first) {
            let (period, window_total) = (self.period(index), spend.over(&self.window(index)));
            window_totals.push((period, amount(window_total)?));
            if payment == 0 {
                continue;
            }
            let unpaid_level = program.level_for(amount(window_total - payment)?);
            let lapses = index >= self.first_held && unpaid_level < goal.level;
            payments.push(Payment {
                on: self.first_possible_day(index),
                by: program.calendar().last_day(period).min(goal.until),
                amount: amount(payment)?,
                pinned: self.pins[index].is_some(),
                level_until_paid: lapses.then_some(unpaid_level),
            });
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
        let (tier, from, until) = (
            self.tier.name(),
            long_date(goal.from),
            long_date(goal.until),
        );
        Ok(Plan {
            total,
            payments,
            window_totals,
            summary: format!("Holding {tier}{how} from {from} to {until} {cost}."),
        })
    }
}
