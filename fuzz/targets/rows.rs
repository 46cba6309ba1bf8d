//! Any bytes as a ledger: finding the table, splitting its rows, and adding them up.
#![no_main]

use std::sync::LazyLock;

use chalker_table::Table;
use chalker_tiers::{Ledger, LedgerOptions, Program};

static PROGRAM: LazyLock<Program> = LazyLock::new(|| Program::built_in("maplestory-kr").unwrap());

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    let table = Table::open(file, &Default::default(), &["date", "amount"]);
    let rows = table.into_iter().flat_map(Table::rows).flatten();
    assert!(rows.map(|row| row.line()).is_sorted());
    // Looking for a ledger's headings takes far longer than splitting a few rows.
    if !file.len().is_multiple_of(4) {
        return;
    }
    let mut options = LedgerOptions::default();
    options.skip_bad_rows = true;
    match Ledger::read(file, &PROGRAM, &options) {
        Ok(ledger) => assert!(!ledger.notes().is_empty()),
        Err(error) => assert!(!error.to_string().is_empty()),
    }
});
