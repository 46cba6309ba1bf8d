//! The `tiers` commands.

mod audit;
mod bounds;
mod compare;
mod evidence_args;
mod exports;
mod ledger_args;
mod max;
mod plan;
mod program_arg;
mod programs;
mod replay;
mod status;
mod suggest;

use clap::Subcommand;

use crate::terminal::Terminal;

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
    /// Check the tiers that a shop's app assigned against what the orders earn
    Audit(audit::Audit),
    /// The thresholds at which given shares of the customers hold each tier
    Suggest(suggest::Suggest),
    /// Two programs side by side: customers, spend, who moves, and what the rewards cost
    Compare(compare::Compare),
    /// List the built-in programs, or print one to copy
    Programs(programs::Programs),
    /// List the exports that a ledger is recognised as, or print the description of one
    Exports(exports::Exports),
}

impl Command {
    pub fn run(self, terminal: &mut Terminal) -> anyhow::Result<()> {
        match self {
            Self::Max(command) => command.run(terminal),
            Self::Bounds(command) => command.run(terminal),
            Self::Replay(command) => command.run(terminal),
            Self::Status(command) => command.run(terminal),
            Self::Plan(command) => command.run(terminal),
            Self::Audit(command) => command.run(terminal),
            Self::Suggest(command) => command.run(terminal),
            Self::Compare(command) => command.run(terminal),
            Self::Programs(command) => command.run(terminal),
            Self::Exports(command) => command.run(terminal),
        }
    }
}
