//! What a user can say about a ledger.

use std::fmt;
use std::str::FromStr;

use chalker_table::{Options, Setting};
use jiff::civil::Date;

use super::{LedgerError, customer_id};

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

/// Which column has some [`Role`].
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum ColumnChoice {
    /// The one with a usual name.
    #[default]
    Usual,
    /// None, even if one has a usual name.
    Absent,
    /// The one with this name, or at this position from 1.
    Named(String),
}

impl ColumnChoice {
    pub(crate) fn name(&self) -> Option<&str> {
        match self {
            Self::Named(name) => Some(name),
            _ => None,
        }
    }
}

/// What a column of a ledger holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Role {
    /// [`LedgerOptions::customer_column`]
    Customer,
    /// [`LedgerOptions::date_column`]
    Date,
    /// [`LedgerOptions::amount_column`]
    Amount,
    /// [`LedgerOptions::quantity_column`]
    Quantity,
    /// [`LedgerOptions::refund_column`]
    Refund,
}

impl fmt::Display for Role {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Customer => "customer",
            Self::Date => "date",
            Self::Amount => "amount",
            Self::Quantity => "quantity",
            Self::Refund => "refund",
        })
    }
}

/// What a user can set in answer to an error or a note.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum LedgerSetting {
    /// One of [`LedgerOptions::table`].
    Table(Setting),
    /// The choice of a column.
    Column(Role),
    /// [`LedgerOptions::filters`]
    Filter,
    /// [`LedgerOptions::negate`]
    Negate,
    /// [`LedgerOptions::skip_bad_rows`]
    SkipBadRows,
    /// The customer who is asked about.
    Customer,
    /// The dates that are asked about.
    Dates,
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
