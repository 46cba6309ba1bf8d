//! `darts chart`.

mod picture;

use std::io::{self, Write};

use anyhow::Result;
use chalker_darts::{Route, Router};
use clap::{Args, ValueEnum};
use serde::Serialize;
use serde_json::json;

pub use picture::chart_svg;

use super::checkout::router_args::RouterArgs;
use super::checkout::row::RouteRow;
use super::checkout::words::{about_chances, conditions, percent};
use super::position::parse_darts_left;
use super::words::{darts_in_words, spaced};
use crate::output::{Align, Columns, CsvRows, Out, Outcome, terminal_text, write_json};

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
/// number has no finish, and shows its set-up. The skill is sigma 10 unless you give one.
#[derive(Args)]
#[command(after_help = "Examples:\n  chalker darts chart --darts-left 2\n  \
    chalker darts chart --out master --sigma 25 --format svg > chart.svg")]
pub struct Chart {
    /// The darts in hand
    #[arg(long, value_name = "N", default_value_t = 3, value_parser = parse_darts_left)]
    darts_left: u32,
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
    pub fn run(self, out: &mut Out) -> Result<Outcome> {
        let router = self.router.router()?;
        let sheet = || Sheet::new(&router, self.darts_left);
        match self.format {
            ChartFormat::Text => write_text(out, &sheet()?)?,
            ChartFormat::Json => write_rows_json(out, &sheet()?.routes)?,
            ChartFormat::Csv => write_csv(out, &sheet()?.routes)?,
            ChartFormat::Md => write_markdown(out, &sheet()?)?,
            ChartFormat::Svg => writeln!(out, "{}", chart_svg(&router, self.darts_left)?)?,
        }
        Ok(Outcome::Answered)
    }
}

/// A chart with its words.
struct Sheet {
    routes: Vec<Route>,
    title: String,
    /// Holds the board's name, with its control characters spelt out.
    conditions: String,
    notes: Vec<String>,
    has_chances: bool,
}

impl Sheet {
    fn new(router: &Router, darts_left: u32) -> Result<Self> {
        let routes = router.chart(darts_left)?;
        let darts = darts_in_words(darts_left);
        let mut notes = vec![about_chances(router).to_owned()];
        if !routes.iter().all(Route::is_finish) {
            notes.push(format!(
                "A bogey has no finish with {darts}: its darts set up the next visit."
            ));
        }
        Ok(Self {
            routes,
            title: format!("Checkouts with {darts}"),
            conditions: terminal_text(&conditions(router)).into_owned(),
            notes,
            has_chances: router.skill().is_some(),
        })
    }

    /// Score, route, chance if the board gives one, and the mark of a bogey.
    fn header(&self) -> Vec<(&'static str, Align)> {
        let mut header = vec![("Score", Align::Right), ("Route", Align::Left)];
        header.extend(self.has_chances.then_some(("Chance", Align::Right)));
        header.push(("", Align::Left));
        header
    }

    fn cells(&self, route: &Route) -> Vec<String> {
        let mut cells = vec![route.score().to_string(), spaced(route.darts())];
        cells.extend(self.has_chances.then(|| percent(route)));
        cells.push(match route.leaves() {
            0 => String::new(),
            left => format!("bogey, leaves {left}"),
        });
        cells
    }
}

fn write_text(out: &mut Out, sheet: &Sheet) -> io::Result<()> {
    writeln!(out, "{}: {}\n", sheet.title, sheet.conditions)?;
    let mut table = Columns::new(&mut *out, &sheet.header());
    for route in &sheet.routes {
        table.row(sheet.cells(route))?;
    }
    table.finish()?;
    writeln!(out, "\n{}", sheet.notes.join("\n"))
}

fn write_markdown(out: &mut Out, sheet: &Sheet) -> io::Result<()> {
    let mut conditions = String::new();
    for c in sheet.conditions.chars() {
        conditions.extend(r"\`*_[]<>&|~$".contains(c).then_some('\\'));
        conditions.push(c);
    }
    writeln!(out, "# {}\n\nFor {conditions}.\n", sheet.title)?;
    let (titles, rules): (Vec<_>, Vec<_>) = (sheet.header().into_iter())
        .map(|(title, align)| match align {
            Align::Left => (title, "---"),
            Align::Right => (title, "---:"),
        })
        .unzip();
    writeln!(out, "| {} |\n| {} |", titles.join(" | "), rules.join(" | "))?;
    for route in &sheet.routes {
        writeln!(out, "| {} |", sheet.cells(route).join(" | "))?;
    }
    writeln!(out, "\n{}", sheet.notes.join("\n"))
}

fn write_rows_json(out: &mut Out, routes: &[Route]) -> io::Result<()> {
    #[derive(Serialize)]
    struct Row<'a> {
        score: u32,
        #[serde(flatten)]
        route: RouteRow<'a>,
    }

    let rows = routes.iter().map(|route| Row {
        score: route.score(),
        route: RouteRow::new(route),
    });
    write_json(out, &json!({ "rows": rows.collect::<Vec<_>>() }))
}

fn write_csv(out: &mut Out, routes: &[Route]) -> io::Result<()> {
    let mut rows = CsvRows::new(out, &[&["score"], &RouteRow::HEADER[..]].concat())?;
    for route in routes {
        let score = route.score().to_string();
        rows.row([score].into_iter().chain(RouteRow::new(route).cells()))?;
    }
    rows.finish()
}
