//! The darts views: a new match, the match in play, the chart, past matches and their review.

mod aim;
mod board;
mod chart;
mod import;
mod keypad;
mod leg_view;
mod past;
mod play;
mod players;
mod review;
mod routes;
mod rules;
mod scoreboard;
mod settings;
mod setup_view;
mod stored;
mod tables;

pub use import::import;
pub use routes::reply;
pub use tables::{Duels, Table, Tables};
