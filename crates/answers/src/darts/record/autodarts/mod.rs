//! Autodarts JSON: a board's states, practice, or a whole match.

mod log;
mod replay;
mod scan;

pub use log::{Log, Throw};
pub use replay::{on_own_board, replay};
