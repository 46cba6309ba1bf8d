//! `darts fit`.

use std::path::{Path, PathBuf};

use anyhow::{Result, ensure};
use chalker_answers::darts::fit::{Fitted, Question};
use chalker_answers::darts::record::Setup;
use chalker_darts::Dart;
use clap::Args;

use super::rules::RulesArgs;
use crate::files;
use crate::table_args::TableArgs;
use crate::terminal::{FormatArg, Terminal};

const AFTER_HELP: &str = "\
FILE is any of:
  a list of scores     12 16 50 3 …           one for each dart, aimed at the centre or --target
  a table of hits      target,hit[,count]     T20,S5,11
  a table of positions target,x,y             T20,-4.5,98.2 (mm from the centre, x right, y up)
  Autodarts practice   as JSON, with --target
  a match              player,leg,hit or player,leg,score; an Autodarts match; a match file

Examples:
  chalker darts fit scores.txt --output me.toml
  chalker darts fit autodarts.json --target T20
  chalker darts fit match.json --name Ann";

/// Measure your scatter from darts that you threw, in practice or in matches
#[derive(Args)]
#[command(after_help = AFTER_HELP)]
#[command(mut_arg("date_order", |arg| arg.hide(true)))]
pub struct FitArgs {
    /// The darts, or - for standard input
    file: PathBuf,
    /// What the darts were aimed at, where the file does not say, such as T20 or Bull
    #[arg(long, value_name = "DART")]
    target: Option<Dart>,
    /// Whose darts to fit, in a file of several players
    #[arg(long, value_name = "PLAYER")]
    name: Option<String>,
    /// Read the file as legs from this score, where it does not say [default: 501]
    #[arg(long, value_name = "SCORE", allow_negative_numbers = true)]
    start: Option<u32>,
    /// The start of every player but the first in the file
    #[arg(long, value_name = "SCORE", allow_negative_numbers = true)]
    opponent_start: Option<u32>,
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
    pub fn run(self, terminal: &mut Terminal) -> Result<()> {
        let question = Question {
            setup: Setup {
                game: self.rules.game()?,
                start: self.start,
                opponent_start: self.opponent_start,
                options: self.table.options(),
            },
            target: self.target,
            name: self.name,
        };
        if let Some(player) = &self.output {
            check_player_path(player, &self.file)?;
        }
        let darts = files::open(&self.file)?;
        let fitted = Fitted {
            fit: question.fit(darts, &mut terminal.notes)?,
            saved_as: self.output.as_ref().map(|path| path.display().to_string()),
        };
        if let Some(player) = &self.output {
            files::write(player, fitted.player_file().as_bytes())?;
        }
        terminal.write(self.format.format, &fitted)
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
