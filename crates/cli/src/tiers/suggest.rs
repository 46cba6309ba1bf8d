//! `tiers suggest`: the thresholds that give each tier its share of the customers.

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Context, Result};
use chalker_answers::tiers::days::{parse_date, warn_if_old};
use chalker_answers::tiers::program_file::with_tiers_of;
use chalker_answers::tiers::suggest::{Question, parse_shares};
use clap::Args;
use jiff::civil::Date;

use super::ledger_args::LedgerArgs;
use super::program_arg::ProgramArg;
use crate::terminal::{FormatArg, Terminal};
use crate::{clock, files};

#[derive(Args)]
#[command(after_help = "Example:
  chalker tiers suggest examples/shop/orders.csv --program calendar-year --on 2025-11-30 \\
      --share Gold=5%,Silver=20% --round 50 --output club.toml")]
pub struct Suggest {
    /// Purchases as CSV, TSV, aligned text or a workbook; `-` is standard input
    ledger: PathBuf,
    #[command(flatten)]
    program: ProgramArg,
    /// The share of all customers to hold each tier; a tier with none keeps its threshold
    #[arg(long, value_name = "TIER=N%,…", required = true)]
    share: Vec<String>,
    /// The day on which they are to hold it; later rows are ignored [default: today]
    #[arg(long, value_name = "DATE", value_parser = parse_date)]
    on: Option<Date>,
    /// Make each threshold a multiple of this amount
    #[arg(long, value_name = "AMOUNT")]
    round: Option<String>,
    /// Write the program with these thresholds to a file; `-` prints it in place of the answer
    #[arg(long = "output", value_name = "FILE")]
    file: Option<PathBuf>,
    #[command(flatten)]
    reading: LedgerArgs,
    #[command(flatten)]
    output: FormatArg,
}

impl Suggest {
    pub fn run(self, terminal: &mut Terminal) -> Result<()> {
        let ((program, text), notes) = (self.program.load_with_text()?, &mut terminal.notes);
        let round = self.round.map(|round| program.unit().parse(&round));
        let question = Question {
            shares: parse_shares(&program, &self.share.join(",")).context("--share")?,
            on: self.on.unwrap_or_else(|| clock::now().today(&program)),
            round: round.transpose().context("--round")?,
        };
        let purchases = (self.reading).load(&self.ledger, &program, Some(question.on), notes)?;
        if self.on.is_none() {
            warn_if_old(&purchases.ledger, question.on, notes);
        }
        let answer = question.ask(&purchases.ledger, notes)?;
        if let (Ok(suggested), Some(file)) = (&answer, &self.file) {
            let text = with_tiers_of(&text, suggested.program())?;
            if file == "-" {
                return Ok(terminal.out.write_all(text.as_bytes())?);
            }
            files::write(file, text.as_bytes())?;
            notes.note(format!("wrote {}", file.display()));
        }
        terminal.write(self.output.format, &answer)
    }
}
