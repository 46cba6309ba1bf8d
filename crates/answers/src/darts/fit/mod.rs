//! A player's skill, from the darts that they threw.

mod autodarts;
mod list;
mod question;
mod report;
mod table;

pub use question::Question;
pub use report::Fitted;
