//! Rows, and reading them from a block of text.

use std::ops::Range;
use std::sync::Arc;

use crate::aligned::Aligned;
use crate::column::key;
use crate::layout::Shape;
use crate::workbook::NUMBER_CELL;
use crate::{Column, Error, Problem, delimited};

/// How a line comes apart into cells.
#[derive(Clone, Debug)]
pub enum Splitter {
    Delimited(u8),
    Aligned(Aligned),
}

impl Splitter {
    pub fn delimiter(&self) -> Option<u8> {
        match *self {
            Self::Delimited(delimiter) => Some(delimiter),
            Self::Aligned(_) => None,
        }
    }
}

/// Ranges of a block's text. Those past its end continue into `unescaped`.
#[derive(Clone, Default)]
pub struct Cells {
    ranges: Vec<Range<usize>>,
    unescaped: String,
}

impl Cells {
    #[inline]
    pub fn push(&mut self, range: Range<usize>) {
        self.ranges.push(range);
    }

    pub fn push_unescaped(&mut self, text: &str, range: Range<usize>) {
        let start = text.len() + self.unescaped.len();
        self.unescaped.push_str(&text[range].replace("\"\"", "\""));
        self.push(start..text.len() + self.unescaped.len());
    }
}

/// One row of a [`Table`](crate::Table).
#[derive(Clone)]
pub struct Row {
    block: Arc<String>,
    shape: Arc<Shape>,
    cells: Cells,
    line: u64,
}

impl Row {
    /// The line of the file on which it starts, or its row in the sheet, from 1.
    pub fn line(&self) -> u64 {
        self.line
    }

    /// A cell without the spaces around it. A cell that the row lacks is empty.
    #[inline]
    pub fn text(&self, column: &Column) -> &str {
        self.cell(column.index).0
    }

    /// Whether a cell is empty, or holds what programs write for no value, such as `NaN` or `NULL`.
    #[inline]
    pub fn is_missing(&self, column: &Column) -> bool {
        is_missing(self.text(column))
    }

    /// A cell's text, unless it [is missing](Self::is_missing).
    #[inline]
    pub fn filled(&self, column: &Column) -> Option<&str> {
        Some(self.text(column)).filter(|text| !is_missing(text))
    }

    /// Every cell, from the left.
    pub fn cells(&self) -> impl Iterator<Item = &str> {
        (0..self.len()).map(|index| self.cell(index).0)
    }

    /// Whether a cell is a label such as `Total` or `합계`. Ask this of a row that is not data.
    pub fn is_totals(&self) -> bool {
        const LABELS: &str = "total totals subtotal grandtotal sum summe gesamt 합계 총계 소계 총합계 총액 누계 계 合計";
        let is_label = |text: &str| {
            let key = key(text);
            LABELS.split(' ').any(|label| label == key)
        };
        self.cells()
            .any(|cell| is_label(cell) || cell.split_whitespace().next_back().is_some_and(is_label))
    }

    /// Whether it is the header again, as where two exports were joined.
    pub fn repeats_header(&self) -> bool {
        let same = |column: &Column| {
            self.text(column)
                .trim_start_matches('\u{feff}')
                .trim_matches('"')
                == column.name
        };
        self.shape.has_header && self.shape.columns.iter().all(same)
    }

    pub(crate) fn len(&self) -> usize {
        self.cells.ranges.len()
    }

    /// A cell's text, and whether a workbook stored it as a number.
    #[inline(always)]
    pub(crate) fn cell(&self, index: usize) -> (&str, bool) {
        let Some(range) = self.cells.ranges.get(index) else {
            return ("", false);
        };
        let is_bare = |byte: Option<&u8>| byte.is_none_or(u8::is_ascii_graphic);
        match self.block.get(range.clone()) {
            Some(text) if is_bare(text.as_bytes().first()) && is_bare(text.as_bytes().last()) => {
                (text, false)
            }
            _ => self.trimmed(range),
        }
    }

    fn trimmed(&self, range: &Range<usize>) -> (&str, bool) {
        let text = self.block.get(range.clone()).unwrap_or_else(|| {
            let offset = self.block.len();
            &self.cells.unescaped[range.start - offset..range.end - offset]
        });
        match text.strip_prefix(NUMBER_CELL) {
            Some(number) if self.shape.is_sheet => (number, true),
            _ => (text.trim(), false),
        }
    }

    /// Whether it is empty, or only a ruled line or a code fence.
    #[inline]
    fn is_blank(&self) -> bool {
        let ruled = |cell: &str| cell.chars().all(|c| "-=:+|_`─ ".contains(c));
        let first_byte = self
            .cells
            .ranges
            .first()
            .and_then(|cell| self.block.as_bytes().get(cell.clone())?.first());
        !first_byte.is_some_and(u8::is_ascii_alphanumeric)
            && self.cells().all(ruled)
            && (self.cells().all(str::is_empty) || self.cells().any(|cell| cell.len() >= 3))
    }

    /// Refuses a row whose cells may have slipped into the wrong columns.
    #[inline]
    pub(crate) fn checked(&self) -> Result<&Self, Error> {
        let width = self.shape.columns.len();
        if self.len() != width && self.has_slipped() {
            return Err(Error::at(
                self.line,
                None,
                Problem::UnevenRow(self.len(), width),
            ));
        }
        Ok(self)
    }

    fn has_slipped(&self) -> bool {
        let Some(delimiter) = self.shape.splitter.delimiter() else {
            return self.len() > 1 && !self.is_totals();
        };
        // An unquoted `1,234` pushes an empty last cell out of the table, and nothing else shows it.
        let has_split_number = || {
            let is_digit = |c: char| c.is_ascii_digit();
            let is_whole = |cell: &str| {
                cell.ends_with(is_digit)
                    && cell
                        .trim_start_matches(|c| !is_digit(c))
                        .chars()
                        .all(is_digit)
            };
            self.cells()
                .zip(self.cells().skip(1))
                .any(|(a, b)| is_whole(a) && b.starts_with(is_digit))
        };
        self.cells()
            .skip(self.shape.columns.len())
            .any(|cell| !cell.is_empty())
            || (delimiter == b',' && self.len() > self.shape.usual_cells && has_split_number())
    }
}

impl std::fmt::Debug for Row {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "line {}: ", self.line)?;
        f.debug_list().entries(self.cells()).finish()
    }
}

#[inline]
pub fn is_missing(text: &str) -> bool {
    matches!(
        text,
        "" | "-" | "NaN" | "nan" | "NaT" | "NA" | "<NA>" | "NULL" | "null" | "None" | "\\N"
    )
}

/// Reads the rows of a block, one after another into the same [`Row`].
pub struct Cursor {
    row: Row,
    /// The bytes of the row last read.
    pub span: Range<usize>,
    next_line: u64,
}

impl Cursor {
    pub fn new(block: Arc<String>, first_line: u64, shape: Arc<Shape>) -> Self {
        let row = Row {
            block,
            shape,
            cells: Cells::default(),
            line: first_line,
        };
        Self {
            row,
            span: 0..0,
            next_line: first_line,
        }
    }

    /// The next row that is not blank. There is none after an error.
    #[inline]
    pub fn next(&mut self) -> Result<Option<&Row>, Error> {
        let row = &mut self.row;
        while self.span.end < row.block.len() {
            let start = self.span.end;
            row.line = self.next_line;
            row.cells.ranges.clear();
            row.cells.unescaped.clear();
            self.span.end = row.block.len();
            let (end, lines) = match &row.shape.splitter {
                Splitter::Delimited(delimiter) => {
                    delimited::split(&row.block, start, *delimiter, &mut row.cells)
                        .ok_or_else(|| Error::at(row.line, None, Problem::UnclosedQuote))?
                }
                Splitter::Aligned(aligned) => {
                    let line = row.block[start..]
                        .split_inclusive('\n')
                        .next()
                        .unwrap_or_default();
                    for cell in aligned.split(line) {
                        row.cells.push(start + cell.start..start + cell.end);
                    }
                    (start + line.len(), 1)
                }
            };
            self.span = start..end;
            self.next_line += lines;
            if !row.is_blank() {
                return Ok(Some(row));
            }
        }
        Ok(None)
    }
}
