//! The tiers views.

use super::driver::{Browser, ENTER, PHONE, on_both_screens};
use crate::server::example;

#[test]
#[ignore = "needs a browser"]
fn an_uploaded_ledger_outlasts_an_error_and_gives_a_plot_and_a_plan() {
    on_both_screens(|browser| {
        browser.open("/tiers");
        browser.look("tiers");
        browser.fill("#file", example("orders.csv").to_str().unwrap());
        browser.fill("#on", "2025-03-32");
        browser.click("#answer-it");
        browser.sees("#on-error", "write a date");
        browser.sees("#on", "2025-03-32");
        assert!(browser.shows("#on-error"));
        browser.look("tiers-error");

        browser.fill("#on", &format!("2025-03-31{ENTER}"));
        browser.sees("#customers", "2 customers");
        browser.look("customers");
        browser.click("#list [value='ana@example.com']");
        browser.sees("#status", "Gold, with a window total of 271.25");
        browser.sees(".key .drop", "1 Apr 2025");
        browser.sees("#plan td.figure", "63.25");
        browser.look("status");
        browser.run(
            "document.querySelector(arguments[0]).scrollIntoView()",
            "#plan",
        );
        browser.look("plan");
    });
}

#[test]
#[ignore = "needs a browser"]
fn a_history_shows_its_conflict_and_then_its_ranges() {
    on_both_screens(|browser| {
        browser.open("/tiers");
        browser.click("#program [value=baekjoon]");
        browser.click("[name=ask][value=history]");
        browser.fill("#history", "SBBSGGPG");
        browser.click("#answer-it");
        browser.sees("#bounds", "Silver in month 1 needs at least 30");
        browser.look("conflict");
        browser.click("#bounds button");
        browser.sees("#bounds h1", "Total spend");
        browser.look("ranges");
    });
}

#[test]
#[ignore = "needs a browser"]
fn an_oversized_file_is_refused_as_it_is_chosen() {
    let file = tempfile::NamedTempFile::new().unwrap();
    file.as_file().set_len((64 << 20) + 1).unwrap();
    let browser = Browser::start(PHONE);
    browser.open("/tiers");
    browser.fill("#file", file.path().to_str().unwrap());
    browser.sees("#file-error", "up to 64 MiB");
}

#[test]
#[ignore = "needs a browser"]
fn edited_rules_outlast_a_look_at_another_program() {
    let browser = Browser::start(PHONE);
    browser.open("/tiers");
    browser.click("#question > details summary");
    browser.fill("#rules", "window = three");
    browser.click("#answer-it");
    browser.sees("#rules-error", "line 1");
    browser.look("program-error");
    browser.click("#program [value=maplestory-kr]");
    browser.sees("#rules", "Diamond");
    browser.click("#program [value=own]");
    browser.sees("#rules", "window = three");
}
