//! A table with a header: beds, scores or positions, each with its target.

use std::collections::BTreeSet;

use anyhow::{Context, Error, Result, anyhow, bail, ensure};
use chalker_darts::{Dart, Point, Throws};
use chalker_table::{Column, NumberColumn, Row, Table};

use super::list::{Scored, plain};
use crate::Notes;

type Names = &'static [&'static str];

const TARGET: Names = &["target", "aim", "aimed at", "aiming at", "aimed"];
const HIT: Names = &["hit", "bed", "segment", "landed"];
const SCORE: Names = &["score", "scores", "scored", "points", "result"];
const VISIT: [Names; 3] = [
    &["dart 1", "throw 1"],
    &["dart 2", "throw 2"],
    &["dart 3", "throw 3"],
];
const COUNT: Names = &[
    "count",
    "counts",
    "tally",
    "n",
    "times",
    "frequency",
    "freq",
    "quantity",
    "qty",
];
const X: Names = &["x", "x mm", "x cm", "x in"];
const Y: Names = &["y", "y mm", "y cm", "y in"];
const PLAYER: Names = &["player", "player name", "player id"];
const MULTIPLIER: Names = &["multiplier"];

/// Words in a position's heading, and the millimetres in one of each. Inches come last, since
/// "in" may lead to another unit.
const UNITS: [(Names, f64); 4] = [
    (
        &[
            "mm",
            "millimetre",
            "millimetres",
            "millimeter",
            "millimeters",
        ],
        1.0,
    ),
    (
        &[
            "cm",
            "centimetre",
            "centimetres",
            "centimeter",
            "centimeters",
        ],
        10.0,
    ),
    (&["m", "metre", "metres", "meter", "meters"], 1000.0),
    (&["in", "inch", "inches"], 25.4),
];

pub fn column_names() -> Vec<&'static str> {
    [[TARGET, HIT, SCORE, COUNT, X, Y].concat(), VISIT.concat()].concat()
}

fn has(table: &Table, names: &[&str]) -> bool {
    (table.columns().iter()).any(|column| names.iter().any(|name| column.is_called(name)))
}

/// Whether the header names what became of the darts.
pub fn has_darts(table: &Table) -> bool {
    [HIT, SCORE, VISIT[0]].iter().any(|names| has(table, names)) || (has(table, X) && has(table, Y))
}

pub fn is_scores_alone(table: &Table) -> bool {
    table.columns().len() == 1 && has(table, SCORE)
}

pub fn knows_a_column(table: &Table) -> bool {
    has(table, &column_names())
}

pub fn lacking_columns(table: &Table) -> Error {
    anyhow!(
        "the table needs a column `hit` or `score`, or columns `x` and `y`; its columns are {}",
        listed(table.columns().iter())
    )
}

fn listed<'a>(columns: impl Iterator<Item = &'a Column>) -> String {
    let names: Vec<String> = columns.take(20).map(Column::to_string).collect();
    names.join(", ")
}

/// A column of x or of y.
struct Coordinate {
    numbers: NumberColumn,
    millimetres_in_unit: f64,
}

impl Coordinate {
    fn new(numbers: NumberColumn) -> Result<Self> {
        let column = numbers.column();
        let mentions = |words: Names| words.iter().any(|word| column.mentions(word));
        ensure!(
            !mentions(&["px", "pixel", "pixels"]),
            "column {column} is in pixels; give millimetres from the centre, x right and y up"
        );
        let unit = UNITS.iter().find(|(words, _)| mentions(words));
        Ok(Self {
            millimetres_in_unit: unit.map_or(1.0, |&(_, scale)| scale),
            numbers,
        })
    }

    fn millimetres(&self, row: &Row) -> Result<Option<f64>> {
        let number = self.numbers.get(row)?;
        Ok(number.map(|number| number.to_f64() * self.millimetres_in_unit))
    }
}

struct Columns {
    target: Option<Column>,
    position: Option<[Coordinate; 2]>,
    hit: Option<Column>,
    /// One, or those of a visit; none beside a column of hits.
    scores: Vec<Column>,
    count: Option<NumberColumn>,
    player: Option<Column>,
}

impl Columns {
    fn find(table: &mut Table) -> Result<Self> {
        let mut numbers = |names, decimals| -> Result<Option<NumberColumn>> {
            let column = table.find(names)?;
            Ok(column
                .map(|column| table.numbers(&column, decimals))
                .transpose()?)
        };
        let (x, y, count) = (numbers(X, 3)?, numbers(Y, 3)?, numbers(COUNT, 0)?);
        let x = x.map(Coordinate::new).transpose()?;
        let y = y.map(Coordinate::new).transpose()?;
        let hit = table.find(HIT)?;
        let mut scores = Vec::new();
        if hit.is_none() {
            for names in VISIT {
                scores.extend(table.find(names)?);
            }
            if scores.is_empty() {
                scores.extend(table.find(SCORE)?);
            }
        }
        Ok(Self {
            target: table.find(TARGET)?,
            position: x.zip(y).map(<[_; 2]>::from),
            hit,
            scores,
            count,
            player: table.find(PLAYER)?,
        })
    }

    fn used(&self) -> Vec<&Column> {
        let coordinates = self.position.iter().flatten();
        let numbers = coordinates.map(|axis| &axis.numbers).chain(&self.count);
        let texts = self.target.iter().chain(&self.hit).chain(&self.scores);
        texts
            .chain(&self.player)
            .chain(numbers.map(NumberColumn::column))
            .collect()
    }

    /// A row that opens with a number or a dart, or has a target, is darts whatever its note says.
    fn is_totals(&self, row: &Row) -> bool {
        let opening = row.cells().find(|cell| !cell.is_empty());
        let mut cells = opening
            .into_iter()
            .chain(self.target.iter().map(|target| row.text(target)));
        !cells.any(|cell| chalker_table::is_number(cell) || cell.parse::<Dart>().is_ok())
            && row.is_totals()
    }

    fn position(&self, row: &Row) -> Result<Option<Point>> {
        let Some([x, y]) = &self.position else {
            return Ok(None);
        };
        match (x.millimetres(row)?, y.millimetres(row)?) {
            (Some(x), Some(y)) => Ok(Some(Point { x, y })),
            (None, None) => Ok(None),
            _ => bail!("line {}: a position needs both x and y", row.line()),
        }
    }

    fn count(&self, row: &Row) -> Result<u64> {
        let Some(counts) = &self.count else {
            return Ok(1);
        };
        let whole = counts
            .get(row)?
            .and_then(|count| u64::try_from(count.to_i64()?).ok());
        whole.with_context(|| {
            let (place, found) = (place(row, counts.column()), row.text(counts.column()));
            format!("{place}: a count is a whole number from 0, not {found:?}")
        })
    }

    /// The row's beds or scores.
    fn darts(&self, row: &Row, has_multiplier: bool) -> Result<Vec<Scored>> {
        let read = |column: &Column| -> Result<Scored> {
            let text = plain(row.text(column));
            if self.hit.is_none() {
                return Ok(Scored::parse(&text)?);
            }
            let is_number = text.parse::<u32>().is_ok();
            ensure!(
                !(is_number && has_multiplier),
                "write the multiplier into the bed, as in T20, D20 or S20"
            );
            text.parse()
                .map(Scored::Bed)
                .map_err(|error| match is_number {
                    true => anyhow!("{error}, or call the column `score` if it holds points"),
                    false => anyhow!(error),
                })
        };
        (self.hit.iter().chain(&self.scores))
            .filter(|column| !row.is_missing(column))
            .map(|column| read(column).with_context(|| place(row, column)))
            .collect()
    }

    fn target(&self, row: &Row, fallback: Option<Dart>) -> Result<Dart> {
        match &self.target {
            Some(column) if !row.is_missing(column) => {
                let text = plain(row.text(column));
                let is_centre = ["centre", "center"]
                    .iter()
                    .any(|word| text.eq_ignore_ascii_case(word));
                let target = if is_centre {
                    Ok(Dart::BULLSEYE)
                } else {
                    text.parse()
                };
                target.with_context(|| place(row, column))
            }
            Some(column) => fallback.with_context(|| {
                format!(
                    "{}: the target is missing; fill it in, or give --target",
                    place(row, column)
                )
            }),
            None if self.hit.is_none() && self.position.is_none() => {
                Ok(fallback.unwrap_or(Dart::BULLSEYE))
            }
            None => fallback.context(
                "the table does not say what was aimed at; add a column `target`, or give --target",
            ),
        }
    }
}

fn place(row: &Row, column: &Column) -> String {
    format!("line {}, column {column}", row.line())
}

/// What only the whole table can show to be wrong.
#[derive(Default)]
struct Seen {
    players: BTreeSet<String>,
    hits: BTreeSet<String>,
    positions: usize,
    widest_coordinate: f64,
    empty_cells: usize,
    rows_of_totals: usize,
    has_other_targets: bool,
}

impl Seen {
    fn check(&self, notes: &mut Notes) -> Result<()> {
        ensure!(
            self.positions < 5 || self.widest_coordinate > 2.0,
            "every x and y is between -2 and 2, so they are not millimetres; if 1 is the edge of \
             the doubles, multiply them by 170"
        );
        ensure!(
            !self.hits.iter().eq(["0", "1"]),
            "every hit is 0 or 1; the fit needs the bed that each dart landed in, such as S5 or MISS"
        );
        if self.players.len() > 1 {
            let players = self.players.len();
            notes.warn(format!(
                "the darts of {players} players are fitted as one; give each a file"
            ));
        }
        if self.has_other_targets {
            notes.warn(
                "--target is only for rows with no target, and rows with another are fitted too",
            );
        }
        if self.rows_of_totals > 0 {
            notes.note(format!("rows of totals left out: {}", self.rows_of_totals));
        }
        if self.empty_cells > 0 {
            let cells = self.empty_cells;
            notes.warn(format!(
                "darts left out because their cell is empty: {cells}; write MISS for a miss"
            ));
        }
        Ok(())
    }
}

/// A row's position is used if it has one, and else its beds or scores.
pub fn read(
    mut table: Table,
    fallback: Option<Dart>,
    throws: &mut Throws,
    notes: &mut Notes,
) -> Result<()> {
    let columns = Columns::find(&mut table)?;
    let (used, has_multiplier) = (columns.used(), has(&table, MULTIPLIER));
    let unused = table.columns().iter();
    let unused =
        listed(unused.filter(|column| !used.contains(column) && !column.name().is_empty()));
    let mut seen = Seen::default();
    for row in table.rows() {
        let row = row?;
        if row.repeats_header() {
            continue;
        }
        if columns.is_totals(&row) {
            seen.rows_of_totals += 1;
            continue;
        }
        let line = || format!("line {}", row.line());
        let position = columns.position(&row)?;
        let darts = match position {
            Some(_) => Vec::new(),
            None => columns.darts(&row, has_multiplier)?,
        };
        if position.is_none() {
            seen.empty_cells += columns.scores.len().max(1) - darts.len();
            if darts.is_empty() {
                continue;
            }
        }
        let (target, count) = (columns.target(&row, fallback)?, columns.count(&row)?);
        if let Some(position) = position {
            ensure!(
                count == 1,
                "{}: a position is one dart's, so its count must be 1",
                line()
            );
            throws.add_position(target, position).with_context(line)?;
            seen.positions += 1;
            seen.widest_coordinate = seen
                .widest_coordinate
                .max(position.x.abs())
                .max(position.y.abs());
        } else {
            seen.hits
                .extend(columns.hit.iter().map(|hit| row.text(hit).to_owned()));
        }
        for dart in darts {
            dart.add(throws, target, count).with_context(line)?;
        }
        seen.has_other_targets |= fallback.is_some_and(|given| given != target);
        seen.players.extend(
            columns
                .player
                .iter()
                .map(|player| row.text(player).to_lowercase()),
        );
    }
    if !unused.is_empty() {
        notes.note(format!("columns that are not used: {unused}"));
    }
    seen.check(notes)
}
