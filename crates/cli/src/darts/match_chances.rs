//! `darts match`.

use anyhow::Result;
use chalker_answers::darts::match_chances::Question;
use clap::Args;

use super::rules::RulesArgs;
use super::skill::{OpponentArgs, SkillArgs};
use crate::duels::CacheArg;
use crate::terminal::{FormatArg, Terminal};

/// Find your chances to win a leg and a match, both sides playing their best
///
/// The throw alternates between legs, and each set is opened by the player who did not open the
/// last. The first run for two skills takes some seconds; its table is kept for later runs and for
/// `darts aim --opponent`.
#[derive(Args)]
#[command(after_help = "Examples:\n  \
    chalker darts match --match-average 60 --opponent-match-average 53 --best-of-legs 5\n  \
    chalker darts match --match-average 60 --opponent-match-average 45 --fair\n  \
    chalker darts match --start 301 --in double --sigma 20 --quick")]
pub struct MatchArgs {
    /// The score that you start from, or with --fair the stronger player's
    #[arg(
        long,
        value_name = "SCORE",
        default_value_t = 501,
        allow_negative_numbers = true
    )]
    start: u32,
    /// The score that your opponent starts from [default: yours]
    #[arg(long, value_name = "SCORE", allow_negative_numbers = true)]
    opponent_start: Option<u32>,
    /// Lower the weaker player's start until a leg is nearest to even
    #[arg(long)]
    fair: bool,
    /// The most legs in a set; odd
    #[arg(
        long,
        value_name = "N",
        default_value_t = 1,
        allow_negative_numbers = true
    )]
    best_of_legs: u32,
    /// The most sets in the match; odd
    #[arg(
        long,
        value_name = "N",
        default_value_t = 1,
        allow_negative_numbers = true
    )]
    best_of_sets: u32,
    /// Estimate at once, with no table: both take the fewest visits, and neither heeds the other
    #[arg(long)]
    quick: bool,
    #[command(flatten)]
    skill: SkillArgs,
    #[command(flatten)]
    opponent: OpponentArgs,
    #[command(flatten)]
    rules: RulesArgs,
    #[command(flatten)]
    cache: CacheArg,
    #[command(flatten)]
    output: FormatArg,
}

impl MatchArgs {
    pub fn run(self, terminal: &mut Terminal) -> Result<()> {
        let question = Question {
            game: self.rules.game()?,
            start: self.start,
            opponent_start: self.opponent_start,
            fair: self.fair,
            best_of_legs: self.best_of_legs,
            best_of_sets: self.best_of_sets,
            quick: self.quick,
            skill: self.skill.skill()?,
            opponent_skill: self.opponent.skill()?,
        };
        let answer = question.answer(&self.cache, &mut terminal.notes)?;
        terminal.write(self.output.format, &answer)
    }
}
