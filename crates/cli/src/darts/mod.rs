//! The `darts` commands.

mod aim;
mod boards;
mod chart;
mod checkout;
mod count;
mod fit;
mod match_chances;
mod review;
mod router_args;
mod rules;
mod score;
mod skill;

use clap::Subcommand;

use crate::terminal::Terminal;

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
    Review(review::ReviewArgs),
    Boards(boards::Boards),
}

impl Command {
    pub fn run(self, terminal: &mut Terminal) -> anyhow::Result<()> {
        match self {
            Self::Count(command) => command.run(terminal),
            Self::List(command) => command.run(terminal),
            Self::Score(command) => command.run(terminal),
            Self::Checkout(command) => command.run(terminal),
            Self::Chart(command) => command.run(terminal),
            Self::Aim(command) => command.run(terminal),
            Self::Match(command) => command.run(terminal),
            Self::Fit(command) => command.run(terminal),
            Self::Review(command) => command.run(terminal),
            Self::Boards(command) => command.run(terminal),
        }
    }
}
