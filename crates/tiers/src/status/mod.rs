//! Where a customer stands on a day, and when that ends.

mod answer;
mod forecast;
mod sentences;

pub use answer::{NextTier, Status, TierDrop, TierRise};
