//! `tiers status`: where customers stand on a date, and when their tier drops.

use std::path::PathBuf;

use anyhow::{Context, Result};
use chalker_answers::tiers::days::parse_date;
use chalker_answers::tiers::selection::{SORTS, Selection, Sort, levels_of, members};
use chalker_answers::tiers::status::Statuses;
use chalker_tiers::Program;
use clap::Args;
use jiff::civil::Date;

use super::ledger_args::LedgerArgs;
use super::program_arg::ProgramArg;
use crate::clock;
use crate::one_of::one_of;
use crate::terminal::{FormatArg, Terminal};

const HEADING: &str = "The list";

#[derive(Args)]
#[command(after_help = "Examples:
  chalker tiers status examples/maplestory.csv --program maplestory-kr --on 2025-03-15
  chalker tiers status orders.csv --program club.toml --drops-within 30 --show Email --format csv")]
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
    /// Only those who hold this tier, or `none`; several can be given with commas
    #[arg(long, value_name = "NAME", help_heading = HEADING)]
    tier: Vec<String>,
    /// Only those whose tier drops within so many days
    #[arg(long, value_name = "DAYS", help_heading = HEADING)]
    drops_within: Option<u32>,
    /// Only those who are at most this far from the next tier
    #[arg(long, value_name = "AMOUNT", help_heading = HEADING)]
    short_by: Option<String>,
    /// The order: the highest total or tier first, the least to spend, or the soonest drop
    #[arg(long, value_name = "KEY", value_parser = one_of(SORTS), ignore_case = true, default_value = "customer", help_heading = HEADING)]
    sort: Sort,
    /// Sort the other way
    #[arg(long, help_heading = HEADING)]
    reverse: bool,
    /// Add a column of the ledger, such as the email, from each customer's latest row that has it;
    /// can be repeated
    #[arg(long, value_name = "COLUMN", help_heading = HEADING)]
    show: Vec<String>,
    #[command(flatten)]
    reading: LedgerArgs,
    #[command(flatten)]
    output: FormatArg,
}

impl Status {
    pub fn run(self, terminal: &mut Terminal) -> Result<()> {
        let (program, notes) = (self.program.load()?, &mut terminal.notes);
        let on = self.on.unwrap_or_else(|| clock::now().today(&program));
        let selection = self.selection(&program)?;
        let purchases = self
            .reading
            .load_with(&self.ledger, &program, notes, |options| {
                (options.until, options.shown) = (Some(on), self.show.clone());
            })?;
        let everyone = members(&purchases.accounts(self.customer.as_deref())?, on);
        let statuses = Statuses {
            ledger: &purchases.ledger,
            members: selection.pick(&program, &everyone),
            on,
            is_filtered: selection.has_filter(),
        };
        terminal.write(self.output.format, &statuses)
    }

    fn selection(&self, program: &Program) -> Result<Selection> {
        let levels = self.tier.iter().map(|names| levels_of(program, names));
        let levels = levels.collect::<Result<Vec<_>, _>>().context("--tier")?;
        let short_by = self
            .short_by
            .as_ref()
            .map(|most| program.unit().parse(most));
        Ok(Selection {
            levels: levels.concat(),
            drops_within: self.drops_within,
            short_by: short_by.transpose().context("--short-by")?,
            sort: self.sort,
            reverse: self.reverse,
        })
    }
}
