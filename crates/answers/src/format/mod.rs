//! Tables, CSV and JSON lists that stream, and in which users' text stays text.

mod columns;
mod csv_rows;
mod streamed;
mod terminal;

pub use columns::{Align, Columns, write_columns};
pub use csv_rows::{CsvRows, csv_cell, spreadsheet_text, write_csv};
pub use streamed::{Rows, Streamed};
pub use terminal::terminal_text;

/// Where an answer's text goes.
pub type Out<'a> = dyn std::io::Write + 'a;
