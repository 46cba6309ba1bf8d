//! Works backwards from what was observed to what can have been spent.

mod baekjoon;
mod conflict;
mod error;
mod evidence;
mod held;
mod history;
mod question;
mod reason;
mod solve;
mod table;

pub use baekjoon::{BaekjoonError, BaekjoonInput, BaekjoonProblem};
pub use conflict::Conflict;
pub use error::BoundsError;
pub use evidence::{Evidence, Fact, Prior};
pub use history::{HistoryError, TierNameError};
pub use solve::{AmountRange, Bounds, Witness, bounds, bounds_of_each};
pub use table::{CellProblem, EvidenceError, EvidenceOptions, EvidenceTable};
