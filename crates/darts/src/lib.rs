//! Exact answers for x01 darts.

mod board;
mod count;
mod dart;
mod game;
mod player_file;
mod skill;
mod throw;
mod toml_file;
mod vector;

pub use board::{Board, BoardError, Layout, MissingRadii, Patch, Point};
pub use count::{CheckoutList, Checkouts, Count, TooManyCheckouts};
pub use dart::{Dart, DartError, Ring};
pub use game::{Bull, DARTS_PER_VISIT, Effect, Game, Position, Rule};
pub use player_file::PlayerFileError;
pub use skill::{Skill, SkillError};

/// Aims are the whole-millimetre points within this many millimetres of the centre.
pub const AIM_RADIUS: i32 = 225;
