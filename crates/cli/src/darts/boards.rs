//! `darts boards`.

use anyhow::Result;
use chalker_answers::darts::boards::{BoardFile, BoardList};
use clap::Args;

use crate::terminal::{FormatArg, Terminal};

/// List the built-in boards, or print one's file to copy
#[derive(Args)]
#[command(after_help = "Examples:\n  chalker darts boards\n  \
    chalker darts boards standard > my-board.toml")]
pub struct Boards {
    /// The board to print
    name: Option<String>,
    #[command(flatten)]
    output: FormatArg,
}

impl Boards {
    pub fn run(self, terminal: &mut Terminal) -> Result<()> {
        match &self.name {
            Some(name) => terminal.write(self.output.format, &BoardFile::find(name)?),
            None => terminal.write(self.output.format, &BoardList::built_in()),
        }
    }
}
