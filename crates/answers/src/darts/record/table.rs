//! A match as a table: a row for each dart or for each visit, in the order thrown.

use anyhow::{Context, Result, bail, ensure};
use chalker_darts::{Entry, Layout, Match, MatchEntry, MatchPlayer};
use chalker_table::{Column, Row, Table};
use unicode_normalization::UnicodeNormalization;

use super::columns::{self, Positions, Seen, place};
use super::scorer;
use super::setup::{Setup, UNNAMED};
use crate::Notes;
use crate::darts::typed::{is_bounce_out, plain};

struct Columns {
    player: Option<Column>,
    /// Those of the set and the leg.
    leg: Vec<Column>,
    hit: Option<Column>,
    target: Option<Column>,
    positions: Positions,
    /// The darts of a visit, side by side.
    visit: Vec<Column>,
    score: Option<Column>,
    darts: Option<Column>,
    has_multiplier: bool,
    layout: Option<Layout>,
}

enum Written {
    One(MatchEntry),
    Visit(Vec<MatchEntry>),
}

struct Line {
    number: u64,
    player: usize,
    begins_leg: bool,
    written: Written,
}

pub fn read(mut table: Table, setup: &Setup, notes: &mut Notes) -> Result<Match> {
    let columns = Columns::find(&mut table, setup)?;
    let mut seen = Seen::new(&table, &columns.used());
    // The players are known only once every row is read.
    let (mut lines, mut names): (Vec<Line>, Vec<String>) = Default::default();
    let mut leg = vec!["1".to_owned(); columns.leg.len()];
    for row in table.rows() {
        let row = row?;
        if seen.skips(&row, columns.leg.iter().chain(&columns.target)) {
            continue;
        }
        // An empty cell repeats the one above, as where a sheet merges them.
        let mut begins_leg = lines.is_empty();
        for (column, last) in columns.leg.iter().zip(&mut leg) {
            if let Some(now) = row.filled(column).map(spelling).filter(|now| now != last) {
                (*last, begins_leg) = (now, true);
            }
        }
        let name = columns
            .player
            .as_ref()
            .and_then(|column| row.filled(column));
        let player = match (name, lines.last()) {
            (None, Some(above)) => above.player,
            _ => player_place(&mut names, name.unwrap_or(UNNAMED), &row)?,
        };
        lines.push(Line {
            number: row.line(),
            player,
            begins_leg,
            written: columns.written(&row, &mut seen)?,
        });
    }
    seen.finish(notes)?;
    ensure!(!lines.is_empty(), "there are no darts or visits");

    let player = |(place, name)| MatchPlayer::new(name, setup.start_of(place));
    let players = names.into_iter().enumerate().map(player).collect();
    let mut play = Match::new(&setup.game, players, None)?;
    for line in lines {
        let number = line.number;
        let entered = line.enter(&mut play, columns.leg.is_empty());
        entered.with_context(|| format!("line {number}"))?;
    }
    Ok(play)
}

/// What is the same in every way to type one name or number.
fn spelling(cell: &str) -> String {
    plain(cell).nfkc().flat_map(char::to_lowercase).collect()
}

fn player_place(names: &mut Vec<String>, name: &str, row: &Row) -> Result<usize> {
    let spelled = spelling(name);
    if let Some(place) = names.iter().position(|known| spelling(known) == spelled) {
        return Ok(place);
    }
    ensure!(
        names.len() < 4,
        "line {}: {name:?} would be a fifth player, after {}; give each match a file",
        row.line(),
        names.join(", ")
    );
    names.push(name.to_owned());
    Ok(names.len() - 1)
}

impl Line {
    fn enter(self, play: &mut Match, finish_begins_leg: bool) -> Result<()> {
        if self.begins_leg || (finish_begins_leg && play.leg().winner().is_some()) {
            play.begin_leg(self.player)?;
        }
        match self.written {
            Written::Visit(darts) => scorer::enter_visit(play, self.player, darts),
            Written::One(entry) => {
                let score = play.side().position().score();
                // A visit that stops short and is no finish went bust, however it is written.
                let entry = match entry.entry() {
                    Entry::TotalIn {
                        total: 0,
                        darts: 1 | 2,
                    } => Entry::Bust.into(),
                    Entry::TotalIn {
                        total,
                        darts: 1 | 2,
                    } if total != score && total + 1 >= score => Entry::Total(total).into(),
                    _ => entry,
                };
                scorer::enter(play, self.player, entry)
            }
        }
    }
}

impl Columns {
    fn find(table: &mut Table, setup: &Setup) -> Result<Self> {
        let positions = Positions::find(table)?;
        let all = |each: &[columns::Names]| -> Result<Vec<Column>> {
            Ok(each
                .iter()
                .filter_map(|names| table.find(names).transpose())
                .collect::<Result<_, _>>()?)
        };
        Ok(Self {
            player: table.find(columns::THROWER)?,
            leg: all(&[columns::SET, columns::LEG])?,
            hit: table.find(columns::HIT)?,
            target: table.find(columns::TARGET)?,
            positions,
            visit: all(&columns::VISIT)?,
            score: table.find(columns::SCORE)?,
            darts: table.find(columns::DARTS)?,
            has_multiplier: columns::has(table, columns::MULTIPLIER),
            layout: setup.game.layout().ok(),
        })
    }

    fn used(&self) -> Vec<&Column> {
        let single = [
            &self.player,
            &self.hit,
            &self.target,
            &self.score,
            &self.darts,
        ];
        let several = self
            .leg
            .iter()
            .chain(&self.visit)
            .chain(self.positions.columns());
        single.into_iter().flatten().chain(several).collect()
    }

    fn written(&self, row: &Row, seen: &mut Seen) -> Result<Written> {
        let filled =
            |column: &'_ Option<Column>| column.clone().filter(|column| !row.is_missing(column));
        let point = self.positions.get(row, seen)?;
        let under =
            (self.layout.as_ref().zip(point)).map(|(layout, point)| layout.bed_at(point).into());
        let hit = filled(&self.hit).map(|column| self.dart(row, &column));
        if let Some(mut dart) = hit.transpose()?.or(under) {
            if let Some(column) = filled(&self.target) {
                dart = dart.aimed_at(columns::target(row, &column)?);
            }
            return Ok(Written::One(
                point.map_or(dart, |point| dart.landed_at(point)),
            ));
        }
        if let Some(last) = self
            .visit
            .iter()
            .rposition(|column| !row.is_missing(column))
        {
            let darts = self.visit[..=last]
                .iter()
                .map(|column| self.dart(row, column));
            return Ok(Written::Visit(darts.collect::<Result<_>>()?));
        }
        let Some(score) = filled(&self.score) else {
            bail!(
                "line {}: the row has no dart or score; write MISS for a miss, and 0 for a visit that scored nothing",
                row.line()
            );
        };
        let entry = plain(row.text(&score))
            .parse::<Entry>()
            .with_context(|| place(row, &score))?;
        Ok(Written::One(match (entry, filled(&self.darts)) {
            (Entry::Total(total), Some(column)) => {
                let (place, text) = (place(row, &column), plain(row.text(&column)));
                let darts = text.parse().ok().with_context(|| {
                    format!("{place}: a visit uses 1, 2 or 3 darts, not {text:?}")
                })?;
                Entry::TotalIn { total, darts }.into()
            }
            _ => entry.into(),
        }))
    }

    fn dart(&self, row: &Row, column: &Column) -> Result<MatchEntry> {
        let read = || match row.filled(column) {
            None => bail!("the cell is empty; write MISS for a miss"),
            Some(text) if is_bounce_out(text) => Ok(MatchEntry::BOUNCE_OUT),
            Some(text) => columns::bed(text, self.has_multiplier).map(MatchEntry::from),
        };
        read().with_context(|| place(row, column))
    }
}
