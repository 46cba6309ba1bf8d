//! A refereed leg.

mod input;
mod report;

pub use input::Notation;
pub use report::{Refereed, averages, remark};
