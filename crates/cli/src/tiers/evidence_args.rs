//! The flags that say how to read `--evidence`.

use std::path::Path;

use anyhow::Result;
use chalker_answers::Notes;
use chalker_answers::tiers::bounds::read_evidence;
use chalker_answers::tiers::ledger::choice;
use chalker_tiers::{Evidence, EvidenceOptions, Program};
use clap::Args;

use crate::files;
use crate::table_args::{HEADING, TableArgs};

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
    pub fn load(&self, path: &Path, program: &Program, notes: &mut Notes) -> Result<Vec<Evidence>> {
        let mut options = EvidenceOptions::default();
        options.table = self.table.options();
        options.customer_column = choice(&self.customer_column);
        options.period_column = choice(&self.period_column);
        options.tier_column = choice(&self.tier_column);
        options.spend_column = choice(&self.spend_column);
        options.window_total_column = choice(&self.window_total_column);
        options.skip_bad_rows = self.skip_bad_rows;
        read_evidence(files::open(path)?, program, &options, notes)
    }
}
