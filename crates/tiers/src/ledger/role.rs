//! What a user can set in answer to an error or a note.

use std::fmt;

use chalker_table::Setting;

/// What a column of a ledger holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Role {
    /// [`LedgerOptions::customer_column`](crate::LedgerOptions::customer_column)
    Customer,
    /// [`LedgerOptions::date_column`](crate::LedgerOptions::date_column)
    Date,
    /// [`LedgerOptions::amount_column`](crate::LedgerOptions::amount_column)
    Amount,
    /// [`LedgerOptions::quantity_column`](crate::LedgerOptions::quantity_column)
    Quantity,
    /// [`LedgerOptions::refund_column`](crate::LedgerOptions::refund_column)
    Refund,
}

pub(super) const ROLES: [Role; 5] = [
    Role::Customer,
    Role::Date,
    Role::Amount,
    Role::Quantity,
    Role::Refund,
];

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
    /// One of [`LedgerOptions::table`](crate::LedgerOptions::table).
    Table(Setting),
    /// The choice of a column.
    Column(Role),
    /// [`LedgerOptions::filters`](crate::LedgerOptions::filters)
    Filter,
    /// [`LedgerOptions::negate`](crate::LedgerOptions::negate)
    Negate,
    /// [`LedgerOptions::skip_bad_rows`](crate::LedgerOptions::skip_bad_rows)
    SkipBadRows,
    /// The customer who is asked about.
    Customer,
    /// The dates that are asked about.
    Dates,
    /// [`LedgerOptions::export`](crate::LedgerOptions::export)
    Export,
    /// [`LedgerOptions::cents`](crate::LedgerOptions::cents)
    Cents,
}
