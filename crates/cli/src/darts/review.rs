//! `darts review`.

use std::path::PathBuf;

use anyhow::Result;
use chalker_answers::darts::record::{Setup, read_match};
use chalker_answers::darts::review::{Question, review};
use clap::Args;

use super::rules::RulesArgs;
use super::skill::{OpponentArgs, SkillArgs};
use crate::duels::CacheArg;
use crate::files;
use crate::table_args::TableArgs;
use crate::terminal::{FormatArg, Terminal};

const LEGS_IN_A_ROW: usize = 4;
const AFTER_HELP: &str = "\
FILE is any of:
  a table of darts     player,leg,hit      and if known target, x, y; in the order thrown
  a table of visits    player,leg,score    and if known darts
  an Autodarts match   as JSON, with its own rules
  a match file         as the page saves it

Examples:
  chalker darts review match.json --graph match.svg
  chalker darts review legs.csv --start 301 --name Ann --match-average 52";

/// Review a match: each player's figures, the swings, and what each choice cost
///
/// Each player's skill is fitted from their darts, unless a flag gives it. The chances are quick
/// estimates, unless the two-player table is in the cache or --exact asks for it.
#[derive(Args)]
#[command(after_help = AFTER_HELP)]
#[command(mut_arg("date_order", |arg| arg.hide(true)))]
#[command(mut_args(|arg| match arg.get_help_heading() {
    Some(heading) if heading.starts_with("Opponent's skill") => arg.help_heading("Opponent's skill"),
    _ => arg,
}))]
pub struct ReviewArgs {
    /// The match, or - for standard input
    file: PathBuf,
    /// Which player you are. Without it, your skill is the first player's
    #[arg(long, value_name = "PLAYER")]
    name: Option<String>,
    /// The score that legs start from, where the file does not say [default: 501]
    #[arg(long, value_name = "SCORE", allow_negative_numbers = true)]
    start: Option<u32>,
    /// The start of every player but the first in the file
    #[arg(long, value_name = "SCORE", allow_negative_numbers = true)]
    opponent_start: Option<u32>,
    /// Solve the two-player table, which takes some seconds, in place of the quick estimate
    #[arg(long)]
    exact: bool,
    /// Draw the chance to win after every visit
    #[arg(long, value_name = "FILE.svg", help_heading = "Output")]
    graph: Option<PathBuf>,
    #[command(flatten)]
    skill: SkillArgs,
    #[command(flatten)]
    opponent: OpponentArgs,
    #[command(flatten)]
    rules: RulesArgs,
    #[command(flatten)]
    cache: CacheArg,
    #[command(flatten)]
    format: FormatArg,
    #[command(flatten)]
    table: TableArgs,
}

impl ReviewArgs {
    pub fn run(self, terminal: &mut Terminal) -> Result<()> {
        let setup = Setup {
            game: self.rules.game()?,
            start: self.start,
            opponent_start: self.opponent_start,
            options: self.table.options(),
        };
        let question = Question {
            name: self.name,
            skill: self.skill.skill()?,
            opponent_skill: self.opponent.skill()?,
            exact: self.exact,
        };
        let play = read_match(files::open(&self.file)?, &setup, &mut terminal.notes)?;
        let answer = review(play, &question, &self.cache, &mut terminal.notes)?;
        if let (Some(path), Ok(reviewed)) = (&self.graph, &answer) {
            files::write(path, reviewed.graph_svg(LEGS_IN_A_ROW).as_bytes())?;
        }
        terminal.write(self.format.format, &answer)
    }
}
