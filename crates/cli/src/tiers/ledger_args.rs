//! The flags that say how to read a ledger, and what to tell the user about it.

use std::path::Path;

use anyhow::Result;
use chalker_tiers::{
    Account, ColumnChoice, Filter, Ledger, LedgerError, LedgerOptions, LedgerSetting, Note,
    NoteKind, Program, Role,
};
use clap::Args;
use jiff::civil::Date;

use crate::table_args::{self, HEADING, TableArgs};
use crate::{files, output};

#[derive(Args)]
pub struct LedgerArgs {
    /// The customer's column, by name or position; `none` makes all rows one member's
    #[arg(long, value_name = "COLUMN", help_heading = HEADING)]
    customer_column: Option<String>,
    /// The date's column
    #[arg(long, value_name = "COLUMN", help_heading = HEADING)]
    date_column: Option<String>,
    /// The amount's column
    #[arg(long, value_name = "COLUMN", help_heading = HEADING)]
    amount_column: Option<String>,
    /// A column to multiply the amount by, or `none`
    #[arg(long, value_name = "COLUMN", help_heading = HEADING)]
    quantity_column: Option<String>,
    /// A column to subtract from the amount, or `none`
    #[arg(long, value_name = "COLUMN", help_heading = HEADING)]
    refund_column: Option<String>,
    /// Count only rows with one of these values, or with `!=` none of them; can be repeated
    #[arg(long = "where", value_name = "COLUMN=A,B", help_heading = HEADING)]
    filters: Vec<Filter>,
    /// Purchases are negative amounts, as on a bank statement
    #[arg(long, help_heading = HEADING)]
    negate: bool,
    /// Count and skip unreadable rows instead of stopping
    #[arg(long, help_heading = HEADING)]
    skip_bad_rows: bool,
    #[command(flatten)]
    table: TableArgs,
}

impl LedgerArgs {
    /// Reads the ledger and reports its notes. With a day to stand `on`, later rows are left out,
    /// and a ledger that ends a whole window earlier gets a warning.
    pub fn load(&self, path: &Path, program: &Program, on: Option<Date>) -> Result<Ledger> {
        let mut options = LedgerOptions::default();
        options.table = self.table.options();
        options.customer_column = choice(&self.customer_column);
        options.date_column = choice(&self.date_column);
        options.amount_column = choice(&self.amount_column);
        options.quantity_column = choice(&self.quantity_column);
        options.refund_column = choice(&self.refund_column);
        options.filters = self.filters.clone();
        options.negate = self.negate;
        options.skip_bad_rows = self.skip_bad_rows;
        options.until = on;

        let ledger = Ledger::read(files::open(path)?, program, &options)
            .map_err(|error| explain(path, &error))?;
        let staleness = on.and_then(|on| ledger.staleness(on));
        for note in ledger.notes().iter().chain(&staleness) {
            let advice = advice_on_note(note, on.is_some()).map(|advice| format!("; {advice}"));
            let say = if note.is_warning() {
                output::warn
            } else {
                output::note
            };
            say(format!("{note}{}", advice.unwrap_or_default()));
        }
        Ok(ledger)
    }
}

pub fn choice(flag: &Option<String>) -> ColumnChoice {
    match flag {
        None => ColumnChoice::Usual,
        Some(name) if name == "none" => ColumnChoice::Absent,
        Some(name) => ColumnChoice::Named(name.clone()),
    }
}

/// A ledger's error, with its file and the flag that mends it.
pub fn explain(path: &Path, error: &LedgerError) -> anyhow::Error {
    let advice = error.setting().and_then(|setting| match setting {
        LedgerSetting::Table(setting) => table_args::advice(setting),
        LedgerSetting::Column(Role::Customer) => Some("choose with --customer-column"),
        LedgerSetting::Column(Role::Date) => Some("choose with --date-column"),
        LedgerSetting::Column(Role::Amount) => Some("choose with --amount-column"),
        LedgerSetting::Column(Role::Quantity) => Some("choose with --quantity-column"),
        LedgerSetting::Column(Role::Refund) => Some("choose with --refund-column"),
        LedgerSetting::Filter => Some("keep one with --where, as in --where Currency=USD"),
        LedgerSetting::SkipBadRows => Some("mend the row, or use --skip-bad-rows"),
        LedgerSetting::Customer => Some("choose one with --customer"),
        _ => None,
    });
    table_args::with_advice(path, error, advice)
}

fn advice_on_note(note: &Note, has_day: bool) -> Option<&'static str> {
    Some(match note.kind() {
        NoteKind::OneMember => "--customer-column chooses one",
        NoteKind::GuessedCustomer => "--customer-column none makes all rows one member's",
        NoteKind::UnfilteredStatus => {
            "to leave out failed or cancelled ones, use --where 'COLUMN!=VALUE'"
        }
        NoteKind::RepeatedTotals => {
            "if it is the order's total, choose the item's own amount with --amount-column"
        }
        NoteKind::MostlyNegative => "if they are purchases, use --negate",
        NoteKind::StrayDates if !has_day => "--from and --until show other periods",
        NoteKind::Stale => "--on asks about another day",
        _ => return None,
    })
}

/// Reads a date on the command line.
pub fn parse_date(text: &str) -> Result<Date, &'static str> {
    chalker_table::parse_date(text).ok_or("write a date such as 2025-03-01")
}

/// The account that `--customer` names, or else all.
pub fn chosen_accounts<'a>(
    path: &Path,
    ledger: &'a Ledger,
    customer: Option<&str>,
) -> Result<Vec<Account<'a>>> {
    match customer {
        Some(_) => Ok(vec![
            ledger
                .account(customer)
                .map_err(|error| explain(path, &error))?,
        ]),
        None => Ok(ledger.accounts()),
    }
}
