//! `tiers audit`: an app's tiers, checked against the orders.

use std::path::PathBuf;

use anyhow::{Result, ensure};
use chalker_answers::tiers::audit::{Audited, parse_alias, read_assigned};
use chalker_answers::tiers::days::{parse_date, warn_if_old};
use chalker_answers::tiers::ledger::choice;
use chalker_tiers::AssignedOptions;
use clap::Args;
use jiff::civil::Date;

use super::ledger_args::LedgerArgs;
use super::program_arg::ProgramArg;
use crate::terminal::{FormatArg, Terminal};
use crate::{clock, files};

const HEADING: &str = "Reading the app's table";

#[derive(Args)]
#[command(after_help = "Example:
  chalker tiers audit examples/shop/orders.csv --program examples/shop/rolling.toml \\
      --assigned examples/shop/app.csv --on 2025-11-30")]
pub struct Audit {
    /// Purchases as CSV, TSV, aligned text or a workbook; `-` is standard input
    ledger: PathBuf,
    #[command(flatten)]
    program: ProgramArg,
    /// The app's table of customer and tier; a blank or a missing customer means no tier
    #[arg(long, value_name = "FILE")]
    assigned: PathBuf,
    /// The day of the app's export; later rows are ignored [default: today]
    #[arg(long, value_name = "DATE", value_parser = parse_date)]
    on: Option<Date>,
    /// The app's own name for a tier, or for `none`; can be repeated
    #[arg(long = "alias", value_name = "NAME=TIER", help_heading = HEADING)]
    aliases: Vec<String>,
    /// The customer's column [default: the one that matches the ledger]
    #[arg(long, value_name = "COLUMN", help_heading = HEADING)]
    assigned_customer_column: Option<String>,
    /// The tier's column
    #[arg(long, value_name = "COLUMN", help_heading = HEADING)]
    assigned_tier_column: Option<String>,
    /// Its encoding, such as euc-kr or windows-1252 [default: utf-8]
    #[arg(long, value_name = "NAME", help_heading = HEADING)]
    assigned_encoding: Option<String>,
    /// The workbook's sheet, by name or position
    #[arg(long, value_name = "SHEET", help_heading = HEADING)]
    assigned_sheet: Option<String>,
    #[command(flatten)]
    reading: LedgerArgs,
    #[command(flatten)]
    output: FormatArg,
}

impl Audit {
    pub fn run(self, terminal: &mut Terminal) -> Result<()> {
        ensure!(
            self.ledger != *"-" || self.assigned != *"-",
            "only one of the ledger and --assigned can be standard input"
        );
        let (program, notes) = (&self.program.load()?, &mut terminal.notes);
        let on = self.on.unwrap_or_else(|| clock::now().today(program));
        let mut options = AssignedOptions::default();
        let aliases = self.aliases.iter().map(|one| parse_alias(program, one));
        options.aliases = aliases.collect::<Result<_>>()?;
        options.customer_column = choice(&self.assigned_customer_column);
        options.tier_column = choice(&self.assigned_tier_column);
        options.table.encoding = self.assigned_encoding;
        options.table.sheet = self.assigned_sheet;
        let table = files::open(&self.assigned)?;

        let purchases = self
            .reading
            .load_with(&self.ledger, program, notes, |options| {
                (options.until, options.by_day, options.refunds_apart) = (Some(on), true, true);
            })?;
        if self.on.is_none() {
            warn_if_old(&purchases.ledger, on, notes);
        }
        let assigned = read_assigned(table, &purchases.ledger, &options, notes)?;
        let audit = purchases.daily()?.audit(&assigned, on);
        let audited = Audited { program, audit, on };
        audited.warn(notes);
        terminal.write(self.output.format, &audited)
    }
}
