//! `darts chart`.

use std::io::Write;

use anyhow::Result;
use chalker_answers::darts::chart::{Sheet, chart_svg};
use chalker_answers::darts::position::parse_darts_left;
use clap::{Args, ValueEnum};

use super::router_args::{GoalArg, RouterArgs};
use crate::terminal::{Format, Terminal};

#[derive(Clone, Copy, ValueEnum)]
enum ChartFormat {
    Text,
    Json,
    Csv,
    #[value(alias = "markdown")]
    Md,
    Svg,
}

/// Print a checkout chart for your rules, skill and darts left
///
/// It has the first route of `darts checkout` for every score up to the highest finish. A bogey
/// number has no finish, and shows its set-up. With --goal leg the routes take the fewest visits,
/// which wins more legs. The skill is a match average of 81.7 (sigma 10 mm) unless you give one.
#[derive(Args)]
#[command(after_help = "Examples:\n  chalker darts chart --darts-left 2\n  \
    chalker darts chart --goal leg --match-average 50 --format svg > chart.svg")]
pub struct Chart {
    /// The darts in hand
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = parse_darts_left)]
    darts_left: u32,
    #[command(flatten)]
    goal: GoalArg,
    #[command(flatten)]
    router: RouterArgs,
    /// How to write the chart; svg is one A4 page
    #[arg(
        long,
        value_enum,
        default_value = "text",
        ignore_case = true,
        help_heading = "Output"
    )]
    format: ChartFormat,
}

impl Chart {
    pub fn run(self, terminal: &mut Terminal) -> Result<()> {
        let router = self.router.router(&mut terminal.notes)?;
        let sheet = Sheet::with_goal(&router, self.goal.goal, self.darts_left)?;
        match self.format {
            ChartFormat::Text => terminal.write(Format::Text, &sheet),
            ChartFormat::Json => terminal.write(Format::Json, &sheet),
            ChartFormat::Csv => terminal.write(Format::Csv, &sheet),
            ChartFormat::Md => Ok(sheet.markdown(&mut terminal.out)?),
            ChartFormat::Svg => Ok(writeln!(terminal.out, "{}", chart_svg(&sheet))?),
        }
    }
}
