//! CSV output.

use std::borrow::Cow;
use std::io::{self, Write};

/// A header, then rows as they come. Users' text goes through [`spreadsheet_text`] first.
pub struct CsvRows<W: Write>(csv::Writer<W>);

impl<W: Write> CsvRows<W> {
    pub fn new(out: W, header: &[&str]) -> io::Result<Self> {
        let mut rows = Self(csv::Writer::from_writer(out));
        rows.row(header)?;
        Ok(rows)
    }

    pub fn row(&mut self, cells: impl IntoIterator<Item: AsRef<[u8]>>) -> io::Result<()> {
        // The crate's own conversion hides the kind, and with it a closed pipe.
        self.0
            .write_record(cells)
            .map_err(|error| match error.into_kind() {
                csv::ErrorKind::Io(error) => error,
                other => io::Error::other(format!("{other:?}")),
            })
    }

    pub fn finish(mut self) -> io::Result<()> {
        self.0.flush()
    }
}

pub fn write_csv<C: AsRef<str>>(
    out: impl Write,
    header: &[&str],
    rows: impl IntoIterator<Item: AsRef<[C]>>,
) -> io::Result<()> {
    let mut csv = CsvRows::new(out, header)?;
    for row in rows {
        csv.row(row.as_ref().iter().map(C::as_ref))?;
    }
    csv.finish()
}

/// Puts an apostrophe before text that a spreadsheet would run as a formula. CSV is often printed,
/// so control characters are spelled out, apart from tabs and line ends.
pub fn spreadsheet_text(text: &str) -> Cow<'_, str> {
    let is_formula =
        text.starts_with(['\t', '\r']) || text.trim_start().starts_with(['=', '+', '-', '@']);
    let steers = |c: char| c.is_control() && !matches!(c, '\t' | '\n' | '\r');
    if !is_formula && !text.contains(steers) {
        return Cow::Borrowed(text);
    }
    let mut safe = String::from(if is_formula { "'" } else { "" });
    for c in text.chars() {
        match steers(c) {
            true => safe.extend(c.escape_default()),
            false => safe.push(c),
        }
    }
    Cow::Owned(safe)
}

/// Users' text as one cell of a row that is put together by hand.
pub fn csv_cell(text: &str) -> String {
    let text = spreadsheet_text(text);
    match text.contains([',', '"', '\n', '\r']) {
        true => format!("\"{}\"", text.replace('"', "\"\"")),
        false => text.into_owned(),
    }
}
