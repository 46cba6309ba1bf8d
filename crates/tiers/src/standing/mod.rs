//! The one state machine that says what tier a customer holds, and why.

mod holding;
mod timeline;

pub(crate) use holding::Holding;
pub(crate) use timeline::{Step, Timeline, backdate};
