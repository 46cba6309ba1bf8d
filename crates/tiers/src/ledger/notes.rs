//! What a user should know about how a ledger was read.

use chalker_table::{Column, Table};

use super::book::Ledger;
use super::columns::Columns;
use super::coverage::Count;
use super::customer_id;
use super::note::Note;
use super::note::NoteKind::{self, *};
use super::options::LedgerOptions;
use super::tally::{Fate, MAX_VALUES, Tally, Values};
use crate::chooser::{ColumnChoice, describe};
use crate::words::{counted, unapplied_scale};
use crate::{Program, long_date};

fn rows(count: u64) -> String {
    counted(count as usize, "row")
}

pub fn on_layout(table: &Table, columns: &Columns, options: &LedgerOptions) -> Vec<Note> {
    let mut amount = columns.amount.to_string();
    amount.extend((columns.quantity.as_ref()).map(|quantity| format!(" × {quantity}")));
    amount.extend((columns.refund.as_ref()).map(|refund| format!(" less {refund}")));
    let read = [
        ("customer", columns.customer.as_ref().map(Column::to_string)),
        ("date", Some(columns.date.column().to_string())),
        ("amount", Some(amount)),
    ];
    let mut notes = vec![Note::new(NoteKind::Columns, 0, describe(table, read))];

    match &columns.customer {
        _ if options.customer_column != ColumnChoice::Usual => {}
        None if table.columns().len() > 2 => {
            let text = "no column looks like a customer, so all rows are one member's";
            notes.push(Note::new(OneMember, 0, text));
        }
        Some(column) if !table.has_header() || column.is_called("name") => {
            let text =
                format!("column {column} is taken for the customer, and may hold something else");
            notes.push(Note::new(GuessedCustomer, 0, text));
        }
        _ => {}
    }
    if let Some(order) = &columns.repeating_orders {
        let amount = columns.amount.column();
        let text = format!(
            "rows with the same {order} repeat their {amount}, which counts once for each row"
        );
        notes.push(Note::new(RepeatedTotals, 0, text));
    }
    if let titles @ 1.. = table.title_rows() as u64 {
        let text = format!("skipped {} above the table", rows(titles));
        notes.push(Note::new(TitleRows, titles, text));
    }
    let scale = table.scale_title().map(unapplied_scale);
    notes.extend(scale.map(|text| Note::new(ScaleInTitle, 0, text)));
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
                BadRows => format!("first, {}", tally.first_error),
                _ => count.place(),
            };
            let text = format!("{verb} {} {which} ({detail})", rows(count.rows));
            notes.push(Note::new(kind, count.rows, text));
        }
    };
    let until = options.until.map(long_date).unwrap_or_default();
    let after = format!("dated after {until}");
    for (kind, fate, which) in [
        (Filtered, Fate::Filtered, "that a filter rules out"),
        (NoCustomer, Fate::NoCustomer, "with no customer"),
        (NoAmount, Fate::NoAmount, "with no amount"),
        (Totals, Fate::Totals, "of totals"),
        (RepeatedHeader, Fate::Header, "repeating the header"),
        (Earlier, Fate::Earlier, "dated before the program starts"),
        (Later, Fate::Later, &after),
        (BadRows, Fate::Bad, "that cannot be read"),
    ] {
        count(kind, tally.of(fate), "skipped", which);
    }
    let to_unit = format!("to the program's unit of {}", program.unit());
    count(Rounded, tally.rounded, "rounded", &to_unit);

    if !columns.filters.is_empty() && tally.of(Fate::Filtered).rows == 0 {
        // A mistyped `Status!=Faild` would otherwise pass in silence.
        let text = "no filter rules out any row";
        notes.push(Note::new(Filtered, 0, text));
    }
    let statuses = columns.statuses.iter().zip(&tally.statuses);
    for (column, Values(values)) in statuses.filter(|(_, values)| !values.0.is_empty()) {
        let mut values: Vec<_> = values.iter().map(|(value, _)| value.as_str()).collect();
        values.extend((values.len() == MAX_VALUES).then_some("…"));
        let values = values.join(", ").replace('\n', " ");
        let text = format!("rows count whatever their {column} ({values})");
        notes.push(Note::new(UnfilteredStatus, 0, text));
    }
    let (purchases, negative) = (tally.of(Fate::Counted).rows, tally.negative.rows);
    if purchases == 0 {
        notes.push(Note::new(Empty, 0, "no row counts as a purchase"));
    } else if 2 * negative > purchases {
        let text = format!(
            "most amounts are negative ({}), and count as refunds",
            rows(negative)
        );
        notes.push(Note::new(MostlyNegative, negative, text));
    }
    notes
}

pub fn on_ids(ledger: &Ledger) -> Option<Note> {
    let is_rounded = |id: &&str| customer_id::is_rounded(id);
    let examples = ledger.share_out(|share| share.map(|one| one.id).filter(is_rounded).min());
    let example = examples.into_iter().flatten().min()?;
    let text = customer_id::rounding_warning(example);
    Some(Note::new(RoundedIds, 0, text))
}
