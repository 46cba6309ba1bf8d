//! The chart as one A4 page. Lengths are millimetres, and within a row multiples of the type size.

use chalker_darts::{Dart, Ring, Route};
use svg::Document;
use svg::node::element::{Group, Text, Title};

use super::sheet::Sheet;
use crate::darts::drawing::{block, text};
use crate::darts::routes::{Goal, percent};
use crate::darts::words::{capitalised, chalked};

const PAGE: (f64, f64) = (210.0, 297.0);
const MARGIN: f64 = 10.0;
const WIDTH: f64 = PAGE.0 - 2.0 * MARGIN;
const TABLE_TOP: f64 = 29.0;
const TABLE_HEIGHT: f64 = 245.0;
const GUTTER: f64 = 2.5;
const LARGEST_TYPE: f64 = 8.0;
const MOST_COLUMNS: usize = 6;

// These fit a wide fallback font: in DejaVu Sans Bold, "170" takes 2.1 and "D20" 2.25.
const SCORE_WIDTH: f64 = 2.6;
const DART_WIDTH: f64 = 2.65;
const FIGURE_WIDTH: f64 = 2.8;
const PADDING: f64 = 0.3;
const ROW_HEIGHT: f64 = 1.35;

const INK: &str = "#1b1b1b";
const FAINT_INK: &str = "#555555";
const STRIPE: &str = "#f0f0f0";
const SCORE_FILL: &str = "#22302a";
const BOGEY_FILL: &str = "#ffe08a";

/// The whole SVG document, which may also stand inside a page of HTML.
pub fn chart_svg(sheet: &Sheet) -> String {
    let grid = Grid::fitting(sheet.routes.len(), sheet.darts_left);
    let mut page = Document::new()
        .set("width", format!("{}mm", PAGE.0))
        .set("height", format!("{}mm", PAGE.1))
        .set("viewBox", (0.0, 0.0, PAGE.0, PAGE.1))
        .set("font-family", "Helvetica, Arial, sans-serif")
        .set("fill", INK)
        .add(Title::new(format!("{}: {}", sheet.title, sheet.conditions)))
        .add(block((0.0, 0.0), PAGE, "white"))
        .add(text(&sheet.title, (MARGIN, 17.5), 9.0).set("font-weight", "bold"))
        .add(subtitle(&sheet.conditions));
    // From the highest score down, as a leg goes.
    for (place, route) in sheet.routes.iter().rev().enumerate() {
        page = page.add(grid.row(place, route));
    }
    for (line, note) in [key(&sheet.routes, sheet.goal)]
        .iter()
        .chain(&sheet.notes)
        .enumerate()
    {
        let at = (MARGIN, TABLE_TOP + TABLE_HEIGHT + 5.0 + 4.0 * line as f64);
        page = page.add(text(note, at, 3.0).set("fill", FAINT_INK));
    }
    page.to_string()
}

/// Explains the signs that this chart uses, and no others.
fn key(routes: &[Route], goal: Goal) -> String {
    let darts = || routes.iter().flat_map(Route::darts);
    let has_ring = |ring| darts().any(|dart| dart.ring() == Some(ring));
    let has_bed = |bed| darts().any(|&dart| dart == bed);
    let signs = [
        (has_ring(Ring::Single), "S single"),
        (has_ring(Ring::Double), "D double"),
        (has_ring(Ring::Treble), "T treble"),
        (has_ring(Ring::Quadruple), "Q quadruple"),
        (has_bed(Dart::OUTER_BULL), "25 outer bull"),
        (
            !routes.iter().all(Route::is_finish),
            match goal {
                Goal::Visit => "→ what a bogey (yellow) leaves",
                Goal::Leg => "→ what a set-up (yellow) leaves",
            },
        ),
    ];
    let used = signs.iter().filter(|(is_used, _)| *is_used);
    used.map(|&(_, sign)| sign).collect::<Vec<_>>().join(" · ")
}

/// One line, in smaller type if a board's name is long.
fn subtitle(conditions: &str) -> Text {
    let line = capitalised(conditions);
    let size = (WIDTH / (0.6 * line.chars().count() as f64)).min(4.4);
    text(&line, (MARGIN, 24.5), size).set("fill", FAINT_INK)
}

struct Grid {
    rows: usize,
    cell: (f64, f64),
    type_size: f64,
}

impl Grid {
    /// The number of columns that allows the largest type.
    fn fitting(scores: usize, darts: u32) -> Self {
        let row_width = SCORE_WIDTH + PADDING + f64::from(darts) * DART_WIDTH + FIGURE_WIDTH;
        let grid = |columns: usize| {
            let rows = scores.div_ceil(columns).max(1);
            let width = (WIDTH + GUTTER) / columns as f64 - GUTTER;
            let height = (TABLE_HEIGHT / rows as f64).min(2.0 * LARGEST_TYPE);
            Self {
                rows,
                cell: (width, height),
                type_size: (width / row_width).min(height / ROW_HEIGHT),
            }
        };
        let mut grid = ((1..=MOST_COLUMNS).map(grid))
            .max_by(|a, b| a.type_size.total_cmp(&b.type_size))
            .expect("some number of columns was tried");
        grid.type_size = grid.type_size.min(LARGEST_TYPE);
        grid
    }

    fn row(&self, place: usize, route: &Route) -> Group {
        let (column, line) = (place / self.rows, place % self.rows);
        let ((width, height), size) = (self.cell, self.type_size);
        let left = MARGIN + column as f64 * (width + GUTTER);
        let top = TABLE_TOP + line as f64 * height;
        let baseline = top + height / 2.0 + 0.36 * size;
        let (fill, figure, figure_size) = match route.leaves() {
            0 if line % 2 == 0 => ("white", percent(route), 0.7),
            0 => (STRIPE, percent(route), 0.7),
            leaves => (BOGEY_FILL, format!("→{leaves}"), 0.85),
        };
        let score_end = (left + (SCORE_WIDTH - PADDING) * size, baseline);
        let figure_end = (left + width - PADDING * size, baseline);
        let mut row = Group::new()
            .add(block((left, top), self.cell, fill))
            .add(block((left, top), (SCORE_WIDTH * size, height), SCORE_FILL))
            .add(
                text(&route.score().to_string(), score_end, size)
                    .set("text-anchor", "end")
                    .set("font-weight", "bold")
                    .set("fill", if route.is_finish() { "white" } else { fill }),
            );
        for (slot, &dart) in route.darts().iter().enumerate() {
            let x = left + (SCORE_WIDTH + 1.5 * PADDING + slot as f64 * DART_WIDTH) * size;
            let weight = if route.is_finish() { "bold" } else { "normal" };
            row = row.add(
                text(&chalked(dart), (x, baseline), size)
                    .set("font-weight", weight)
                    .set("fill", colour(dart)),
            );
        }
        if figure.is_empty() {
            return row;
        }
        row.add(
            text(&figure, figure_end, figure_size * size)
                .set("text-anchor", "end")
                .set("fill", if route.is_finish() { FAINT_INK } else { INK }),
        )
    }
}

/// The letter says the same, so the page survives a black-and-white printer.
fn colour(dart: Dart) -> &'static str {
    match dart.ring() {
        Some(Ring::Double) => "#0a6b35",
        Some(Ring::Treble) => "#b3151b",
        Some(Ring::Quadruple) => "#1a4a9c",
        _ => INK,
    }
}
