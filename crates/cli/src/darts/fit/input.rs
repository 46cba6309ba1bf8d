//! Telling which form a file of darts has.

use std::io::Read;
use std::path::Path;

use anyhow::{Context, Result, ensure};
use chalker_darts::{Dart, FitError, Throws};
use chalker_table::{Error, Options, Table};
use encoding_rs_io::DecodeReaderBytesBuilder;

use super::{autodarts, list, table};
use crate::{files, table_args};

const LIMIT_MIB: u64 = 64;

/// Adds the darts at `path` to `throws`. `target` is for those of which the file names none.
pub fn read(
    path: &Path,
    target: Option<Dart>,
    options: &Options,
    throws: &mut Throws,
) -> Result<()> {
    let bytes = read_bytes(path)?;
    read_any_form(&bytes, target, options, throws).map_err(|error| {
        match error.downcast_ref::<Error>() {
            Some(error) => table_args::explain(path, error),
            None => error.context(files::name(path)),
        }
    })
}

fn read_bytes(path: &Path) -> Result<Vec<u8>> {
    let (mut bytes, limit) = (Vec::new(), LIMIT_MIB << 20);
    let read = files::open(path)?.take(limit + 1).read_to_end(&mut bytes);
    let name = files::name(path);
    ensure!(
        read.with_context(|| format!("cannot read {name}"))? as u64 <= limit,
        "{name} is larger than the limit of {LIMIT_MIB} MiB"
    );
    Ok(bytes)
}

fn read_any_form(
    bytes: &[u8],
    target: Option<Dart>,
    options: &Options,
    throws: &mut Throws,
) -> Result<()> {
    let mut text = String::new();
    let mut decoder = DecodeReaderBytesBuilder::new().strip_bom(true).build(bytes);
    let is_text = decoder.read_to_string(&mut text).is_ok();
    if is_text && text.trim().is_empty() {
        return Err(FitError::NoDarts.into());
    }
    let first_mark = text.trim_start_matches(|c: char| c.is_whitespace() || c == '[');
    if first_mark.starts_with('{') || text.contains("\"throws\":") {
        return autodarts::read(&text, target, throws);
    }
    let lines = || (1..).zip(text.split_terminator(if text.contains('\n') { '\n' } else { '\r' }));
    if text.trim_start().starts_with('[') {
        return list::read(lines(), target, throws);
    }

    let opened = Table::open(bytes, options, &table::column_names())?;
    // A list may have the title `Scores`, which also heads a column.
    if table::is_scores_alone(&opened) && lines().any(|(_, line)| list::has_several_darts(line)) {
        return list::read(lines(), target, throws);
    }
    if table::has_darts(&opened) {
        return table::read(opened, target, throws);
    }
    if opened.has_header() && opened.columns().len() > 1 && table::knows_a_column(&opened) {
        return Err(table::lacking_columns(&opened));
    }
    if is_text && opened.sheet().is_none() {
        // A list may wrap anywhere, so its lines are not rows of equal length.
        return list::read(lines(), target, throws);
    }
    let rows: Vec<_> = opened.rows().collect::<Result<_, _>>()?;
    let lines = (rows.iter()).map(|row| (row.line(), row.cells().collect::<Vec<_>>().join("\t")));
    list::read(lines, target, throws)
}
