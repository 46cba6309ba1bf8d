//! `tiers status`: where customers stand on a date, and when their tier drops.

use std::path::PathBuf;

use anyhow::Result;
use chalker_answers::tiers::days::parse_date;
use chalker_answers::tiers::status::Statuses;
use clap::Args;
use jiff::civil::Date;

use super::ledger_args::LedgerArgs;
use super::program_arg::ProgramArg;
use crate::clock;
use crate::terminal::{FormatArg, Terminal};

#[derive(Args)]
#[command(after_help = "Example:
  chalker tiers status examples/maplestory.csv --program maplestory-kr --on 2025-03-15")]
pub struct Status {
    /// Purchases as CSV, TSV, aligned text or a workbook; `-` is standard input
    ledger: PathBuf,
    #[command(flatten)]
    program: ProgramArg,
    /// The day to stand on; later rows are ignored [default: today]
    #[arg(long, value_name = "DATE", value_parser = parse_date)]
    on: Option<Date>,
    /// Show only this customer
    #[arg(long, value_name = "ID", allow_hyphen_values = true)]
    customer: Option<String>,
    #[command(flatten)]
    reading: LedgerArgs,
    #[command(flatten)]
    output: FormatArg,
}

impl Status {
    pub fn run(self, terminal: &mut Terminal) -> Result<()> {
        let (program, notes) = (self.program.load()?, &mut terminal.notes);
        let on = self.on.unwrap_or_else(|| clock::now().today(&program));
        let purchases = self.reading.load(&self.ledger, &program, Some(on), notes)?;
        let (ledger, accounts) = (
            &purchases.ledger,
            purchases.accounts(self.customer.as_deref())?,
        );
        terminal.write(
            self.output.format,
            &Statuses {
                ledger,
                accounts,
                on,
            },
        )
    }
}
