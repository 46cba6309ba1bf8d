//! Telling which form a file of darts has.

use std::borrow::Cow;

use anyhow::Result;
use chalker_darts::FitError;
use chalker_table::{Error, Options, Table};
use encoding_rs::{Encoding, UTF_8};

use super::autodarts::Log;
use super::columns;
use crate::darts::typed::{Scored, words};
use crate::input::{Input, explain, table_advice};

const LIMIT_MIB: u64 = 64;

/// Each with its number.
pub type Lines<'a> = Box<dyn Iterator<Item = (u64, Cow<'a, str>)> + 'a>;

pub enum Form<'a> {
    MatchFile(&'a str),
    Autodarts(Box<Log>),
    /// With a header that names what became of the darts.
    Table(Box<Table<'a>>),
    /// Text with no such header.
    Lines(Lines<'a>),
}

/// Hands the file to `take`, and gives errors the file's name.
pub fn read<T>(
    mut input: Input,
    options: &Options,
    take: impl FnOnce(Form) -> Result<T>,
) -> Result<T> {
    let (bytes, name) = (input.bytes(LIMIT_MIB)?, input.name);
    let encoding =
        (options.encoding.as_ref()).and_then(|name| Encoding::for_label(name.as_bytes()));
    let (text, ..) = encoding.unwrap_or(UTF_8).decode(&bytes);
    let taken = tell(&bytes, &text, options).and_then(take);
    taken.map_err(|error| match error.downcast_ref::<Error>() {
        Some(error) => explain(&name, error, error.setting().and_then(table_advice)),
        None => error.context(name.clone()),
    })
}

fn tell<'a>(bytes: &'a [u8], text: &'a str, options: &Options) -> Result<Form<'a>> {
    let lines = || -> Lines {
        let lines = text.split_terminator(if text.contains('\n') { '\n' } else { '\r' });
        Box::new((1..).zip(lines.map(Cow::Borrowed)))
    };
    let is_json = |rest: &str| {
        rest.trim_start_matches(|c: char| c.is_whitespace() || c == '[')
            .starts_with('{')
    };
    let lists_players = |line: &str| {
        let line = line.trim_start();
        line.starts_with("[[player]]")
            || line.starts_with("player = [")
            || line.starts_with("player=[")
    };
    let table = match text.trim_start() {
        "" => return Err(FitError::NoDarts.into()),
        toml if toml.lines().any(lists_players) => return Ok(Form::MatchFile(text)),
        json if is_json(json) || json.contains("\"throws\":") => {
            return Log::scan(text).map(Box::new).map(Form::Autodarts);
        }
        array if array.starts_with('[') => return Ok(Form::Lines(lines())),
        _ => Table::open(bytes, options, &columns::names())?,
    };
    // A list may have the title `Scores`, which also heads a column.
    let is_titled_list =
        columns::is_scores_alone(&table) && lines().any(|(_, line)| has_several_darts(&line));
    if columns::has_darts(&table) && !is_titled_list {
        Ok(Form::Table(Box::new(table)))
    } else if table.has_header() && table.columns().len() > 1 && columns::knows_one(&table) {
        Err(columns::lacking(&table))
    } else if table.sheet().is_none() {
        // A list may wrap anywhere, so its lines are not rows of equal length.
        Ok(Form::Lines(lines()))
    } else {
        let rows: Vec<_> = table.rows().collect::<Result<_, _>>()?;
        let lines = (rows.into_iter()).map(|row| {
            (
                row.line(),
                row.cells().collect::<Vec<_>>().join("\t").into(),
            )
        });
        Ok(Form::Lines(Box::new(lines)))
    }
}

/// Whether a line cannot be one cell of a column of scores.
fn has_several_darts(line: &str) -> bool {
    let words: Vec<_> = words(line).collect();
    words.len() > 1
        && words.iter().all(|word| Scored::parse(word).is_ok())
        && Scored::parse(line.trim().trim_matches('"')).is_err()
}
