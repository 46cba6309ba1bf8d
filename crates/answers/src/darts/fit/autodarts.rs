//! Autodarts JSON: every list called `throws`, wherever it is.

use std::collections::BTreeSet;

use anyhow::{Context, Result, bail, ensure};
use chalker_darts::{Dart, Point, Throws};
use serde::Deserialize;
use serde_json::{Deserializer, Map, Value};

use crate::Notes;

/// The millimetres in one unit of Autodarts' coordinates, whose y points up as ours does.
const UNIT: f64 = 170.0;

#[derive(Deserialize, PartialEq)]
#[serde(expecting = "a throw with `coords` or `segment`")]
struct Throw {
    coords: Option<Coords>,
    segment: Option<Segment>,
}

#[derive(Deserialize, PartialEq)]
#[serde(expecting = "`coords` with `x` and `y`")]
struct Coords {
    x: f64,
    y: f64,
}

#[derive(Deserialize, PartialEq)]
#[serde(expecting = "a `segment` with a `name`")]
struct Segment {
    name: String,
}

struct Reader<'a> {
    target: Dart,
    throws: &'a mut Throws,
    /// The last list of throws.
    previous: Vec<Throw>,
    seen: usize,
    repeats: usize,
    players: BTreeSet<String>,
}

/// Reads one value, or several in a row as in a log.
pub fn read(
    text: &str,
    target: Option<Dart>,
    throws: &mut Throws,
    notes: &mut Notes,
) -> Result<()> {
    let mut reader = Reader {
        // Other JSON is refused first, since --target would not fix it.
        target: target.unwrap_or(Dart::BULLSEYE),
        throws,
        previous: Vec::new(),
        seen: 0,
        repeats: 0,
        players: BTreeSet::new(),
    };
    for value in Deserializer::from_str(text).into_iter() {
        reader.search(&value.context("this is not valid JSON")?)?;
    }
    ensure!(
        reader.seen > 0,
        "this JSON has no darts in a list called `throws`, as Autodarts writes"
    );
    target.context("Autodarts does not record what was aimed at; give it, as in --target T20")?;
    ensure!(
        reader.players.len() < 2,
        "these are the darts of {} players; keep the turns of one `playerId`",
        reader.players.len()
    );
    if reader.repeats > 0 {
        notes.note(format!(
            "darts that a later state repeats, counted once: {}",
            reader.repeats
        ));
    }
    Ok(())
}

impl Reader<'_> {
    fn search(&mut self, value: &Value) -> Result<()> {
        match value {
            Value::Array(items) => items.iter().try_for_each(|item| self.search(item)),
            Value::Object(fields)
                if fields.contains_key("throws") || fields.contains_key("numThrows") =>
            {
                self.visit(fields)
            }
            Value::Object(fields)
                if fields.contains_key("coords") || fields.contains_key("segment") =>
            {
                self.seen += 1;
                let added = Throw::deserialize(value)
                    .map_err(Into::into)
                    .and_then(|throw| self.add(&throw));
                added.with_context(|| format!("throw {}", self.seen))
            }
            Value::Object(fields) => fields.values().try_for_each(|field| self.search(field)),
            _ => Ok(()),
        }
    }

    /// A board's state lists all the darts in the board, so successive states repeat them.
    fn visit(&mut self, fields: &Map<String, Value>) -> Result<()> {
        self.players
            .extend(fields.get("playerId").map(Value::to_string));
        let is_board_state = fields.contains_key("numThrows");
        let mut current = Vec::new();
        for value in fields
            .get("throws")
            .and_then(Value::as_array)
            .into_iter()
            .flatten()
        {
            self.seen += 1;
            let seen = self.seen;
            let place = || format!("throw {seen}");
            let throw = Throw::deserialize(value).with_context(place)?;
            let is_repeat = match throw.coords {
                Some(_) => self
                    .previous
                    .iter()
                    .take(3)
                    .any(|old| old.coords == throw.coords),
                None => {
                    is_board_state
                        && self.previous.get(current.len()) == Some(&throw)
                        && self.previous.starts_with(&current)
                }
            };
            if is_repeat {
                self.repeats += 1;
            } else {
                self.add(&throw).with_context(place)?;
            }
            current.push(throw);
        }
        self.previous = current;
        Ok(())
    }

    fn add(&mut self, throw: &Throw) -> Result<()> {
        match (&throw.coords, &throw.segment) {
            (Some(coords), _) => {
                let (x, y) = (coords.x * UNIT, coords.y * UNIT);
                let added = self.throws.add_position(self.target, Point { x, y });
                added.with_context(|| format!("`coords` are multiplied by {UNIT}"))
            }
            (None, Some(segment)) => {
                Ok(self
                    .throws
                    .add_hits(self.target, segment.name.parse()?, 1)?)
            }
            (None, None) => bail!("it has neither `coords` nor a `segment`"),
        }
    }
}
