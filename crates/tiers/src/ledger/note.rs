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
    /// The file was read as a known [export](crate::Export).
    Export,
    /// Rows were left out as the export's description says: unpaid, cancelled or an order again.
    Excluded,
    /// Rows named the customer of those below them.
    GroupHeadings,
    /// Dated rows were taken for totals by one word, and don't add up.
    LikelyTotals,
    /// Rows above the header look like purchases.
    EarlierTable,
    /// A quoted cell holds what look like rows.
    SwallowedRows,
    /// Rows had a spreadsheet's error, such as `#REF!`, for their customer.
    BrokenCustomer,
    /// Rows with no customer have one in another column.
    Guests,
    /// A column may mark money out and money in.
    UnreadMarks,
    /// A column of refunds, disputes or discounts is not subtracted.
    UnreadRefund,
    /// Another column may be what was paid.
    UnreadAmount,
    /// A column may name customers, and the ledger was read as one member's.
    UnreadCustomer,
    /// The amounts may count cents.
    WholeAmounts,
    /// Money that came into an account counts as refunds.
    MoneyIn,
    /// A column of time zones names one that is not known.
    UnknownZone,
    /// Rows begin as a purchase does, and end before its amount.
    ShortRows,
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
        !matches!(
            self.kind,
            Columns
                | OneMember
                | TitleRows
                | Filtered
                | NoCustomer
                | NoAmount
                | Earlier
                | Later
                | Totals
                | RepeatedHeader
                | Rounded
                | Export
                | Excluded
                | GroupHeadings
        )
    }

    /// What a user can set in answer.
    pub fn setting(&self) -> Option<LedgerSetting> {
        use NoteKind::*;
        Some(match self.kind {
            OneMember | GuessedCustomer | UnreadCustomer | Guests => {
                LedgerSetting::Column(Role::Customer)
            }
            RepeatedTotals | UnreadAmount => LedgerSetting::Column(Role::Amount),
            UnreadRefund => LedgerSetting::Column(Role::Refund),
            UnfilteredStatus | UnreadMarks | MoneyIn | LikelyTotals => LedgerSetting::Filter,
            MostlyNegative => LedgerSetting::Negate,
            StrayDates | Stale => LedgerSetting::Dates,
            Export => LedgerSetting::Export,
            WholeAmounts => LedgerSetting::Cents,
            _ => return None,
        })
    }
}

impl fmt::Display for Note {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)
    }
}
