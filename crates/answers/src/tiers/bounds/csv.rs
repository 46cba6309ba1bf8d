//! Bounds and conflicts as CSV.

use std::io;

use chalker_tiers::{Amount, Bounds, Conflict};

use super::subject::Subject;
use crate::format::{CsvRows, Out, spreadsheet_text, write_csv};

const BOUNDS_HEADER: [&str; 3] = ["period", "min", "max"];
const CONFLICT_HEADER: [&str; 3] = ["period", "fact", "reason"];
const CUSTOMERS_HEADER: [&str; 8] = [
    "customer",
    "period",
    "min",
    "max",
    "total_min",
    "total_max",
    "fact",
    "reason",
];

fn money(subject: Subject, amount: Option<Amount>) -> String {
    amount.map_or(String::new(), |amount| subject.program.unit().plain(amount))
}

fn bounds_rows(subject: Subject, bounds: &Bounds) -> impl Iterator<Item = [String; 3]> {
    (bounds.periods.iter().enumerate()).map(move |(period, range)| {
        let [min, max] = [Some(range.min), range.max].map(|end| money(subject, end));
        [subject.label(period).to_string(), min, max]
    })
}

fn conflict_rows(subject: Subject, conflict: &Conflict) -> impl Iterator<Item = [String; 3]> {
    conflict.facts().iter().map(move |(period, fact)| {
        let reason = spreadsheet_text(conflict.reason()).into_owned();
        [
            subject.label(*period).to_string(),
            subject.name_of(fact),
            reason,
        ]
    })
}

pub fn write_bounds(out: &mut Out, subject: Subject, bounds: &Bounds) -> io::Result<()> {
    write_csv(out, &BOUNDS_HEADER, bounds_rows(subject, bounds))
}

pub fn write_conflict(out: &mut Out, subject: Subject, conflict: &Conflict) -> io::Result<()> {
    write_csv(out, &CONFLICT_HEADER, conflict_rows(subject, conflict))
}

/// One table for all: a row for each period of a possible history, and each fact of a conflict.
pub fn write_customers<'a>(
    out: &mut Out,
    answers: impl Iterator<Item = (Subject<'a>, Result<Bounds, Conflict>)>,
) -> io::Result<()> {
    let mut csv = CsvRows::new(out, &CUSTOMERS_HEADER)?;
    for (subject, answer) in answers {
        let customer = &*spreadsheet_text(subject.evidence.customer().unwrap_or_default());
        match answer {
            Ok(bounds) => {
                let total = [Some(bounds.total.min), bounds.total.max];
                let [least, most] = total.map(|end| money(subject, end));
                for [period, min, max] in bounds_rows(subject, &bounds) {
                    csv.row([customer, &period, &min, &max, &least, &most, "", ""])?;
                }
            }
            Err(conflict) => {
                for [period, fact, reason] in conflict_rows(subject, &conflict) {
                    csv.row([customer, &period, "", "", "", "", &fact, &reason])?;
                }
            }
        }
    }
    csv.finish()
}
