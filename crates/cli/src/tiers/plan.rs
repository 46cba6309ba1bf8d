//! `tiers plan`: the least further spend that holds a tier.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result, anyhow};
use chalker_tiers::{
    Amount, Goal, NoPlan, Obstacle, Payment, Period, PlanError, Program, long_date, plan,
};
use clap::Args;
use jiff::civil::Date;
use serde::Serialize;

use super::ledger_args::{LedgerArgs, explain, parse_date};
use super::program_arg::{ProgramArg, today};
use crate::output::{
    Align, Columns, CsvRows, Format, FormatArg, Out, Outcome, Streamed, no_solution, note,
    terminal_text, warn, write_json,
};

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

pub fn parse_pin(text: &str) -> Result<(Date, String), &'static str> {
    let (day, amount) =
        (text.split_once('=')).ok_or("write a date and an amount, such as 2026-08-01=0")?;
    Ok((parse_date(day.trim())?, amount.trim().to_owned()))
}

impl Plan {
    pub fn run(self, out: &mut Out) -> Result<Outcome> {
        let program = &self.capped(self.program.load()?)?;
        let on = self.on.unwrap_or_else(|| today(program));
        let goal = self.goal(program, on)?;
        let answer = plan(program, self.spent(program, on)?, &goal).map_err(with_flag)?;
        match (answer, self.output.format) {
            (Ok(plan), Format::Text) => write_text(out, program, &plan)?,
            (Ok(plan), Format::Json) => {
                let total = program.unit().plain(plan.total);
                let payments =
                    Streamed::new(plan.payments.iter().map(|one| Row::new(program, one)));
                write_json(out, &Json { total, payments })?;
            }
            (Ok(plan), Format::Csv) => write_csv(out, program, &plan.payments)?,
            (Err(no_plan), format) => {
                if self.on.is_none() && no_plan.obstacles.contains(&Obstacle::Past) {
                    note("payments start today; --on starts them on another day");
                }
                return write_no_plan(out, format, &no_plan);
            }
        }
        Ok(Outcome::Answered)
    }

    fn capped(&self, program: Program) -> Result<Program> {
        let Some(cap) = &self.cap else {
            return Ok(program);
        };
        let lowered = lower_cap(&program, cap).context("--cap")?;
        Ok(lowered.unwrap_or_else(|reason| {
            warn(format!("--cap {reason}"));
            program
        }))
    }

    fn goal(&self, program: &Program, on: Date) -> Result<Goal> {
        let level = level_of(program, &self.tier).context("--tier")?;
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

    fn spent(&self, program: &Program, on: Date) -> Result<Vec<(Period, Amount)>> {
        let Some(path) = &self.ledger else {
            return Ok(Vec::new());
        };
        let ledger = self.reading.load(path, program, Some(on))?;
        let account = ledger.account(self.customer.as_deref());
        Ok(account
            .map_err(|error| explain(path, &error))?
            .spend()
            .collect())
    }
}

/// `program` under the typed `cap`, or else the reason if its own cap is lower.
pub fn lower_cap(program: &Program, cap: &str) -> Result<Result<Program, String>> {
    let cap = program.unit().parse(cap)?;
    let Some(own) = program.cap().filter(|&own| own < cap) else {
        return Ok(Ok(program.clone().with_cap(Some(cap))?));
    };
    let own = program.unit().grouped(own);
    Ok(Err(format!("cannot lift the program's cap of {own}")))
}

/// The level of the tier that a user names.
pub fn level_of(program: &Program, name: &str) -> Result<usize> {
    program.level_named(name).with_context(|| {
        let names: Vec<_> = program.tiers().iter().map(|tier| tier.name()).collect();
        format!(
            "there is no tier `{name}`; the tiers are {}",
            names.join(", ")
        )
    })
}

fn with_flag(error: PlanError) -> anyhow::Error {
    let advice = match error {
        PlanError::EndsBeforePayments(..) => "give a later --until, or an earlier --on",
        PlanError::EndsBeforeFrom(..) => "give a later --until, or an earlier --from",
        PlanError::TooManyPeriods(_) => "give an earlier --until",
        PlanError::Step => "mend --step",
        PlanError::PinOutside(_) => "--pin takes days in the periods from --on to --until",
        PlanError::NegativePin(_) | PlanError::PinnedTwice(_) => "mend --pin",
        _ => return error.into(),
    };
    anyhow!("{error}; {advice}")
}

#[derive(Serialize)]
struct Json<T> {
    total: String,
    payments: T,
}

#[derive(Serialize)]
struct Row {
    on: String,
    by: String,
    amount: String,
}

impl Row {
    fn new(program: &Program, payment: &Payment) -> Self {
        Self {
            on: payment.on.to_string(),
            by: payment.by.to_string(),
            amount: program.unit().plain(payment.amount),
        }
    }
}

fn write_csv(out: &mut Out, program: &Program, payments: &[Payment]) -> io::Result<()> {
    let mut csv = CsvRows::new(out, &["on", "by", "amount"])?;
    for payment in payments {
        let Row { on, by, amount } = Row::new(program, payment);
        csv.row([on, by, amount])?;
    }
    csv.finish()
}

fn write_text(out: &mut Out, program: &Program, plan: &chalker_tiers::Plan) -> io::Result<()> {
    writeln!(out, "{}", terminal_text(&plan.summary))?;
    if plan.payments.is_empty() {
        return Ok(());
    }
    writeln!(out)?;
    let header = [
        ("Pay on", Align::Left),
        ("At the latest", Align::Left),
        ("Amount", Align::Right),
        ("", Align::Left),
    ];
    let mut table = Columns::new(out, &header);
    for payment in &plan.payments {
        let amount = program.unit().grouped(payment.amount);
        table.row([
            long_date(payment.on),
            long_date(payment.by),
            amount,
            payment.note(program),
        ])?;
    }
    table.finish()
}

fn write_no_plan(out: &mut Out, format: Format, no_plan: &NoPlan) -> Result<Outcome> {
    if format != Format::Json {
        return no_solution(out, format, &no_plan.reason);
    }
    let limits: Vec<_> = no_plan.obstacles.iter().map(|limit| limit.name()).collect();
    let earliest = no_plan.earliest.map(|day| day.to_string());
    write_json(
        out,
        &serde_json::json!({ "reason": no_plan.reason, "limits": limits, "earliest": earliest }),
    )?;
    Ok(Outcome::NoSolution)
}
