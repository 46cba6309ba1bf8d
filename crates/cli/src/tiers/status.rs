//! `tiers status`: where customers stand on a date, and when their tier drops.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::Result;
use chalker_tiers::{Account, Amount, Ledger, Tier, Unit, long_date};
use clap::Args;
use jiff::civil::Date;
use serde::Serialize;

use super::ledger_args::{LedgerArgs, chosen_accounts, parse_date};
use super::ledger_output::{CustomerColumns, NO_TIER};
use super::program_arg::{ProgramArg, today};
use crate::output::{
    Align, CsvRows, Format, FormatArg, Out, Outcome, Streamed, spreadsheet_text, terminal_text,
    write_json,
};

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

#[derive(Serialize)]
struct Json<T> {
    on: String,
    rows: T,
}

#[derive(Serialize)]
struct Row<'a> {
    customer: Option<&'a str>,
    window_total: String,
    tier: Option<&'a str>,
    next_tier: Option<&'a str>,
    short_by: Option<String>,
    drops_on: Option<String>,
    drops_to: Option<&'a str>,
    to_keep: Option<String>,
}

impl Status {
    pub fn run(self, out: &mut Out) -> Result<Outcome> {
        let program = self.program.load()?;
        let on = self.on.unwrap_or_else(|| today(&program));
        let ledger = self.reading.load(&self.ledger, &program, Some(on))?;
        let accounts = chosen_accounts(&self.ledger, &ledger, self.customer.as_deref())?;
        let unit = program.unit();
        let rows = accounts.iter().map(|account| {
            Row::new(
                account,
                on,
                |amount| unit.plain(amount),
                |day| day.to_string(),
            )
        });
        match (self.output.format, &accounts[..]) {
            (Format::Json, _) => {
                let (on, rows) = (on.to_string(), Streamed::new(rows));
                write_json(out, &Json { on, rows })?;
            }
            (Format::Csv, _) => write_csv(out, rows)?,
            (Format::Text, [account]) => {
                let name = account.id().map(|id| format!("Customer {id}"));
                for line in name.into_iter().chain(account.status(on).sentences()) {
                    writeln!(out, "{}", terminal_text(&line))?;
                }
            }
            (Format::Text, _) => write_table(out, &ledger, &accounts, on, unit)?,
        }
        Ok(Outcome::Answered)
    }
}

impl<'a> Row<'a> {
    fn new(
        account: &Account<'a>,
        on: Date,
        money: impl Fn(Amount) -> String,
        date: fn(Date) -> String,
    ) -> Self {
        let status = account.status(on);
        Self {
            customer: account.id(),
            window_total: money(status.window_total),
            tier: status.tier.map(Tier::name),
            next_tier: status.next.map(|next| next.tier.name()),
            short_by: status.next.map(|next| money(next.short_by)),
            drops_on: status.drop.map(|drop| date(drop.on)),
            drops_to: status.drop.and_then(|drop| drop.to).map(Tier::name),
            to_keep: status.drop.map(|drop| money(drop.to_keep)),
        }
    }

    /// The cells after the customer. What does not apply is empty, which differs from no tier.
    fn cells(&self) -> [&str; 7] {
        let drops_to = self
            .drops_on
            .as_ref()
            .map(|_| self.drops_to.unwrap_or(NO_TIER));
        [
            Some(self.window_total.as_str()),
            self.tier.or(Some(NO_TIER)),
            self.next_tier,
            self.short_by.as_deref(),
            self.drops_on.as_deref(),
            drops_to,
            self.to_keep.as_deref(),
        ]
        .map(Option::unwrap_or_default)
    }
}

fn write_csv<'a>(out: &mut Out, rows: impl Iterator<Item = Row<'a>>) -> io::Result<()> {
    let header = [
        "customer",
        "window_total",
        "tier",
        "next_tier",
        "short_by",
        "drops_on",
        "drops_to",
        "to_keep",
    ];
    let mut csv = CsvRows::new(out, &header)?;
    for row in rows {
        let [total, tier, next, short_by, drops_on, drops_to, to_keep] = row.cells();
        let [customer, tier, next, drops_to] =
            [row.customer.unwrap_or_default(), tier, next, drops_to].map(spreadsheet_text);
        csv.row([
            &customer, total, &tier, &next, short_by, drops_on, &drops_to, to_keep,
        ])?;
    }
    csv.finish()
}

fn write_table(
    out: &mut Out,
    ledger: &Ledger,
    accounts: &[Account],
    on: Date,
    unit: Unit,
) -> io::Result<()> {
    writeln!(out, "On {}, with no more spend:\n", long_date(on))?;
    let header = [
        ("Window total", Align::Right),
        ("Tier", Align::Left),
        ("Next", Align::Left),
        ("Short by", Align::Right),
        ("Drops on", Align::Right),
        ("To", Align::Left),
        ("To keep", Align::Right),
    ];
    let mut table = CustomerColumns::new(out, ledger, &header);
    for account in accounts {
        let row = Row::new(account, on, |amount| unit.grouped(amount), long_date);
        table.row(row.customer, &row.cells())?;
    }
    table.finish()
}
