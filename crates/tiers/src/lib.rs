//! Loyalty tiers set by spend over a rolling window.

mod amount;
mod calendar;
mod program;

pub use amount::{Amount, AmountError, Unit};
pub use calendar::{Calendar, Period, long_date};
pub use program::{Program, ProgramError, ProgramProblem, Tier};
