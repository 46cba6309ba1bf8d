//! A shop's questions about all its customers: changes, costs, audits and thresholds.

mod assigned;
mod audit;
mod changes;
mod compare;
mod daily;
mod suggest;
mod walk;

pub use assigned::{Assigned, AssignedError, AssignedOptions};
pub use audit::{Audit, Cause, Difference};
pub use changes::Change;
pub use compare::{Comparison, Move, Outcome, TierOutcome};
pub use daily::Daily;
pub use suggest::{SuggestError, Suggestion};
