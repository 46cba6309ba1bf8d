//! Reads a table as people save it.

mod number;

pub use number::{DecimalMark, Number};
