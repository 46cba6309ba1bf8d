//! Any text as a tier history: typed, as a table of evidence, and in Baekjoon's format.
#![no_main]

use std::sync::LazyLock;

use chalker_tiers::{BaekjoonInput, Evidence, EvidenceTable, Prior, Program, bounds};

/// Longer ones are within the limits, and only slow the search.
const MOST_PERIODS: usize = 200;

static PROGRAM: LazyLock<Program> = LazyLock::new(|| Program::built_in("baekjoon").unwrap());

libfuzzer_sys::fuzz_target!(|text: &str| {
    let table = EvidenceTable::read(text.as_bytes(), &PROGRAM, &Default::default());
    let members = table.into_iter().flat_map(|table| table.members);
    for evidence in members.chain(Evidence::from_history(&PROGRAM, text)) {
        if evidence.periods() <= MOST_PERIODS {
            drop(bounds(&PROGRAM, &evidence, Prior::Zero));
        }
    }
    if let Ok(input) = BaekjoonInput::parse(text) {
        drop(input.greatest_total());
    }
});
