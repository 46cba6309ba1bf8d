//! Programs, and the files that hold them.

mod built_in;
mod error;
mod file;
mod rules;

pub use error::{ProgramError, ProgramProblem};
pub use rules::{Program, Tier};
