//! The flags that say how to read `--evidence`.

use std::path::Path;

use anyhow::Result;
use chalker_tiers::{Evidence, EvidenceError, EvidenceOptions, EvidenceTable, Program};
use clap::Args;

use crate::table_args::{self, HEADING, TableArgs};
use crate::tiers::ledger_args::choice;
use crate::{files, output};

#[derive(Args)]
pub struct EvidenceArgs {
    /// The customer's column, by name or position; `none` makes all rows one member's
    #[arg(long, value_name = "COLUMN", help_heading = HEADING)]
    customer_column: Option<String>,
    /// The column of period numbers or dates
    #[arg(long, visible_alias = "date-column", value_name = "COLUMN", help_heading = HEADING)]
    period_column: Option<String>,
    /// The column of tiers, or `none`
    #[arg(long, value_name = "COLUMN", help_heading = HEADING)]
    tier_column: Option<String>,
    /// The column of each period's spend, or `none`
    #[arg(long, visible_alias = "amount-column", value_name = "COLUMN", help_heading = HEADING)]
    spend_column: Option<String>,
    /// The column of window totals, or `none`
    #[arg(long, value_name = "COLUMN", help_heading = HEADING)]
    window_total_column: Option<String>,
    /// Count and skip unreadable rows instead of stopping
    #[arg(long, help_heading = HEADING)]
    skip_bad_rows: bool,
    #[command(flatten)]
    table: TableArgs,
}

impl EvidenceArgs {
    /// Reads each member's evidence, and reports how.
    pub fn load(&self, path: &Path, program: &Program) -> Result<Vec<Evidence>> {
        let mut options = EvidenceOptions::default();
        options.table = self.table.options();
        options.customer_column = choice(&self.customer_column);
        options.period_column = choice(&self.period_column);
        options.tier_column = choice(&self.tier_column);
        options.spend_column = choice(&self.spend_column);
        options.window_total_column = choice(&self.window_total_column);
        options.skip_bad_rows = self.skip_bad_rows;

        let table = EvidenceTable::read(files::open(path)?, program, &options)
            .map_err(|error| table_args::with_advice(path, &error, advice(&error).as_deref()))?;
        table.notes.iter().for_each(output::note);
        table.warnings.iter().for_each(output::warn);
        Ok(table.members)
    }
}

fn advice(error: &EvidenceError) -> Option<String> {
    let advice = match error {
        EvidenceError::Column(role, _) => {
            return Some(format!("choose with --{}-column", role.replace('_', "-")));
        }
        EvidenceError::NoFacts(_) => {
            "choose with --tier-column, --spend-column or --window-total-column"
        }
        EvidenceError::YearApart(..) => {
            "if the numbers run on from year to year, say so with --period-column"
        }
        _ => (error.setting().and_then(table_args::advice)).or(error
            .is_bad_row()
            .then_some("mend the row, or use --skip-bad-rows"))?,
    };
    Some(advice.to_owned())
}
