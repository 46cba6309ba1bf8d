//! `tiers plan`: the least further spend that holds a tier.

use std::path::PathBuf;

use anyhow::{Context, Result};
use chalker_answers::tiers::days::parse_date;
use chalker_answers::tiers::plan::{capped, parse_pin, plan};
use chalker_tiers::{Goal, Program};
use clap::Args;
use jiff::civil::Date;

use super::ledger_args::LedgerArgs;
use super::program_arg::ProgramArg;
use crate::clock;
use crate::terminal::{FormatArg, Terminal};

#[derive(Args)]
#[command(after_help = "\
Examples:
  chalker tiers plan --program maplestory-kr --tier Gold --on 2026-01-01 --until 2026-12-31
  chalker tiers plan examples/maplestory.csv --program maplestory-kr --tier Gold \\
    --on 2025-03-15 --until 2025-08-31 --step 10000 --pin 2025-04-10=0")]
pub struct Plan {
    /// Purchases so far, as for `tiers status`; `-` is standard input [default: none]
    ledger: Option<PathBuf>,
    #[command(flatten)]
    program: ProgramArg,
    /// The tier to have at the end of every period
    #[arg(long, value_name = "NAME", allow_hyphen_values = true)]
    tier: String,
    /// The last day on which to have it
    #[arg(long, value_name = "DATE", value_parser = parse_date)]
    until: Date,
    /// A day in the first period in which to have it [default: --on]
    #[arg(long, value_name = "DATE", value_parser = parse_date)]
    from: Option<Date>,
    /// The day on which payments start; later rows are ignored [default: today]
    #[arg(long, value_name = "DATE", value_parser = parse_date)]
    on: Option<Date>,
    /// Whose purchases count, in a ledger of several customers
    #[arg(
        long,
        value_name = "ID",
        allow_hyphen_values = true,
        requires = "ledger"
    )]
    customer: Option<String>,
    /// Pay in packs of this size
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    step: Option<String>,
    /// The most to spend in one period, what is already spent included. The program's cap holds too
    #[arg(long, value_name = "N", allow_negative_numbers = true)]
    cap: Option<String>,
    /// Fix the payment in the period of a day, 0 for none; can be repeated
    #[arg(long = "pin", value_name = "DATE=AMOUNT", value_parser = parse_pin)]
    pins: Vec<(Date, String)>,
    /// Also keep the tier from the start of each period until its payment
    #[arg(long)]
    continuous: bool,
    #[command(flatten)]
    reading: LedgerArgs,
    #[command(flatten)]
    output: FormatArg,
}

impl Plan {
    pub fn run(self, terminal: &mut Terminal) -> Result<()> {
        let notes = &mut terminal.notes;
        let program = &capped(self.program.load()?, self.cap.as_deref(), notes)?;
        let on = self.on.unwrap_or_else(|| clock::now().today(program));
        let goal = self.goal(program, on)?;
        let mut spent = Vec::new();
        if let Some(path) = &self.ledger {
            let purchases = self.reading.load(path, program, Some(on), notes)?;
            spent.extend(purchases.account(self.customer.as_deref())?.spend());
        }
        let answer = plan(program, spent, &goal, self.on.is_none(), notes)?;
        terminal.write(self.output.format, &answer)
    }

    fn goal(&self, program: &Program, on: Date) -> Result<Goal> {
        let level = program.level_of(&self.tier).context("--tier")?;
        let mut goal = Goal::new(level, on, self.until)
            .with_from(self.from.unwrap_or(on))
            .with_continuous(self.continuous);
        if let Some(step) = &self.step {
            goal = goal.with_step(program.unit().parse(step).context("--step")?);
        }
        for (day, amount) in &self.pins {
            goal = goal.with_pin(*day, program.unit().parse(amount).context("--pin")?);
        }
        Ok(goal)
    }
}
