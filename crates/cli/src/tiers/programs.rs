//! `tiers programs`: the built-in programs.

use anyhow::Result;
use chalker_answers::tiers::programs::{Listed, ProgramList};
use clap::Args;

use crate::terminal::{FormatArg, Terminal};

#[derive(Args)]
#[command(after_help = "Example:\n  chalker tiers programs maplestory-kr > my-program.toml")]
pub struct Programs {
    /// Print this program's file, to copy and edit
    name: Option<String>,
    #[command(flatten)]
    output: FormatArg,
}

impl Programs {
    pub fn run(self, terminal: &mut Terminal) -> Result<()> {
        match &self.name {
            Some(name) => terminal.write(self.output.format, &Listed::find(name)?),
            None => terminal.write(self.output.format, &ProgramList::built_in()?),
        }
    }
}
