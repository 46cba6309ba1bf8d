//! Exact answers for x01 darts.

mod board;
mod count;
mod dart;
mod fit;
mod game;
mod leg;
mod player_file;
mod reach;
mod route;
mod skill;
mod throw;
mod toml_file;
mod vector;
mod visit;

pub use board::{Board, BoardError, Layout, MissingRadii, Patch, Point};
pub use count::{CheckoutList, Checkouts, Count, TooManyCheckouts};
pub use dart::{Dart, DartError, Ring};
pub use fit::{Fit, FitError, Throws};
pub use game::{Bull, DARTS_PER_VISIT, Effect, Game, Position, Rule};
pub use leg::{Entry, EntryError, Leg, LegError, Visit};
pub use player_file::PlayerFileError;
pub use reach::HIGHEST_SCORE;
pub use route::{Advice, Fallback, Route, RouteError, Router};
pub use skill::{Skill, SkillError};

/// Aims are the whole-millimetre points within this many millimetres of the centre.
pub const AIM_RADIUS: i32 = 225;
