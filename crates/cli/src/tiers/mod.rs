//! The `tiers` commands.

mod bounds;
pub mod ledger_args;
pub mod ledger_output;
mod max;
pub mod plan;
pub mod program_arg;
mod programs;
mod replay;
mod status;
mod summary;

use clap::Subcommand;

use crate::output::{Out, Outcome};

#[derive(Subcommand)]
pub enum Command {
    /// The greatest spend behind a tier history, in the format of Baekjoon 20413
    Max(max::Max),
    /// The least and most that a tier history, or other evidence, can have cost
    Bounds(bounds::Bounds),
    /// Each customer's spend, window total and tier, period by period, from a ledger
    Replay(replay::Replay),
    /// Where customers stand on a date, and when their tier drops
    Status(status::Status),
    /// The least further spend that holds a tier until a date
    Plan(plan::Plan),
    /// List the built-in programs, or print one to copy
    Programs(programs::Programs),
}

impl Command {
    pub fn run(self, out: &mut Out) -> anyhow::Result<Outcome> {
        match self {
            Self::Max(command) => command.run(out),
            Self::Bounds(command) => command.run(out),
            Self::Replay(command) => command.run(out),
            Self::Status(command) => command.run(out),
            Self::Plan(command) => command.run(out),
            Self::Programs(command) => command.run(out),
        }
    }
}
