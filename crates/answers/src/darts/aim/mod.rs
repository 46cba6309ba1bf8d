//! Where to aim.

pub mod heatmap;
mod place;
mod question;
mod report;
pub mod words;

pub use question::Question;
pub use report::Aimed;
