//! Loyalty tiers set by spend over a rolling window.

mod amount;
mod band;
mod bounds;
mod calendar;
mod ledger;
mod plan;
mod program;
mod replay;
mod status;
mod summary;
mod words;

pub use amount::{Amount, AmountError, Unit};
pub use bounds::{
    AmountRange, BaekjoonError, BaekjoonInput, BaekjoonProblem, Bounds, BoundsError, CellProblem,
    Conflict, Evidence, EvidenceError, EvidenceOptions, EvidenceTable, Fact, HistoryError, Prior,
    TierNameError, Witness, bounds, bounds_of_each,
};
pub use calendar::{Calendar, Period, long_date};
pub use ledger::{
    Account, ColumnChoice, Filter, Ledger, LedgerError, LedgerOptions, LedgerSetting, Note,
    NoteKind, Role,
};
pub use plan::{Goal, NoPlan, Obstacle, Payment, Plan, PlanError, plan};
pub use program::{Program, ProgramError, ProgramProblem, Tier};
pub use replay::Standing;
pub use status::{NextTier, Status, TierDrop};
pub use summary::Census;
