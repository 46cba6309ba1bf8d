//! Aligned text tables that stream.

use std::io::{self, Write};

use unicode_width::UnicodeWidthStr;

use super::terminal::terminal_text;

/// Rows are aligned a batch at a time, and a column never narrows.
const BATCH_ROWS: usize = 2000;

#[derive(Clone, Copy)]
pub enum Align {
    Left,
    Right,
}

/// A table for a person. Every cell goes through [`terminal_text`].
pub struct Columns<W: Write> {
    out: W,
    aligns: Vec<Align>,
    widths: Vec<usize>,
    waiting: Vec<Vec<String>>,
}

impl<W: Write> Columns<W> {
    pub fn new(out: W, header: &[(&str, Align)]) -> Self {
        let titles: Vec<String> = header
            .iter()
            .map(|(title, _)| terminal_text(title).into_owned())
            .collect();
        Self {
            out,
            aligns: header.iter().map(|&(_, align)| align).collect(),
            widths: titles.iter().map(|title| title.width()).collect(),
            waiting: vec![titles],
        }
    }

    pub fn row(&mut self, cells: impl IntoIterator<Item: AsRef<str>>) -> io::Result<()> {
        let row: Vec<String> = cells
            .into_iter()
            .map(|cell| terminal_text(cell.as_ref()).into_owned())
            .collect();
        for (width, cell) in self.widths.iter_mut().zip(&row) {
            *width = cell.width().max(*width);
        }
        self.waiting.push(row);
        if self.waiting.len() >= BATCH_ROWS {
            self.write_waiting()?;
        }
        Ok(())
    }

    pub fn finish(mut self) -> io::Result<()> {
        self.write_waiting()
    }

    fn write_waiting(&mut self) -> io::Result<()> {
        let mut line = String::new();
        for row in self.waiting.drain(..) {
            line.clear();
            for ((cell, width), align) in row.iter().zip(&self.widths).zip(&self.aligns) {
                let room = width - cell.width();
                let before = match align {
                    Align::Left => 0,
                    Align::Right => room,
                };
                line.extend(std::iter::repeat_n(' ', before));
                line.push_str(cell);
                line.extend(std::iter::repeat_n(' ', room - before + 2));
            }
            writeln!(self.out, "{}", line.trim_end())?;
        }
        Ok(())
    }
}

pub fn write_columns(
    out: impl Write,
    header: &[(&str, Align)],
    rows: impl IntoIterator<Item: IntoIterator<Item: AsRef<str>>>,
) -> io::Result<()> {
    let mut table = Columns::new(out, header);
    rows.into_iter().try_for_each(|row| table.row(row))?;
    table.finish()
}
