//! `darts count` and `darts list`.

use anyhow::Result;
use chalker_answers::darts::count::{Convention, Scores, count, list, parse_darts, parse_scores};
use clap::Args;

use super::rules::RulesArgs;
use crate::terminal::{FormatArg, Terminal};

#[derive(Args)]
struct ConventionArgs {
    /// The most darts in a checkout
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = parse_darts)]
    darts: u32,
    /// Take only checkouts that use all the darts
    #[arg(long)]
    exactly: bool,
    /// Tell every order of the darts apart, as OEIS A338551 does. Otherwise, as in Project Euler
    /// 109, only the last dart has a place: S1 T1 D1 and T1 S1 D1 are one checkout, while D1 D2 and
    /// D2 D1 are two
    #[arg(long)]
    ordered: bool,
}

impl ConventionArgs {
    fn get(&self) -> Convention {
        let Self {
            darts,
            exactly,
            ordered,
        } = *self;
        Convention {
            darts,
            exactly,
            ordered,
        }
    }
}

/// Count the ways to check out
///
/// A checkout is up to three darts that total the score, the last one a double. The bullseye is a
/// double and the outer bull a single. Misses are not part of a checkout.
#[derive(Args)]
#[command(after_help = "Examples:\n  chalker darts count --below 100\n  \
    chalker darts count 160..170 --by-score\n  \
    chalker darts count 501 --darts 9 --ordered")]
pub struct Count {
    /// One score, or an inclusive range [default: every score]
    #[arg(value_name = "SCORE|A..B", value_parser = parse_scores, allow_negative_numbers = true)]
    scores: Option<Scores>,
    /// Every score less than N
    #[arg(long, value_name = "N", conflicts_with = "scores")]
    below: Option<u32>,
    /// Print the count of each score
    #[arg(long)]
    by_score: bool,
    #[command(flatten)]
    convention: ConventionArgs,
    #[command(flatten)]
    rules: RulesArgs,
    #[command(flatten)]
    output: FormatArg,
}

impl Count {
    pub fn run(self, terminal: &mut Terminal) -> Result<()> {
        let scores = self.scores.unwrap_or(Scores::below(self.below));
        let answer = count(
            &self.rules.game()?,
            self.convention.get(),
            scores,
            self.by_score,
        )?;
        terminal.write(self.output.format, &answer)
    }
}

/// List every way to check out a score
///
/// These are the checkouts that `darts count` counts, the fewest darts first. They are written as
/// they are found, so the first come at once however many there are.
#[derive(Args)]
#[command(after_help = "Examples:\n  chalker darts list 6\n  \
    chalker darts list 501 --darts 9 --ordered | head")]
pub struct List {
    /// The score to check out
    #[arg(allow_negative_numbers = true)]
    score: u32,
    #[command(flatten)]
    convention: ConventionArgs,
    #[command(flatten)]
    rules: RulesArgs,
    #[command(flatten)]
    output: FormatArg,
}

impl List {
    pub fn run(self, terminal: &mut Terminal) -> Result<()> {
        let game = self.rules.game()?;
        let answer = list(
            &game,
            self.convention.get(),
            self.score,
            &mut terminal.notes,
        )?;
        terminal.write(self.output.format, &answer)
    }
}
