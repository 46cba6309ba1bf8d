//! Finds the darts wherever they are in the JSON, in one pass that builds no tree of it.

use std::borrow::Cow;
use std::fmt;

use anyhow::{Result, anyhow, ensure};
use chalker_darts::Point;
use serde::Deserializer;
use serde::de::{DeserializeSeed, Error, IgnoredAny, MapAccess, SeqAccess, Visitor};

use super::log::{Log, Throw, Turn, UNIT};

/// The keys that are read. All others are only searched for darts.
#[rustfmt::skip]
const KEYS: [&str; 25] = [
    "x", "y", "coords", "coordsX", "coordsY", "segment", "segmentName", "entry", "bouncer",
    "numThrows", "playerId", "round", "score", "points", "id", "name", "variant", "baseScore",
    "inMode", "outMode", "bullMode", "targetLegs", "targetSets", "createdAt", "games",
];

/// What a value comes to, for the object that holds it.
#[derive(Clone, Default)]
enum Gist<'a> {
    #[default]
    Nothing,
    True,
    Number(f64),
    /// Also an object with a `name`.
    Text(Cow<'a, str>),
    Point(Point),
    Other,
}

/// Which list a value is in.
#[derive(Clone, Copy, PartialEq)]
enum Within {
    Throws,
    Players,
    Other,
}

#[derive(Default)]
struct Scanner {
    log: Log,
    lists: u32,
    throws_seen: usize,
    /// The start of the last list of throws.
    previous: Vec<Throw>,
}

struct Seed<'a>(&'a mut Scanner, Within);

struct Fields<'a>([Gist<'a>; KEYS.len()]);

impl Log {
    /// Reads one value, or several in a row as in a log.
    pub fn scan(text: &str) -> Result<Self> {
        let mut scanner = Scanner::default();
        let mut json = serde_json::Deserializer::from_str(text);
        while json.end().is_err() {
            let scanned = Seed(&mut scanner, Within::Other).deserialize(&mut json);
            scanned.map_err(|error| match error.is_data() {
                true => anyhow!(error),
                false => anyhow!(error).context("this is not valid JSON"),
            })?;
        }
        ensure!(
            scanner.throws_seen > 0,
            "this JSON has no darts in a list called `throws`, as Autodarts writes"
        );
        Ok(scanner.log)
    }
}

impl<'de> DeserializeSeed<'de> for Seed<'_> {
    type Value = Gist<'de>;

    fn deserialize<D: Deserializer<'de>>(self, json: D) -> Result<Gist<'de>, D::Error> {
        json.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Seed<'_> {
    type Value = Gist<'de>;

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("JSON")
    }

    fn visit_unit<E>(self) -> Result<Gist<'de>, E> {
        Ok(Gist::Nothing)
    }

    fn visit_bool<E>(self, value: bool) -> Result<Gist<'de>, E> {
        Ok(if value { Gist::True } else { Gist::Other })
    }

    fn visit_i64<E>(self, value: i64) -> Result<Gist<'de>, E> {
        Ok(Gist::Number(value as f64))
    }

    fn visit_u64<E>(self, value: u64) -> Result<Gist<'de>, E> {
        Ok(Gist::Number(value as f64))
    }

    fn visit_f64<E>(self, value: f64) -> Result<Gist<'de>, E> {
        Ok(Gist::Number(value))
    }

    fn visit_borrowed_str<E>(self, text: &'de str) -> Result<Gist<'de>, E> {
        Ok(Gist::Text(text.into()))
    }

    fn visit_str<E>(self, text: &str) -> Result<Gist<'de>, E> {
        Ok(Gist::Text(text.to_owned().into()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Gist<'de>, A::Error> {
        let Seed(scanner, within) = self;
        loop {
            let seen = scanner.throws_seen;
            match items.next_element_seed(Seed(scanner, within))? {
                None => return Ok(Gist::Other),
                Some(_) if within == Within::Throws && scanner.throws_seen == seen => {
                    let number = seen + 1;
                    return Err(Error::custom(format!(
                        "throw {number}: it has neither `coords` nor a `segment`"
                    )));
                }
                Some(_) => {}
            }
        }
    }

    fn visit_map<A: MapAccess<'de>>(self, mut object: A) -> Result<Gist<'de>, A::Error> {
        let Seed(scanner, within) = self;
        let mut fields = Fields(Default::default());
        let before = (scanner.log.throws.len(), scanner.log.turns.len());
        let mut has_throws = false;
        while let Some(Gist::Text(key)) = object.next_key_seed(Seed(scanner, Within::Other))? {
            let known = KEYS.iter().position(|known| *known == key);
            let list = match &*key {
                "throws" => Within::Throws,
                "players" => Within::Players,
                _ => Within::Other,
            };
            // Beside a list of throws, any other dart is one of them again.
            if list == Within::Throws {
                scanner.log.throws.truncate(before.0);
                has_throws = true;
            } else if has_throws && known.is_none() {
                object.next_value::<IgnoredAny>()?;
                continue;
            }
            scanner.lists += u32::from(key == "turns");
            let gist = object.next_value_seed(Seed(scanner, list))?;
            if let Some(place) = known {
                fields.0[place] = gist;
            }
        }
        if has_throws || fields.has("numThrows") {
            scanner.log.turns.truncate(before.1);
            scanner.end_turn(before.0, &fields).map_err(Error::custom)?;
        } else if fields.is_throw() {
            scanner.throws_seen += 1;
            let at_throw = |cause| Error::custom(format!("throw {}: {cause}", scanner.throws_seen));
            scanner.log.throws.push(fields.throw().map_err(at_throw)?);
            if within != Within::Throws {
                scanner.add_turn(before.0, &fields).map_err(Error::custom)?;
            }
        } else {
            scanner.note_settings(&fields, within);
        }
        Ok(match (fields.point("x", "y"), fields.get("name")) {
            (Some(point), _) => Gist::Point(point),
            (None, name @ Gist::Text(_)) => name.clone(),
            _ => Gist::Other,
        })
    }
}

impl Scanner {
    /// A board's state lists all the darts in the board, so successive states repeat them.
    fn end_turn(&mut self, first: usize, fields: &Fields) -> Result<(), String> {
        let (throws, previous) = (&mut self.log.throws, &self.previous);
        let current: Vec<Throw> = throws[first..].iter().take(3).copied().collect();
        let is_state = fields.has("numThrows");
        // A turn of a match that says its round is no state, and a clicked dart may land twice alike.
        let may_repeat = is_state || !fields.has("round");
        for (place, throw) in current.iter().enumerate().rev().filter(|_| may_repeat) {
            let is_repeat = match throw.point {
                Some(_) => previous.iter().any(|old| old.point == throw.point),
                None => is_state && previous.starts_with(&current[..=place]),
            };
            if is_repeat {
                throws.remove(first + place);
                self.log.repeats += 1;
            }
        }
        self.previous = current;
        self.add_turn(first, fields)
    }

    fn add_turn(&mut self, first: usize, fields: &Fields) -> Result<(), String> {
        let Log {
            ids, turns, throws, ..
        } = &mut self.log;
        let id = fields.text("playerId").unwrap_or_default();
        if throws.len() == first && id.is_empty() {
            return Ok(());
        }
        let player = ids
            .iter()
            .position(|known| *known == id)
            .unwrap_or_else(|| {
                ids.push(id);
                ids.len() - 1
            });
        let whole = |key| fields.number(key).map(|number| number as u16);
        turns.push(Turn {
            throws: first as u32..throws.len() as u32,
            player: u8::try_from(player)
                .map_err(|_| "there are more players than the limit of 256")?,
            list: self.lists,
            round: whole("round"),
            scores: whole("score").zip(whole("points")).map(<[_; 2]>::from),
        });
        Ok(())
    }

    fn note_settings(&mut self, fields: &Fields, within: Within) {
        if within == Within::Players {
            self.log
                .listed
                .extend(fields.text("id").zip(fields.text("name")));
        }
        // Outer objects end last, so the match has the last word over its legs.
        let settings = &mut self.log.settings;
        for (key, text) in [
            ("variant", &mut settings.variant),
            ("inMode", &mut settings.in_mode),
            ("outMode", &mut settings.out_mode),
            ("bullMode", &mut settings.bull_mode),
        ] {
            *text = fields.text(key).or(text.take());
        }
        for (key, number) in [
            ("baseScore", &mut settings.start),
            ("targetLegs", &mut settings.legs_to_win),
            ("targetSets", &mut settings.sets_to_win),
        ] {
            *number = fields.number(key).map(|given| given as u32).or(*number);
        }
        if fields.has("games") {
            settings.date = fields.text("createdAt");
        }
    }
}

impl<'a> Fields<'a> {
    fn get(&self, key: &str) -> &Gist<'a> {
        &self.0[KEYS
            .iter()
            .position(|known| *known == key)
            .expect("the key is listed")]
    }

    fn has(&self, key: &str) -> bool {
        !matches!(self.get(key), Gist::Nothing)
    }

    fn number(&self, key: &str) -> Option<f64> {
        match self.get(key) {
            Gist::Number(number) => Some(*number),
            _ => None,
        }
    }

    fn text(&self, key: &str) -> Option<String> {
        match self.get(key) {
            Gist::Text(text) => Some(text.to_string()),
            _ => self.number(key).map(|number| number.to_string()),
        }
    }

    fn point(&self, x: &str, y: &str) -> Option<Point> {
        let (x, y) = (self.number(x)? * UNIT, self.number(y)? * UNIT);
        Some(Point { x, y })
    }

    /// Newer boards write a dart flat, with `coordsX` and `segmentName`.
    fn is_throw(&self) -> bool {
        let keys = ["coords", "segment", "coordsX", "segmentName", "bouncer"];
        keys.into_iter().any(|key| self.has(key))
    }

    fn throw(&self) -> Result<Throw, String> {
        let entry = self.text("entry").unwrap_or_default();
        let is_unseen = matches!(self.get("bouncer"), Gist::True)
            || entry.contains("bouncer")
            || entry.starts_with("fill");
        let point = match self.get("coords") {
            Gist::Point(point) => Some(*point),
            Gist::Nothing => self.point("coordsX", "coordsY"),
            _ => return Err("its `coords` need an `x` and a `y`".to_owned()),
        };
        // A dart that was typed in has no place, whatever coordinates stand for it.
        let point = point.filter(|_| !is_unseen && entry != "manual_keyboard");
        let name = self.text("segment").or(self.text("segmentName"));
        let bed = match name.map(|name| name.parse()) {
            Some(Ok(bed)) => Some(bed),
            _ if is_unseen || point.is_some() => None,
            Some(Err(error)) => return Err(format!("{error}")),
            None => return Err("it has neither `coords` nor a `segment` with a `name`".to_owned()),
        };
        Ok(Throw {
            bed,
            point,
            is_unseen,
        })
    }
}
