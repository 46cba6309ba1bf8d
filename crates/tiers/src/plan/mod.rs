//! The cheapest way to hold a tier.

mod course;
mod cover;
mod draft;
mod goal;
mod horizon;
mod no_plan;
mod schedule;
mod search;
mod shortfall;
mod solve;

use crate::{Amount, Period, Program};
pub use goal::{Goal, PlanError};
use horizon::Horizon;
pub use no_plan::NoPlan;
pub use schedule::{Payment, Plan};
pub use shortfall::Obstacle;
use solve::Want;

/// The cheapest plan for a goal, or why there is none. With no [hold](crate::Terms::hold) it takes time
/// linear in the periods, and of equally cheap plans it is the one that pays latest. Under a hold the
/// search has a limit, and the answer says whether it is [proven](Plan::proven).
///
/// `spent` is what was spent in each period up to the day that payments start, in any order. Later
/// periods are ignored.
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
    let history = horizon::history(program, spent.into_iter(), goal.on)?;
    let horizon = Horizon::new(program, &history, goal)?;
    let found = horizon.solve(Want::Cheapest);
    match found.payments {
        Some(payments) => horizon.schedule(&payments, found.proven).map(Ok),
        None => horizon.no_plan(found.proven).map(Err),
    }
}
