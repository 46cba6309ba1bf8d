//! Reads a table as people save it: CSV with any separator, space-aligned text or a workbook,
//! with title rows, blank rows, and dates and numbers in their usual spellings.
//!
//! ```
//! use chalker_table::{Options, Table};
//!
//! let file = "Purchases\n\nDATE;Total (€)\n13.03.2025;1.234,50\n01.04.2025;(40,00)\n";
//! let mut table = Table::open(file.as_bytes(), &Options::default(), &["date", "amount", "total"])?;
//! let date = table.require(&["date"])?;
//! let amount = table.require(&["amount", "total"])?;
//! let dates = table.dates(&date, None)?;
//! let amounts = table.numbers(&amount, 2)?;
//!
//! let mut seen = Vec::new();
//! for row in table.rows() {
//!     let row = row?;
//!     if let (Some(date), Some(amount)) = (dates.get(&row)?, amounts.get(&row)?) {
//!         seen.push(format!("line {}: {amount} on {date}", row.line()));
//!     }
//! }
//! assert_eq!(seen, ["line 4: 1234.50 on 2025-03-13", "line 5: -40.00 on 2025-04-01"]);
//! # Ok::<(), chalker_table::Error>(())
//! ```
//!
//! The decimal mark and the order of day and month are decided for each column from its cells.
//! Nothing ambiguous is guessed: the [`Error`] says which [`Setting`] settles it.
//! [`Table::scan`] reads a large table in constant memory, and with the default feature `threads`
//! on all cores.

mod aligned;
mod blocks;
mod column;
mod date;
mod date_column;
mod delimited;
mod error;
mod format;
mod layout;
mod number;
mod number_column;
mod ods;
mod options;
mod row;
mod sheet;
mod table;
mod text;
mod vote;
mod workbook;
mod zone;

pub use column::{Column, name_key};
pub use date::{DateOrder, is_date, parse_date};
pub use date_column::DateColumn;
pub use error::{Error, Problem};
pub use number::{DecimalMark, Number, is_number};
pub use number_column::NumberColumn;
pub use options::{Options, Setting};
pub use row::Row;
pub use table::Table;
