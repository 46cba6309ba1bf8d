//! `darts fit`.

mod autodarts;
mod input;
mod list;
mod report;
mod table;

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use chalker_darts::{Dart, Fit, Throws};
use clap::Args;

use super::rules::RulesArgs;
use crate::files;
use crate::output::{self, FormatArg, Out, Outcome};
use crate::table_args::TableArgs;

const AFTER_HELP: &str = "\
FILE is any of:
  a list of scores     12 16 50 3 …           one for each dart, aimed at the centre or --target
  a table of hits      target,hit[,count]     T20,S5,11
  a table of positions target,x,y             T20,-4.5,98.2 (mm from the centre, x right, y up)
  Autodarts JSON       with --target

Examples:
  chalker darts fit scores.txt --output me.toml
  chalker darts fit autodarts.json --target T20";

/// Measure your scatter from darts that you threw
#[derive(Args)]
#[command(after_help = AFTER_HELP)]
// These come with shared groups of flags, and change nothing here.
#[command(
    mut_arg("out", |arg| arg.hide(true)),
    mut_arg("opening", |arg| arg.hide(true)),
    mut_arg("date_order", |arg| arg.hide(true))
)]
pub struct FitArgs {
    /// The darts, or - for standard input
    file: PathBuf,
    /// What the darts were aimed at, where the file does not say, such as T20 or Bull
    #[arg(long, value_name = "DART")]
    target: Option<Dart>,
    /// Write a player file, for --player
    #[arg(long, value_name = "PLAYER.toml", help_heading = "Output")]
    output: Option<PathBuf>,
    #[command(flatten)]
    format: FormatArg,
    #[command(flatten)]
    rules: RulesArgs,
    #[command(flatten)]
    table: TableArgs,
}

impl FitArgs {
    pub fn run(self, out: &mut Out) -> Result<Outcome> {
        let mut throws = Throws::new(&self.rules.measured_game()?)?;
        if let Some(target) = self.target {
            let no_darts = throws.add_hits(target, Dart::MISS, 0);
            no_darts.context("--target")?;
        }
        if let Some(player) = &self.output {
            check_player_path(player, &self.file)?;
        }
        input::read(&self.file, self.target, &self.table.options(), &mut throws)?;
        let fit = throws.fit().with_context(|| files::name(&self.file))?;
        if let Some(player) = &self.output {
            files::write(player, player_file(&fit).as_bytes())?;
        }
        fit.warnings().iter().for_each(output::warn);
        report::write(out, self.format.format, &fit, self.output.as_deref())?;
        Ok(Outcome::Answered)
    }
}

fn check_player_path(player: &Path, darts: &Path) -> Result<()> {
    ensure!(
        player != "-",
        "--output needs a file's name; --format json prints the same numbers"
    );
    let is_same = (player.canonicalize().ok())
        .is_some_and(|player| darts.canonicalize().is_ok_and(|darts| darts == player));
    ensure!(
        !is_same,
        "--output would replace the darts in {}; choose another name, such as me.toml",
        player.display()
    );
    Ok(())
}

/// The skill, with what it rests on as comments.
fn player_file(fit: &Fit) -> String {
    let summary = fit.to_string();
    let warnings = fit.warnings();
    let warnings = warnings.iter().map(|warning| format!("Warning: {warning}"));
    let lines = summary.lines().map(str::to_owned).chain(warnings);
    let comments: String = lines.map(|line| format!("# {line}\n")).collect();
    format!("{comments}\n{}", fit.skill().to_toml())
}
