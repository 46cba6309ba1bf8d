//! `tiers max`: the greatest spend behind a history in the format of Baekjoon 20413.

use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;

use anyhow::{Context, Result};
use chalker_tiers::BaekjoonInput;
use clap::Args;
use serde_json::json;

use super::bounds::{Subject, write_conflict};
use crate::files;
use crate::output::{CsvRows, Format, FormatArg, Out, Outcome, note, write_json};

const LIMIT_MIB: u64 = 32;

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
    pub fn run(self, out: &mut Out) -> Result<Outcome> {
        if self.file == *"-" && io::stdin().is_terminal() {
            note("type the number of months, the four thresholds and the letters, then Ctrl-D");
        }
        let text = files::read_text(&self.file, LIMIT_MIB)?;
        let input = BaekjoonInput::parse(&text).with_context(|| files::name(&self.file))?;
        let (program, format) = (input.program(), self.output.format);
        let max = match input.greatest_total()? {
            Ok(max) => program.unit().plain(max),
            Err(conflict) => {
                let evidence = input.evidence();
                return write_conflict(out, format, Subject { program, evidence }, conflict);
            }
        };
        match format {
            Format::Text => writeln!(out, "{max}")?,
            Format::Json => write_json(out, &json!({ "max": max }))?,
            Format::Csv => {
                let mut rows = CsvRows::new(out, &["max"])?;
                rows.row([max])?;
                rows.finish()?;
            }
        }
        Ok(Outcome::Answered)
    }
}
