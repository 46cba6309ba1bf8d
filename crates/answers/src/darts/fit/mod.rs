//! A player's skill, from the darts that they threw.

mod autodarts;
mod input;
mod list;
mod report;
mod table;

pub use input::fit;
pub use report::Fitted;
