//! `darts aim`.

use std::io::Write;
use std::path::PathBuf;

use anyhow::Result;
use chalker_answers::darts::aim::Question;
use chalker_answers::darts::position::parse_darts_left;
use clap::Args;

use super::rules::RulesArgs;
use super::skill::{OpponentArgs, SkillArgs};
use crate::duels::CacheArg;
use crate::files;
use crate::terminal::{FormatArg, Terminal};

/// Find where you should aim, given how you really throw
///
/// With no score it maximises the points of one dart. With a score it minimises the expected visits
/// to finish, the current one counted as 1. With --opponent it maximises your chance to win the leg.
///
/// This answers "what is best for the leg?", while `darts checkout` answers "how do I finish now?".
#[derive(Args)]
#[command(
    after_help = "Examples:\n  chalker darts aim --match-average 50 --heatmap aim.svg\n  \
    chalker darts aim 50 --darts-left 1 --visit-start 90 --match-average 50\n  \
    chalker darts aim 121 --opponent 40 --match-average 60 --opponent-match-average 75"
)]
pub struct AimArgs {
    /// The score left
    #[arg(allow_negative_numbers = true)]
    score: Option<u32>,
    /// The darts in hand
    #[arg(long, value_name = "N", default_value_t = 3, requires = "score", value_parser = parse_darts_left)]
    darts_left: u32,
    /// The score that this visit began on, which a bust returns to [default: the score left]
    #[arg(long, value_name = "SCORE", requires = "score")]
    visit_start: Option<u32>,
    /// You have yet to meet the rule given by --in
    #[arg(long, requires = "score")]
    not_in: bool,
    /// You met the rule given by --in during this visit, so a bust puts you out again
    #[arg(long, requires = "visit_start", conflicts_with = "not_in")]
    just_in: bool,
    /// The score that your opponent has left
    #[arg(long, value_name = "SCORE", requires = "score")]
    opponent: Option<u32>,
    /// Your opponent has yet to meet the rule given by --in
    #[arg(long, requires = "opponent")]
    opponent_not_in: bool,
    /// Draw the value of every aim on the board, as an SVG file; - prints it in place of the answer
    #[arg(long, value_name = "FILE.svg", value_parser = parse_svg_path)]
    heatmap: Option<PathBuf>,
    #[command(flatten)]
    skill: SkillArgs,
    #[command(flatten)]
    opponent_skill: OpponentArgs,
    #[command(flatten)]
    rules: RulesArgs,
    #[command(flatten)]
    cache: CacheArg,
    #[command(flatten)]
    output: FormatArg,
}

fn parse_svg_path(text: &str) -> Result<PathBuf, &'static str> {
    let path = PathBuf::from(text);
    match path.extension() {
        Some(kind) if !kind.eq_ignore_ascii_case("svg") => {
            Err("the picture is an SVG, so give a name such as aim.svg")
        }
        _ => Ok(path),
    }
}

impl AimArgs {
    pub fn run(self, terminal: &mut Terminal) -> Result<()> {
        let question = Question {
            game: self.rules.game()?,
            score: self.score,
            darts_left: self.darts_left,
            visit_start: self.visit_start,
            not_in: self.not_in,
            just_in: self.just_in,
            opponent: self.opponent,
            opponent_not_in: self.opponent_not_in,
            skill: self.skill.skill()?,
            opponent_skill: self.opponent_skill.skill()?,
        };
        let answer = question.answer(&self.cache, &mut terminal.notes)?;
        if let (Some(path), Ok(aimed)) = (&self.heatmap, &answer) {
            if path == "-" {
                return Ok(writeln!(terminal.out, "{}", aimed.heat_map())?);
            }
            files::write(path, aimed.heat_map().as_bytes())?;
        }
        terminal.write(self.output.format, &answer)
    }
}
