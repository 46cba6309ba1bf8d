//! The `darts` commands.

pub mod aim;
mod boards;
pub mod chart;
pub mod checkout;
mod count;
pub mod duel;
mod fit;
mod match_chances;
mod position;
pub mod rules;
pub mod score;
pub mod skill;
pub mod typed;
pub mod words;

use clap::Subcommand;

use crate::output::{Out, Outcome};

#[derive(Subcommand)]
pub enum Command {
    Count(count::Count),
    List(count::List),
    Score(score::Score),
    Checkout(checkout::Checkout),
    Chart(chart::Chart),
    Aim(aim::AimArgs),
    Match(match_chances::MatchArgs),
    Fit(fit::FitArgs),
    Boards(boards::Boards),
}

impl Command {
    pub fn run(self, out: &mut Out) -> anyhow::Result<Outcome> {
        match self {
            Self::Count(command) => command.run(out),
            Self::List(command) => command.run(out),
            Self::Score(command) => command.run(out),
            Self::Checkout(command) => command.run(out),
            Self::Chart(command) => command.run(out),
            Self::Aim(command) => command.run(out),
            Self::Match(command) => command.run(out),
            Self::Fit(command) => command.run(out),
            Self::Boards(command) => command.run(out),
        }
    }
}
