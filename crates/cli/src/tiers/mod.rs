//! The `tiers` commands.

use clap::Subcommand;

use crate::output::{Out, Outcome};

#[derive(Subcommand)]
pub enum Command {}

impl Command {
    pub fn run(self, _out: &mut Out) -> anyhow::Result<Outcome> {
        match self {}
    }
}
