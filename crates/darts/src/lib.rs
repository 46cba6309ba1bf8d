//! Exact answers for x01 darts.

mod average;
mod board;
mod count;
mod dart;
mod fit;
mod game;
mod leg;
mod match_format;
mod parallel;
mod player_file;
mod reach;
mod route;
mod search;
mod skill;
mod strategy;
mod throw;
mod toml_file;
mod vector;
mod visit;

pub use average::Averages;
pub use board::{Board, BoardError, Layout, MissingRadii, Patch, Point};
pub use count::{CheckoutList, Checkouts, Count, TooManyCheckouts};
pub use dart::{Dart, DartError, Ring};
pub use fit::{Fit, FitError, Throws};
pub use game::{Bull, DARTS_PER_VISIT, Effect, Game, Position, Rule};
pub use leg::{Entry, EntryError, Leg, LegError, Visit};
pub use match_format::{MatchFormat, MatchFormatError};
pub use player_file::PlayerFileError;
pub use reach::HIGHEST_SCORE;
pub use route::{Advice, Fallback, Route, RouteError, Router};
pub use skill::{Skill, SkillError};
pub use strategy::{Aim, AimAdvice, Duel, Goal, HIGHEST_START, Side, Solo, StrategyError, Turn};

/// Aims are the whole-millimetre points within this many millimetres of the centre.
pub const AIM_RADIUS: i32 = 225;
