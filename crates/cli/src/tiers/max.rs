//! `tiers max`: the greatest spend behind a history in the format of Baekjoon 20413.

use std::io::{self, IsTerminal};
use std::path::PathBuf;

use anyhow::Result;
use chalker_answers::tiers::max::{greatest, read};
use clap::Args;

use crate::files;
use crate::terminal::{FormatArg, Terminal, say};

#[derive(Args)]
#[command(after_help = "\
The input is that of Baekjoon 20413: the number of months, the thresholds of Silver, Gold, Platinum \
and Diamond, and a letter from BSGPD for each month. A month's tier is set by its spend plus that of \
the month before, and no month costs more than the Diamond threshold. For other rules, see `chalker \
tiers bounds`.

Example:
  printf '3\\n30 60 90 150\\nBSG\\n' | chalker tiers max")]
pub struct Max {
    /// The input; - is standard input
    #[arg(default_value = "-")]
    file: PathBuf,
    #[command(flatten)]
    output: FormatArg,
}

impl Max {
    pub fn run(self, terminal: &mut Terminal) -> Result<()> {
        if self.file == *"-" && io::stdin().is_terminal() {
            say(
                "note",
                "type the number of months, the four thresholds and the letters, then Ctrl-D",
            );
        }
        let input = read(files::open(&self.file)?)?;
        terminal.write(self.output.format, &greatest(&input)?)
    }
}
