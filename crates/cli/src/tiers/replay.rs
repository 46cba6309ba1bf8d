//! `tiers replay`: each customer's tier, period by period.

use std::path::PathBuf;

use anyhow::Result;
use chalker_answers::tiers::changes::Changes;
use chalker_answers::tiers::days::{Span, parse_date};
use chalker_answers::tiers::replay::Replayed;
use chalker_answers::tiers::summary::Summary;
use clap::Args;
use jiff::civil::Date;

use super::ledger_args::LedgerArgs;
use super::program_arg::ProgramArg;
use crate::terminal::{FormatArg, Terminal};

#[derive(Args)]
#[command(after_help = "Examples:
  chalker tiers replay examples/orders.csv --program examples/coffee-club.toml
  zcat orders.csv.gz | chalker tiers replay - --program shop.toml --summary --where Status=Paid")]
pub struct Replay {
    /// Purchases as CSV, TSV, aligned text or a workbook; `-` is standard input
    ledger: PathBuf,
    #[command(flatten)]
    program: ProgramArg,
    /// Show only this customer
    #[arg(long, value_name = "ID", allow_hyphen_values = true)]
    customer: Option<String>,
    /// Start at the period that holds this date; earlier spend still counts
    #[arg(long, value_name = "DATE", value_parser = parse_date)]
    from: Option<Date>,
    /// End at the period that holds this date, which may be after the ledger's last
    #[arg(long, value_name = "DATE", value_parser = parse_date)]
    until: Option<Date>,
    /// Count the customers in each tier instead
    #[arg(long, conflicts_with = "customer")]
    summary: bool,
    /// List only the days on which a tier changed; --from and --until are then to the day
    #[arg(long, conflicts_with = "summary")]
    changes: bool,
    #[command(flatten)]
    reading: LedgerArgs,
    #[command(flatten)]
    output: FormatArg,
}

impl Replay {
    pub fn run(self, terminal: &mut Terminal) -> Result<()> {
        let span = Span::new(self.from, self.until)?;
        let (program, notes) = (self.program.load()?, &mut terminal.notes);
        let purchases = self
            .reading
            .load_with(&self.ledger, &program, notes, |options| {
                options.by_day = self.changes;
            })?;
        let ledger = &purchases.ledger;
        span.warn_if_outside(ledger, notes);
        if self.summary {
            return terminal.write(self.output.format, &Summary { ledger, span });
        }
        let accounts = purchases.accounts(self.customer.as_deref())?;
        if self.changes {
            let daily = purchases.daily()?;
            let changes = Changes {
                ledger,
                daily,
                accounts,
                span,
            };
            return terminal.write(self.output.format, &changes);
        }
        terminal.write(
            self.output.format,
            &Replayed {
                ledger,
                accounts,
                span,
            },
        )
    }
}
