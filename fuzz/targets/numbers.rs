//! A number that is read, reads back. The same text is then an amount and a filter.
#![no_main]

use chalker_table::{DecimalMark, Number};
use chalker_tiers::{Filter, Unit};

libfuzzer_sys::fuzz_target!(|text: &str| {
    for mark in [DecimalMark::Point, DecimalMark::Comma] {
        if let Some(number) = Number::parse(text, mark) {
            let again = Number::parse(&number.to_string(), DecimalMark::Point).unwrap();
            assert!(again == number && number.cmp(&number.normalized()).is_eq());
        }
    }
    drop(Unit::ONE.parse(text));
    drop(text.parse::<Filter>());
});
