//! Programs, and the files that hold them.

mod built_in;
mod error;
mod file;
mod length;
mod rules;
mod terms;
mod tier;
mod unreadable;
mod values;

pub use error::{ProgramError, ProgramProblem};
pub use length::{Grace, Length};
pub use rules::Program;
pub use terms::{Applies, Refunds, Terms};
pub use tier::{Reward, Tier};
