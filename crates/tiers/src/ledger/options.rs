//! What a user can say about a ledger.

use std::str::FromStr;

use chalker_table::Options;
use jiff::civil::Date;

use super::customer_id;
use super::error::LedgerError;
use crate::ColumnChoice;

/// How to read a ledger. The default works everything out from the file.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct LedgerOptions {
    /// How the table is written.
    pub table: Options,
    /// Who bought. With no such column the ledger is one member's.
    pub customer_column: ColumnChoice,
    /// When.
    pub date_column: ColumnChoice,
    /// For how much.
    pub amount_column: ColumnChoice,
    /// What to multiply the amount by. One is sought only when the amount is a unit price.
    pub quantity_column: ColumnChoice,
    /// What to subtract from the amount, whatever its sign.
    pub refund_column: ColumnChoice,
    /// A row counts if it passes all of these.
    pub filters: Vec<Filter>,
    /// Whether purchases are written as negative amounts, as on many bank statements.
    pub negate: bool,
    /// Whether to count and skip unreadable rows, which otherwise are errors.
    pub skip_bad_rows: bool,
    /// Rows dated after this day are left out.
    pub until: Option<Date>,
}

/// A test on one column, written `COLUMN=A,B` or `COLUMN!=A,B`. Values compare in any letter case.
///
/// ```
/// let paid: chalker_tiers::Filter = "Financial Status=paid,partially_refunded".parse()?;
/// # Ok::<(), chalker_tiers::LedgerError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Filter {
    pub(super) column: String,
    values: Vec<String>,
    keeps_matches: bool,
}

impl Filter {
    pub(super) fn keeps(&self, cell: &str) -> bool {
        let cell = customer_id::canonical(cell);
        let is_same = |value: &String| match cell.is_ascii() {
            true => cell.eq_ignore_ascii_case(value),
            false => cell.to_lowercase() == *value,
        };
        self.values.iter().any(is_same) == self.keeps_matches
    }
}

impl FromStr for Filter {
    type Err = LedgerError;

    fn from_str(text: &str) -> Result<Self, LedgerError> {
        let parts = text
            .split_once('=')
            .filter(|(column, _)| !matches!(column.trim(), "" | "!"));
        let (column, values) = parts.ok_or_else(|| LedgerError::NotAFilter(text.to_owned()))?;
        let values = values.strip_prefix('=').unwrap_or(values);
        // The whole is a value too, for a cell such as `Korea, Republic of`.
        let values = values.split(',').chain([values]);
        Ok(Self {
            column: column.trim_end_matches('!').trim().to_owned(),
            values: values
                .map(|value| customer_id::canonical(value.trim()).to_lowercase())
                .collect(),
            keeps_matches: !column.ends_with('!'),
        })
    }
}
