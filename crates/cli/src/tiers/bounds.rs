//! `tiers bounds`: what a history, or any other evidence, can have cost.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use chalker_answers::Notes;
use chalker_answers::choice::PRIORS;
use chalker_answers::tiers::bounds::bounds;
use chalker_tiers::{Evidence, Prior, Program};
use clap::Args;

use super::evidence_args::EvidenceArgs;
use super::program_arg::ProgramArg;
use crate::files;
use crate::one_of::one_of;
use crate::terminal::{FormatArg, Terminal};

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
    /// What was spent before the first period: nothing, or anything within the cap, which is not
    /// counted in the total
    #[arg(long, value_parser = one_of(PRIORS), default_value = "zero", ignore_case = true)]
    prior: Prior,
    #[command(flatten)]
    reading: EvidenceArgs,
    #[command(flatten)]
    output: FormatArg,
}

impl Bounds {
    pub fn run(self, terminal: &mut Terminal) -> Result<()> {
        let program = &self.program.load()?;
        let members = self.members(program, &mut terminal.notes)?;
        terminal.write(self.output.format, &bounds(program, &members, self.prior)?)
    }

    fn members(&self, program: &Program, notes: &mut Notes) -> Result<Vec<Evidence>> {
        if let Some(path) = &self.evidence {
            return self.reading.load(path, program, notes);
        }
        // A shell splits `Bronze, Silver` unless it is in quotes.
        let typed = self.history.join(" ");
        let evidence = match typed.as_str() {
            "-" => Evidence::from_history(
                program,
                &files::open(Path::new("-"))?.text(HISTORY_LIMIT_MIB)?,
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
