//! The filled cells of a workbook's sheet, each with its type.

use std::ops::Range;

/// What a cell was stored as. A date is text, in ISO 8601.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Text,
    /// Its mark is a point, whatever its column's is.
    Number,
}

#[derive(Clone, Debug)]
pub struct Cell {
    pub line: u32,
    pub column: u16,
    pub kind: Kind,
    pub text: Range<u32>,
}

#[derive(Debug, Default)]
pub struct Sheet {
    /// Row by row, from the left.
    pub cells: Vec<Cell>,
    pub text: String,
}

impl Sheet {
    /// The cell in a column, among those of one `row`.
    pub fn get(&self, row: Range<usize>, column: usize) -> Option<(&str, Kind)> {
        let row = &self.cells[row];
        let place = row.binary_search_by_key(&column, |cell| cell.column.into());
        let Cell { text, kind, .. } = &row[place.ok()?];
        Some((&self.text[text.start as usize..text.end as usize], *kind))
    }
}
