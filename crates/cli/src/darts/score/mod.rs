//! `darts score`.

mod live;

use std::io::{self, IsTerminal};
use std::path::Path;

use anyhow::Result;
use chalker_answers::darts::score::{Notation, Refereed};
use chalker_darts::Leg;
use clap::Args;

use super::router_args::RouterArgs;
use crate::files;
use crate::terminal::{Format, FormatArg, Terminal};

const INPUT_LIMIT_MIB: u64 = 1;

/// Referee a leg, and show the route from where it stands
///
/// Separate darts with spaces or commas. With none given, or with `-`, they are read from standard
/// input, and at a terminal each line is scored as you type it.
///
/// The average is 3 × points / darts thrown. A bust scores 0 and is charged three darts, and a
/// finishing visit is charged the darts used.
#[derive(Args)]
#[command(
    after_help = "Examples:\n  chalker darts score 301 T20 T20 T20 T20 T15 D8\n  \
    chalker darts score 501 --visits 60 45 26\n  \
    chalker darts score 101 --visits 61 bust 40/2"
)]
pub struct Score {
    /// The score that the leg starts from, such as 501
    #[arg(allow_negative_numbers = true)]
    start: u32,
    /// Darts such as 20, D16, T19, 25, Bull and miss; with --visits, totals
    #[arg(value_name = "DART", allow_negative_numbers = true)]
    entries: Vec<String>,
    /// Take visit totals: 60, bust, or 40/2 for a finish in two darts (plain 40 is charged three)
    #[arg(long)]
    visits: bool,
    #[command(flatten)]
    router: RouterArgs,
    #[command(flatten)]
    output: FormatArg,
}

impl Score {
    pub fn run(self, terminal: &mut Terminal) -> Result<()> {
        let router = &self.router.router(&mut terminal.notes)?;
        let mut leg = Leg::new(router.game(), self.start)?;
        let notation = if self.visits {
            Notation::Visits
        } else {
            Notation::Darts
        };
        let format = self.output.format;
        if !self.entries.is_empty() && self.entries != ["-"] {
            notation.enter_all(&mut leg, &self.entries.join(" "))?;
        } else if io::stdin().is_terminal() && format == Format::Text {
            terminal.say_notes();
            live::play(&mut terminal.out, &mut leg, router, notation)?;
        } else {
            let text = files::open(Path::new("-"))?.text(INPUT_LIMIT_MIB)?;
            notation.enter_file(&mut leg, &text)?;
        }
        terminal.write(format, &Refereed { leg: &leg, router })
    }
}
