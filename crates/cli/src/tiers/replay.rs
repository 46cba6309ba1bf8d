//! `tiers replay`: each customer's tier, period by period.

use std::path::PathBuf;

use anyhow::{Result, bail};
use chalker_tiers::{Ledger, Standing, Tier, long_date};
use clap::Args;
use jiff::civil::Date;
use serde::Serialize;

use super::ledger_args::{LedgerArgs, chosen_accounts, parse_date};
use super::ledger_output::{CustomerColumns, NO_TIER, csv_tier, period_title, write_rows};
use super::program_arg::ProgramArg;
use super::summary;
use crate::output::{self, Align, CsvRows, Format, FormatArg, Out, Outcome, spreadsheet_text};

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
    #[command(flatten)]
    reading: LedgerArgs,
    #[command(flatten)]
    output: FormatArg,
}

#[derive(Serialize)]
struct JsonRow<'a> {
    customer: Option<&'a str>,
    period: String,
    spend: String,
    window_total: String,
    tier: Option<&'a str>,
}

impl Replay {
    pub fn run(self, out: &mut Out) -> Result<Outcome> {
        let (from, until) = (self.from, self.until);
        if let Some((from, until)) = from.zip(until).filter(|(from, until)| from > until) {
            bail!("--from {from} is after --until {until}");
        }
        let ledger = self
            .reading
            .load(&self.ledger, &self.program.load()?, None)?;
        if let Some(dates) = ledger.dates()
            && (from.is_some_and(|from| from > *dates.end())
                || until.is_some_and(|until| until < *dates.start()))
        {
            output::warn(format_args!(
                "the ledger runs from {} to {}",
                dates.start(),
                dates.end()
            ));
        }
        if self.summary {
            summary::write(
                out,
                self.output.format,
                ledger.program(),
                ledger.summary(from, until),
            )?;
        } else {
            let accounts = chosen_accounts(&self.ledger, &ledger, self.customer.as_deref())?;
            let rows = accounts
                .iter()
                .flat_map(|account| account.replay(from, until).map(|row| (account.id(), row)));
            write(out, self.output.format, &ledger, rows)?;
        }
        Ok(Outcome::Answered)
    }
}

fn write<'a>(
    out: &mut Out,
    format: Format,
    ledger: &Ledger,
    rows: impl Iterator<Item = (Option<&'a str>, Standing<'a>)>,
) -> std::io::Result<()> {
    let unit = ledger.program().unit();
    match format {
        Format::Json => write_rows(
            out,
            rows.map(|(customer, row)| JsonRow {
                customer,
                period: row.period.to_string(),
                spend: unit.plain(row.spend),
                window_total: unit.plain(row.window_total),
                tier: row.tier.map(Tier::name),
            }),
        ),
        Format::Csv => {
            let mut csv = CsvRows::new(
                out,
                &["customer", "period", "spend", "window_total", "tier"],
            )?;
            for (customer, row) in rows {
                csv.row([
                    &*spreadsheet_text(customer.unwrap_or_default()),
                    &row.period.to_string(),
                    &unit.plain(row.spend),
                    &unit.plain(row.window_total),
                    &csv_tier(row.tier),
                ])?;
            }
            csv.finish()
        }
        Format::Text => {
            let header = [
                (period_title(ledger.program()), Align::Right),
                ("Spend", Align::Right),
                ("Window total", Align::Right),
                ("Tier", Align::Left),
            ];
            let mut table = CustomerColumns::new(out, ledger, &header);
            for (customer, row) in rows {
                let (spend, total) = (unit.grouped(row.spend), unit.grouped(row.window_total));
                table.row(
                    customer,
                    &[
                        &long_date(row.period),
                        &spend,
                        &total,
                        row.tier.map_or(NO_TIER, Tier::name),
                    ],
                )?;
            }
            table.finish()
        }
    }
}
