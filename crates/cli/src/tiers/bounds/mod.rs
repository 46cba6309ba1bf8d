//! `tiers bounds`: what a history, or any other evidence, can have cost.

mod csv;
mod evidence_args;
mod json;
mod subject;
mod text;

use std::cell::Cell;
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use chalker_tiers::{Conflict, Evidence, Prior, Program, bounds_of_each};
use clap::{Args, ValueEnum};

use super::program_arg::ProgramArg;
use crate::files;
use crate::output::{Format, FormatArg, Out, Outcome, write_json};
use evidence_args::EvidenceArgs;
use subject::PeriodLabel;
pub use subject::Subject;

const HISTORY_LIMIT_MIB: u64 = 128;

#[derive(Args)]
#[command(after_help = "\
Examples:
  chalker tiers bounds --program baekjoon BSG
  chalker tiers bounds --program maplestory-kr --prior unknown 'Gold,Gold,?,Silver,none'
  chalker tiers bounds --program examples/quarterly.toml --evidence examples/evidence.csv")]
pub struct Bounds {
    /// Tiers, oldest first: names with commas, or a run of initials. ? is unknown, none is no tier,
    /// and - reads the history from standard input
    #[arg(required_unless_present = "evidence", conflicts_with = "evidence")]
    history: Vec<String>,
    /// A table with `period` (a number or a date), any of `tier`, `spend` and `window_total`, and
    /// perhaps `customer`. An amount may be a range such as 10..50; - is standard input
    #[arg(long, value_name = "FILE")]
    evidence: Option<PathBuf>,
    #[command(flatten)]
    program: ProgramArg,
    /// What was spent before the first period
    #[arg(long, value_enum, default_value = "zero", ignore_case = true)]
    prior: PriorArg,
    #[command(flatten)]
    reading: EvidenceArgs,
    #[command(flatten)]
    output: FormatArg,
}

#[derive(Clone, Copy, ValueEnum)]
enum PriorArg {
    /// Nothing
    Zero,
    /// Anything within the cap; it is not counted in the total
    Unknown,
}

impl Bounds {
    pub fn run(self, out: &mut Out) -> Result<Outcome> {
        let program = &self.program.load()?;
        let members = self.members(program)?;
        let prior = match self.prior {
            PriorArg::Zero => Prior::Zero,
            PriorArg::Unknown => Prior::Unknown,
        };
        let impossible = Cell::new(0);
        let subjects = members.iter().map(|evidence| Subject { program, evidence });
        let answers = bounds_of_each(program, &members, prior)?
            .inspect(|answer| impossible.update(|count| count + usize::from(answer.is_err())));
        let mut answers = subjects.zip(answers);
        let by_customer = members.iter().any(|member| member.customer().is_some());
        let summary = || {
            let (count, all) = (impossible.get(), members.len());
            (count > 0)
                .then(|| format!("The evidence is impossible for {count} of {all} customers."))
        };
        match (self.output.format, by_customer) {
            (Format::Text, _) => {
                answers
                    .try_for_each(|(subject, answer)| text::write_answer(out, subject, &answer))?;
                if let Some(summary) = summary().filter(|_| by_customer) {
                    writeln!(out, "{summary}")?;
                }
                writeln!(out, "{}", prior.assumptions(program))?;
            }
            (Format::Json, true) => json::write_customers(out, answers, summary)?,
            (Format::Json, false) => {
                answers.try_for_each(|(subject, answer)| {
                    write_json(out, &json::Member(subject, answer))
                })?;
            }
            (Format::Csv, true) => csv::write_customers(out, answers)?,
            (Format::Csv, false) => {
                answers
                    .try_for_each(|(subject, answer)| csv::write_answer(out, subject, &answer))?;
            }
        }
        Ok(match impossible.get() {
            0 => Outcome::Answered,
            _ => Outcome::NoSolution,
        })
    }

    fn members(&self, program: &Program) -> Result<Vec<Evidence>> {
        if let Some(path) = &self.evidence {
            return self.reading.load(path, program);
        }
        // A shell splits `Bronze, Silver` unless it is in quotes.
        let typed = self.history.join(" ");
        let evidence = match typed.as_str() {
            "-" => Evidence::from_history(
                program,
                &files::read_text(Path::new("-"), HISTORY_LIMIT_MIB)?,
            ),
            history => Evidence::from_history(program, history),
        };
        if evidence.is_err() && Path::new(&typed).is_file() {
            bail!(
                "{typed} is a file; give a table with --evidence, or a history on standard input with -"
            );
        }
        Ok(vec![evidence?])
    }
}

/// Writes a conflict alone, with no advice about flags.
pub fn write_conflict(
    out: &mut Out,
    format: Format,
    subject: Subject,
    conflict: Conflict,
) -> Result<Outcome> {
    match format {
        Format::Text => text::write_conflict(out, subject, &conflict)?,
        Format::Json => write_json(out, &json::Member(subject, Err(conflict)))?,
        Format::Csv => csv::write_answer(out, subject, &Err(conflict))?,
    }
    Ok(Outcome::NoSolution)
}
