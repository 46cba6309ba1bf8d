//! `darts checkout`.

pub mod router_args;
pub mod row;
pub mod words;

use std::io::{self, Write};

use anyhow::Result;
use chalker_darts::{Effect, Fallback, RouteAdvice, RouteError, Router};
use clap::Args;
use serde_json::{Value, json};

use super::position::{parse_darts_left, position};
use super::words::{BEST_FOR_THE_LEG, FINISH_NOW, spaced};
use crate::output::{
    Align, Columns, CsvRows, Format, FormatArg, Out, Outcome, no_solution, terminal_text,
    write_json,
};
use router_args::RouterArgs;
use row::RouteRow;

/// Find how to finish a score now, or what to leave if you cannot
///
/// This answers "how do I finish now?", while `darts aim` answers "what is best for the leg?".
/// Among routes within 4% of the best chance to finish in this visit, it chooses as players do.
/// The skill is sigma 10 unless you give one.
#[derive(Args)]
#[command(after_help = "Examples:\n  chalker darts checkout 119\n  \
    chalker darts checkout 101 --darts-left 2\n  \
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
    router: RouterArgs,
    #[command(flatten)]
    output: FormatArg,
}

impl Checkout {
    pub fn run(self, out: &mut Out) -> Result<Outcome> {
        let router = self.router.router()?;
        let position = position(router.game(), self.score, self.not_in, "--not-in");
        let advice = match router.advise(position, self.darts_left) {
            Err(reason @ RouteError::NeverFinishes { .. }) => {
                return no_solution(out, self.output.format, &reason.to_string());
            }
            advice => advice?,
        };
        let routes = advice.routes().iter().map(RouteRow::new);
        match self.output.format {
            Format::Text => {
                let headline = words::headline(position, self.darts_left, advice.best());
                writeln!(out, "{headline}")?;
                write_reasons(out, &router, &advice)?;
            }
            Format::Json => {
                let routes: Vec<_> = routes.collect();
                let fallback = advice.fallback().map(fallback_json);
                write_json(out, &json!({ "routes": routes, "fallback": fallback }))?;
            }
            Format::Csv => {
                let mut rows = CsvRows::new(out, &RouteRow::HEADER)?;
                for route in routes {
                    rows.row(route.cells())?;
                }
                rows.finish()?;
            }
        }
        Ok(Outcome::Answered)
    }
}

fn fallback_json(fallback: &Fallback) -> Value {
    let remaining = match fallback.effect() {
        Effect::Continue(position) => Some(position.score()),
        Effect::Finish => Some(0),
        Effect::Bust => None,
    };
    json!({
        "hit": fallback.dart(),
        "bust": fallback.effect() == Effect::Bust,
        "remaining": remaining,
        "route": fallback.route().map(RouteRow::new),
    })
}

fn write_reasons(out: &mut Out, router: &Router, advice: &RouteAdvice) -> io::Result<()> {
    if let Some(fallback) = advice.fallback() {
        writeln!(out, "  {fallback}")?;
    }
    writeln!(out)?;
    let is_finish = advice.best().is_finish();
    let titles = match (is_finish, router.skill()) {
        (true, Some(_)) => ["Route", "Chance"],
        (true, None) => ["Route", ""],
        (false, _) => ["Set-up", "Leaves"],
    };
    let header = [(titles[0], Align::Left), (titles[1], Align::Right)];
    let mut table = Columns::new(&mut *out, &header);
    for route in advice.routes() {
        let figure = if is_finish {
            words::percent(route)
        } else {
            route.leaves().to_string()
        };
        table.row([spaced(route.darts()), figure])?;
    }
    table.finish()?;

    writeln!(out, "\nFor {}.", terminal_text(&words::conditions(router)))?;
    if is_finish || router.skill().is_none() {
        writeln!(out, "{}", words::about_chances(router))?;
    }
    writeln!(
        out,
        "This answers {FINISH_NOW}; `darts aim` answers {BEST_FOR_THE_LEG}."
    )
}
