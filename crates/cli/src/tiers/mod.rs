//! The `tiers` commands.

mod program_arg;
mod programs;

use clap::Subcommand;

use crate::output::{Out, Outcome};

#[derive(Subcommand)]
pub enum Command {
    /// List the built-in programs, or print one to copy
    Programs(programs::Programs),
}

impl Command {
    pub fn run(self, out: &mut Out) -> anyhow::Result<Outcome> {
        match self {
            Self::Programs(command) => command.run(out),
        }
    }
}
