//! Telling which form a file of darts has, and fitting its darts.

use anyhow::{Context, Result};
use chalker_darts::{Dart, Fit, FitError, Game, Throws};
use chalker_table::{Error, Options, Table};
use encoding_rs::{Encoding, UTF_8};

use super::{autodarts, list, table};
use crate::Notes;
use crate::darts::boards::require_radii;
use crate::input::{Input, explain, table_advice};

const LIMIT_MIB: u64 = 64;

/// `target` is for the darts of which the file names none.
pub fn fit(
    game: &Game,
    mut input: Input,
    target: Option<Dart>,
    options: &Options,
    notes: &mut Notes,
) -> Result<Fit> {
    require_radii(game)?;
    let mut throws = Throws::new(game)?;
    if let Some(target) = target {
        let no_darts = throws.add_hits(target, Dart::MISS, 0);
        no_darts.context("--target")?;
    }
    let (bytes, name) = (input.bytes(LIMIT_MIB)?, input.name);
    read(&bytes, target, options, &mut throws, notes).map_err(|error| {
        match error.downcast_ref::<Error>() {
            Some(error) => explain(&name, error, error.setting().and_then(table_advice)),
            None => error.context(name.clone()),
        }
    })?;
    let fit = throws.fit().context(name)?;
    fit.warnings()
        .iter()
        .for_each(|warning| notes.warn(warning));
    Ok(fit)
}

fn read(
    bytes: &[u8],
    target: Option<Dart>,
    options: &Options,
    throws: &mut Throws,
    notes: &mut Notes,
) -> Result<()> {
    let encoding =
        (options.encoding.as_ref()).and_then(|name| Encoding::for_label(name.as_bytes()));
    let (text, ..) = encoding.unwrap_or(UTF_8).decode(bytes);
    let lines = || (1..).zip(text.split_terminator(if text.contains('\n') { '\n' } else { '\r' }));
    let is_json = |rest: &str| {
        rest.trim_start_matches(|c: char| c.is_whitespace() || c == '[')
            .starts_with('{')
    };
    let opened = match text.trim_start() {
        "" => return Err(FitError::NoDarts.into()),
        json if is_json(json) || json.contains("\"throws\":") => {
            return autodarts::read(&text, target, throws, notes);
        }
        array if array.starts_with('[') => return list::read(lines(), target, throws, notes),
        _ => Table::open(bytes, options, &table::column_names())?,
    };
    // A list may have the title `Scores`, which also heads a column.
    let is_titled_list =
        table::is_scores_alone(&opened) && lines().any(|(_, line)| list::has_several_darts(line));
    if table::has_darts(&opened) && !is_titled_list {
        table::read(opened, target, throws, notes)
    } else if opened.has_header() && opened.columns().len() > 1 && table::knows_a_column(&opened) {
        Err(table::lacking_columns(&opened))
    } else if opened.sheet().is_none() {
        // A list may wrap anywhere, so its lines are not rows of equal length.
        list::read(lines(), target, throws, notes)
    } else {
        let rows: Vec<_> = opened.rows().collect::<Result<_, _>>()?;
        let lines =
            (rows.iter()).map(|row| (row.line(), row.cells().collect::<Vec<_>>().join("\t")));
        list::read(lines, target, throws, notes)
    }
}
