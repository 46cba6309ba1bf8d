//! What a user should know about how a ledger was read.

use std::fmt;

use chalker_table::Table;
use jiff::civil::Date;

use super::columns::Columns;
use super::tally::{Count, Fate, MAX_VALUES, Tally, Values};
use super::{ColumnChoice, Ledger, LedgerOptions, LedgerSetting, Role, customer_id};
use crate::words::{counted, first_line, unapplied_scale};
use crate::{Program, long_date};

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
    /// Rows were dated after [`LedgerOptions::until`].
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
}

impl Note {
    fn new(kind: NoteKind, rows: u64, text: impl Into<String>) -> Self {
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

fn rows(count: u64) -> String {
    counted(count as usize, "row")
}

fn place(count: Count) -> String {
    first_line(count.rows, count.first_line)
}

pub fn on_layout(table: &Table, columns: &Columns, options: &LedgerOptions) -> Vec<Note> {
    let mut text = String::from("reading ");
    text.extend(table.sheet().map(|sheet| format!("sheet `{sheet}`: ")));
    let from = if table.has_header() {
        "from"
    } else {
        "from column"
    };
    text.extend(
        columns
            .customer
            .as_ref()
            .map(|column| format!("customer {from} {column}, ")),
    );
    text += &format!(
        "date {from} {}, amount {from} {}",
        columns.date.column(),
        columns.amount
    );
    text.extend(
        columns
            .quantity
            .as_ref()
            .map(|quantity| format!(" × {quantity}")),
    );
    text.extend(
        columns
            .refund
            .as_ref()
            .map(|refund| format!(" less {refund}")),
    );
    let mut notes = vec![Note::new(NoteKind::Columns, 0, text)];

    match &columns.customer {
        _ if options.customer_column != ColumnChoice::Usual => {}
        None if table.columns().len() > 2 => {
            notes.push(Note::new(
                NoteKind::OneMember,
                0,
                "no column looks like a customer, so all rows are one member's",
            ));
        }
        Some(column) if !table.has_header() || column.is_called("name") => {
            let text =
                format!("column {column} is taken for the customer, and may hold something else");
            notes.push(Note::new(NoteKind::GuessedCustomer, 0, text));
        }
        _ => {}
    }
    if let Some(order) = &columns.repeating_orders {
        let amount = columns.amount.column();
        let text = format!(
            "rows with the same {order} repeat their {amount}, which counts once for each row"
        );
        notes.push(Note::new(NoteKind::RepeatedTotals, 0, text));
    }
    if let titles @ 1.. = table.title_rows() as u64 {
        notes.push(Note::new(
            NoteKind::TitleRows,
            titles,
            format!("skipped {} above the table", rows(titles)),
        ));
    }
    let scale = table.scale_title().map(unapplied_scale);
    notes.extend(scale.map(|text| Note::new(NoteKind::ScaleInTitle, 0, text)));
    notes
}

pub fn on_rows(
    tally: &Tally,
    columns: &Columns,
    program: &Program,
    options: &LedgerOptions,
) -> Vec<Note> {
    let mut notes = Vec::new();
    let mut count = |kind: NoteKind, count: Count, verb: &str, which: &str| {
        if count.rows > 0 {
            let detail = match kind {
                NoteKind::BadRows => format!("first, {}", tally.first_error),
                _ => place(count),
            };
            notes.push(Note::new(
                kind,
                count.rows,
                format!("{verb} {} {which} ({detail})", rows(count.rows)),
            ));
        }
    };
    let after = format!(
        "dated after {}",
        options.until.map(long_date).unwrap_or_default()
    );
    for (kind, fate, which) in [
        (
            NoteKind::Filtered,
            Fate::Filtered,
            "that a filter rules out",
        ),
        (NoteKind::NoCustomer, Fate::NoCustomer, "with no customer"),
        (NoteKind::NoAmount, Fate::NoAmount, "with no amount"),
        (NoteKind::Totals, Fate::Totals, "of totals"),
        (
            NoteKind::RepeatedHeader,
            Fate::Header,
            "repeating the header",
        ),
        (NoteKind::Later, Fate::Later, &after),
        (NoteKind::BadRows, Fate::Bad, "that cannot be read"),
    ] {
        count(kind, tally.of(fate), "skipped", which);
    }
    count(
        NoteKind::Rounded,
        tally.rounded,
        "rounded",
        &format!("to the program's unit of {}", program.unit()),
    );

    if !columns.filters.is_empty() && tally.of(Fate::Filtered).rows == 0 {
        // A mistyped `Status!=Faild` would otherwise pass in silence.
        notes.push(Note::new(
            NoteKind::Filtered,
            0,
            "no filter rules out any row",
        ));
    }
    for (column, Values(values)) in columns
        .statuses
        .iter()
        .zip(&tally.statuses)
        .filter(|(_, values)| !values.0.is_empty())
    {
        let more = if values.len() == MAX_VALUES {
            ", …"
        } else {
            ""
        };
        let values: Vec<_> = values
            .iter()
            .map(|(value, _)| value.replace('\n', " "))
            .collect();
        let text = format!(
            "rows count whatever their {column} ({}{more})",
            values.join(", ")
        );
        notes.push(Note::new(NoteKind::UnfilteredStatus, 0, text));
    }
    let (purchases, negative) = (tally.of(Fate::Counted).rows, tally.negative.rows);
    if purchases == 0 {
        notes.push(Note::new(NoteKind::Empty, 0, "no row counts as a purchase"));
    } else if 2 * negative > purchases {
        let text = format!(
            "most amounts are negative ({}), and count as refunds",
            rows(negative)
        );
        notes.push(Note::new(NoteKind::MostlyNegative, negative, text));
    }
    notes
}

pub fn on_ids(ledger: &Ledger) -> Option<Note> {
    let is_rounded = |id: &&str| customer_id::is_rounded(id);
    let examples = ledger.share_out(|share| share.map(|one| one.id).filter(is_rounded).min());
    let example = examples.into_iter().flatten().min()?;
    let text = customer_id::rounding_warning(example);
    Some(Note::new(NoteKind::RoundedIds, 0, text))
}

pub fn on_strays(strays: Count, example: Date, first: Date, last: Date) -> Note {
    let text = format!(
        "{} dated far from the rest ({}: {example}); the ledger is taken to run from {first} to {last}",
        rows(strays.rows),
        place(strays),
    );
    Note::new(NoteKind::StrayDates, strays.rows, text)
}

pub fn on_staleness(last: Date, on: Date) -> Note {
    let text = format!(
        "the ledger ends on {}, a whole window or more before {}, so none of it counts any more",
        long_date(last),
        long_date(on)
    );
    Note::new(NoteKind::Stale, 0, text)
}
