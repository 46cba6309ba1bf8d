//! The darts views: the rules, the leg and the chart.

mod aim;
mod board;
mod chart;
mod keypad;
mod leg_view;
mod play;
mod routes;
mod settings;
mod setup_view;
mod tables;

pub use routes::reply;
pub use tables::{Duels, Table, Tables};
