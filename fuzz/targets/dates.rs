//! A date that is read, reads back. The same text is then a date, a time and a zone in a table.
#![no_main]

use chalker_table::{Options, Table, is_date, parse_date};
use jiff::tz::{TimeZone, offset};

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Some(day) = parse_date(text) {
        assert!(is_date(text.trim()));
        assert_eq!(parse_date(&day.to_string()), Some(day));
    }
    // Finding a table takes far longer than reading a date.
    if text.matches('|').count() != 2 {
        return;
    }
    let file = format!("sep=|\ndate|time|zone\n{text}");
    let Ok(mut table) = Table::open(file.as_bytes(), &Options::default(), &["date", "time"]) else {
        return;
    };
    let [date, time, zone] = ["date", "time", "zone"].map(|name| table.column(name).ok());
    if let Some(Ok(dates)) = date.map(|date| table.dates(&date, Some(&TimeZone::fixed(offset(9)))))
    {
        let dates = dates.with_clock(time, zone);
        table.rows().flatten().for_each(|row| drop(dates.get(&row)));
    }
});
