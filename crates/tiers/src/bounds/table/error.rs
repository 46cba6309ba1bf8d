//! Why a table of evidence is refused.

use chalker_table::{Column, Setting};

use crate::TierNameError;

/// Why a table of evidence cannot be read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum EvidenceError {
    /// The table, a row or a cell is unreadable.
    #[error(transparent)]
    Table(#[from] chalker_table::Error),
    /// The column of this usual name, such as `period`, is missing, or several columns fit.
    #[error("cannot find the {0}: {1}")]
    Column(&'static str, chalker_table::Error),
    /// None of these columns is known to hold tiers, spend or window totals.
    #[error("cannot tell which columns hold the `tier`, `spend` or `window_total`, among {0}")]
    NoFacts(String),
    /// The first column holds years, and the second the weeks or days within them.
    #[error("the years in {0} stand apart from the periods in {1}; write dates such as 2025-03-01")]
    YearApart(Column, Column),
    /// The cell on this line and in this column makes no sense there.
    #[error("line {0}, column {1}: {2}")]
    Cell(u64, Column, CellProblem),
    /// No row names a period.
    #[error("the table has no rows of evidence")]
    Empty,
    /// The lowest period number is this one, and looks like a date.
    #[error(
        "periods are numbered from 1, but the lowest here is {0}; write dates such as 2025-03 or 2025-03-01, or add a row for period 1"
    )]
    FarFromOne(i64),
}

/// What is wrong with a cell of evidence.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CellProblem {
    /// The row has no period.
    #[error("the period is missing")]
    NoPeriod,
    /// The text stands among period numbers, and is none.
    #[error(
        "`{0}` is not a period; write whole numbers from 1, or dates such as 2025-03-01, but not both"
    )]
    PeriodNumber(String),
    /// The second text is no month of the year in the first.
    #[error("`{1}` is not a month of the year `{0}`; write one such as 3 or March, and 2025")]
    YearAndMonth(String, String),
    /// The text is no tier.
    #[error(transparent)]
    Tier(TierNameError),
    /// The text is neither an amount nor a range.
    #[error("`{0}` is neither an amount nor a range such as 10..50, 10.. or ..50")]
    Amount(String),
    /// The range starts above its end.
    #[error("the range `{0}` runs backwards")]
    Backwards(String),
    /// The amount is more than an [`Amount`](crate::Amount) holds.
    #[error("the amount is too large to count exactly")]
    TooLarge,
}

impl EvidenceError {
    /// The option of the table that may fix it.
    pub fn setting(&self) -> Option<Setting> {
        match self {
            Self::Table(error) => error.setting(),
            _ => None,
        }
    }

    /// Whether one row alone is at fault, so that the rest can be read without it.
    pub fn is_bad_row(&self) -> bool {
        match self {
            Self::Table(error) => error.is_bad_row(),
            _ => matches!(self, Self::Cell(..)),
        }
    }
}
