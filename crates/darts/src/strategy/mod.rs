//! Optimal play: where to aim, alone or against an opponent.

mod advice;
mod average;
mod duel;
mod error;
mod pair;
mod player;
mod solo;
mod stored;
#[cfg(test)]
mod tests;
mod turn;
mod visit;
mod wavefront;

pub use advice::{Aim, AimAdvice, Goal};
pub use duel::{Duel, Side};
pub use error::{HIGHEST_START, StrategyError};
pub use solo::{Averages, Solo};
pub use turn::Turn;
