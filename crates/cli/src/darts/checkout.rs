//! `darts checkout`.

use anyhow::Result;
use chalker_answers::darts::checkout::checkout;
use chalker_answers::darts::position::parse_darts_left;
use clap::Args;

use super::router_args::{GoalArg, RouterArgs};
use crate::terminal::{FormatArg, Terminal};

/// Find how to finish a score now, or what to leave if you cannot
///
/// Among routes within 4% of the best chance to finish in this visit, it chooses as players do. With
/// --goal leg it takes the fewest visits instead, which wins more legs. The skill is a match average
/// of 81.7 (sigma 10 mm) unless you give one.
#[derive(Args)]
#[command(after_help = "Examples:\n  chalker darts checkout 119\n  \
    chalker darts checkout 21 --darts-left 2 --goal leg --match-average 50\n  \
    chalker darts checkout 48 --prefer D16,D8 --sigma 25")]
pub struct Checkout {
    /// The score left
    #[arg(allow_negative_numbers = true)]
    score: u32,
    /// The darts in hand
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = parse_darts_left)]
    darts_left: u32,
    /// You have yet to meet the rule given by --in
    #[arg(long)]
    not_in: bool,
    #[command(flatten)]
    goal: GoalArg,
    #[command(flatten)]
    router: RouterArgs,
    #[command(flatten)]
    output: FormatArg,
}

impl Checkout {
    pub fn run(self, terminal: &mut Terminal) -> Result<()> {
        let notes = &mut terminal.notes;
        let router = self.router.router(notes)?;
        let answer = checkout(
            &router,
            self.goal.goal,
            self.score,
            self.darts_left,
            self.not_in,
            notes,
        )?;
        terminal.write(self.output.format, &answer)
    }
}
