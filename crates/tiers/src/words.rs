//! Phrases that notes, conflicts and plans share.

use crate::{Amount, Calendar, Period, Unit, long_date};

/// `a`, `a and b`, or `a, b and c`.
pub(crate) fn listed(items: &[impl AsRef<str>]) -> String {
    let items: Vec<&str> = items.iter().map(AsRef::as_ref).collect();
    match items.split_last() {
        Some((last, rest)) if !rest.is_empty() => format!("{} and {last}", rest.join(", ")),
        _ => items.concat(),
    }
}

/// The user's text, on one line and short enough for a message.
pub(crate) fn excerpt(text: &str) -> String {
    const SHOWN_CHARS: usize = 60;
    let short = match text.char_indices().nth(SHOWN_CHARS) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    };
    short.replace('\n', "\\n")
}

/// `1 month` or `1,200 months`.
pub(crate) fn counted(count: usize, noun: &str) -> String {
    let plural = if count == 1 { "" } else { "s" };
    let count = Unit::ONE.grouped(Amount::from_units(count as i64));
    format!("{count} {noun}{plural}")
}

/// Where some rows are: `line 5` for one, and `the first on line 5` for more.
pub(crate) fn first_line(rows: u64, line: u64) -> String {
    let first = if rows == 1 { "" } else { "the first on " };
    format!("{first}line {line}")
}

/// The periods from `first` to `last`: `in March 2025`, or `over March 2025 to May 2025`.
pub(crate) fn during(calendar: Calendar, first: Period, last: Period) -> String {
    let name = |period| match calendar {
        Calendar::Months => calendar.first_day(period).strftime("%B %Y").to_string(),
        _ => long_date(calendar.first_day(period)),
    };
    let join = if last.since(first) == 1 { "and" } else { "to" };
    match (calendar, first == last) {
        (Calendar::Days, true) => format!("on {}", name(first)),
        (Calendar::Weeks(_), true) => format!("in the week of {}", name(first)),
        (Calendar::Months, true) => format!("in {}", name(first)),
        (Calendar::Weeks(_), false) => {
            format!("over the weeks of {} {join} {}", name(first), name(last))
        }
        (_, false) => format!("over {} {join} {}", name(first), name(last)),
    }
}

/// The warning for a [`chalker_table::Table::scale_title`].
pub(crate) fn unapplied_scale(title: &str) -> String {
    format!(
        "the title `{}` is not applied; a unit counts only in a column's heading, as in \
         `Amount (thousands)` or `금액(천원)`",
        excerpt(title)
    )
}
