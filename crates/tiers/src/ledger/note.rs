//! Remarks on a ledger.

use std::fmt;

use super::role::{LedgerSetting, Role};

/// A remark on a ledger. It displays as a sentence for its user.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Note {
    kind: NoteKind,
    rows: u64,
    text: String,
}

/// What a [`Note`] is about.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum NoteKind {
    /// Which sheet and columns were read.
    Columns,
    /// No column was found for the customer, so the ledger is one member's.
    OneMember,
    /// The customer's column is a guess, and may hold names of goods or shops.
    GuessedCustomer,
    /// Customer ids are in scientific notation, so several customers may share one.
    RoundedIds,
    /// The amount seems to be an order's total, repeated on each of its items.
    RepeatedTotals,
    /// Rows above the header were passed over.
    TitleRows,
    /// A title says that numbers count cents or thousands, which was not applied.
    ScaleInTitle,
    /// Rows failed a filter, or there are filters and none did.
    Filtered,
    /// Rows had no customer.
    NoCustomer,
    /// Rows had no amount.
    NoAmount,
    /// Rows were dated after [`LedgerOptions::until`](crate::LedgerOptions::until).
    Later,
    /// Rows held totals.
    Totals,
    /// Rows repeated the header.
    RepeatedHeader,
    /// Rows were unreadable.
    BadRows,
    /// Amounts were rounded to the program's unit.
    Rounded,
    /// A status column has no filter.
    UnfilteredStatus,
    /// Most amounts are negative.
    MostlyNegative,
    /// Rows are dated far from the rest.
    StrayDates,
    /// No row counts.
    Empty,
    /// The ledger ends a whole window before the day that is asked about.
    Stale,
    /// Rows were dated before the program [starts](crate::Terms::starts).
    Earlier,
}

impl Note {
    pub(super) fn new(kind: NoteKind, rows: u64, text: impl Into<String>) -> Self {
        let text = text.into();
        Self { kind, rows, text }
    }

    /// What it is about.
    pub fn kind(&self) -> NoteKind {
        self.kind
    }

    /// How many rows it counts, or 0.
    pub fn rows(&self) -> u64 {
        self.rows
    }

    /// Whether the answers may not be what the user wants.
    pub fn is_warning(&self) -> bool {
        use NoteKind::*;
        matches!(
            self.kind,
            GuessedCustomer
                | RoundedIds
                | ScaleInTitle
                | RepeatedTotals
                | BadRows
                | UnfilteredStatus
                | MostlyNegative
                | StrayDates
                | Empty
                | Stale
        )
    }

    /// What a user can set in answer.
    pub fn setting(&self) -> Option<LedgerSetting> {
        match self.kind {
            NoteKind::OneMember | NoteKind::GuessedCustomer => {
                Some(LedgerSetting::Column(Role::Customer))
            }
            NoteKind::RepeatedTotals => Some(LedgerSetting::Column(Role::Amount)),
            NoteKind::UnfilteredStatus => Some(LedgerSetting::Filter),
            NoteKind::MostlyNegative => Some(LedgerSetting::Negate),
            NoteKind::StrayDates | NoteKind::Stale => Some(LedgerSetting::Dates),
            _ => None,
        }
    }
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}
