//! The flags that say how to read a ledger.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use chalker_answers::Notes;
use chalker_answers::tiers::exports::{built_in_names, named_export};
use chalker_answers::tiers::ledger::{Purchases, choice};
use chalker_tiers::{Export, ExportChoice, Filter, LedgerOptions, Program};
use clap::Args;
use jiff::civil::Date;

use crate::files;
use crate::table_args::{HEADING, TableArgs};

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
    /// Count only rows with one of these values, or with `!=` none of them; `<`, `<=`, `>` and `>=`
    /// compare numbers and dates; can be repeated
    #[arg(long = "where", value_name = "COLUMN=A,B", help_heading = HEADING)]
    filters: Vec<Filter>,
    /// Purchases are negative amounts, as on a bank statement
    #[arg(long, help_heading = HEADING)]
    negate: bool,
    /// Amounts count the currency's smallest unit, as a payment service's API gives them
    #[arg(long, help_heading = HEADING)]
    cents: bool,
    /// The kind of export: a built-in one (see `chalker tiers exports`), a TOML file, or `none`
    /// [default: told by the headings]
    #[arg(long, value_name = "NAME|FILE", help_heading = HEADING)]
    export: Option<PathBuf>,
    /// Count and skip unreadable rows instead of stopping
    #[arg(long, help_heading = HEADING)]
    skip_bad_rows: bool,
    #[command(flatten)]
    table: TableArgs,
}

impl LedgerArgs {
    /// With a day to stand `on`, later rows are left out.
    pub fn load(
        &self,
        path: &Path,
        program: &Program,
        on: Option<Date>,
        notes: &mut Notes,
    ) -> Result<Purchases> {
        self.load_with(path, program, notes, |options| options.until = on)
    }

    /// `adjust` sets what the command needs, beside what the flags say.
    pub fn load_with(
        &self,
        path: &Path,
        program: &Program,
        notes: &mut Notes,
        adjust: impl FnOnce(&mut LedgerOptions),
    ) -> Result<Purchases> {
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
        options.cents = self.cents;
        options.export = (self.export.as_deref()).map_or(Ok(ExportChoice::Known), export)?;
        adjust(&mut options);
        Purchases::read(files::open(path)?, program, &options, notes)
    }
}

fn export(path: &Path) -> Result<ExportChoice> {
    if let Some(choice) = path.to_str().and_then(named_export) {
        return Ok(choice);
    }
    ensure!(
        path == "-" || path.exists(),
        "--export {} is neither a file nor a built-in export ({})",
        path.display(),
        built_in_names()
    );
    Ok(ExportChoice::Given(
        files::open(path)?.parse(Export::from_toml)?,
    ))
}
