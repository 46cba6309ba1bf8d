//! The `tiers` commands.

mod bounds;
mod max;
mod program_arg;
mod programs;

use clap::Subcommand;

use crate::output::{Out, Outcome};

#[derive(Subcommand)]
pub enum Command {
    /// The greatest spend behind a tier history, in the format of Baekjoon 20413
    Max(max::Max),
    /// The least and most that a tier history, or other evidence, can have cost
    Bounds(bounds::Bounds),
    /// List the built-in programs, or print one to copy
    Programs(programs::Programs),
}

impl Command {
    pub fn run(self, out: &mut Out) -> anyhow::Result<Outcome> {
        match self {
            Self::Max(command) => command.run(out),
            Self::Bounds(command) => command.run(out),
            Self::Programs(command) => command.run(out),
        }
    }
}
