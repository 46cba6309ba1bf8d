//! The page as people use it, on a phone and on a laptop. Run with `-- --ignored`.

mod driver;

use driver::{Browser, LAPTOP, PHONE};

use crate::server::example;

const ENTER: &str = "\u{e007}";
const TAB: &str = "\u{e004}";

/// Shares of the drawn board's radius.
const TREBLE: f64 = 0.5;
const SINGLE: f64 = 0.72;
const DOUBLE: f64 = 0.92;

fn on_both_screens(test: fn(&Browser)) {
    for screen in [PHONE, LAPTOP] {
        test(&Browser::start(screen));
    }
}

#[test]
#[ignore = "needs Chromium"]
fn a_leg_is_tapped_out_with_a_bust_an_undo_and_a_reload() {
    on_both_screens(|browser| {
        browser.open("/");
        browser.fill("#start", "121");
        browser.fill("#average", "80");
        browser.look("rules");
        browser.click("#play");
        browser.wait_for("body.ready #leg");
        browser.sees(".remaining", "121");
        browser.sees("#aim", "aim at");
        browser.look("leg");
        browser.click("#enlarge");
        assert!(browser.shows(".legend"));
        browser.look("map");
        browser.click("#enlarge");
        assert!(
            [".scores", "#route", ".board", ".controls"]
                .iter()
                .all(|part| browser.shows(part))
        );

        browser.tap(0.0, TREBLE);
        browser.tap(1.0, SINGLE);
        browser.sees(".remaining", "60");
        browser.tap(0.0, TREBLE);
        browser.sees(".last .bust", "bust");
        browser.sees(".remaining", "121");
        browser.sees("#outlook", "visits to finish");
        browser.look("bust");

        browser.click("#undo");
        browser.sees(".remaining", "60");
        browser.reload();
        browser.sees(".remaining", "60");
        browser.tap(0.0, SINGLE);
        browser.sees("#route .finish", "D20");
        browser.tap(0.0, DOUBLE);
        browser.sees(".game-shot", "4 darts, average 90.75");
        browser.look("game-shot");
    });
}

#[test]
#[ignore = "needs Chromium"]
fn two_players_enter_totals_and_an_impossible_one_is_kept_for_fixing() {
    on_both_screens(|browser| {
        browser.open("/");
        browser.click("[name=players][value='2']");
        browser.fill("#opponent-name", "Bo");
        browser.fill("#start", "161");
        browser.look("rules-for-two");
        browser.click("#play");
        browser.click("body.ready #switch");
        let key_in = |total: &str| {
            total
                .chars()
                .for_each(|digit| browser.click(&format!("[data-digit='{digit}']")));
            browser.click("#submit");
        };
        key_in("100");
        browser.sees(".up .name", "Bo");
        key_in("179");
        browser.sees("#enter-error", "no three darts score 179");
        browser.sees("#enter", "179");
        browser.look("keypad-error");
        key_in("45");
        browser.sees(".up .remaining", "61");
        browser.sees("#outlook", "% chance to win");
        browser.look("keypad");
        browser.click("[data-enter='61/2']");
        browser.sees(".game-shot h1", "Game shot: You");
        browser.click("#next-leg");
        browser.sees(".up .name", "Bo");
    });
}

#[test]
#[ignore = "needs Chromium"]
fn taps_are_scored_while_the_long_table_shows_its_progress() {
    on_both_screens(|browser| {
        browser.open("/darts?players=2&average=60&name=Alexandria+Fairlie&opponent-name=Bo");
        browser.wait_for("progress:not([value='0'])");
        for _ in 0..5 {
            browser.tap(0.0, TREBLE);
        }
        browser.sees(".up .remaining", "381");
        browser.sees("#table-status", "Working out");
        browser.look("solving");
    });
}

#[test]
#[ignore = "needs Chromium"]
fn a_leg_is_played_from_the_keyboard_alone() {
    let browser = Browser::start(LAPTOP);
    browser.open("/");
    // Past the five links of the bar, the players, the average and the name.
    browser.press(&format!("{}170{ENTER}", TAB.repeat(9)));
    browser.wait_for("body.ready #leg");
    browser.press(&format!("t20{ENTER}t20{ENTER}25{ENTER}"));
    browser.sees(".remaining", "25");
    browser.press(&format!("9 d8{ENTER}"));
    browser.sees(".game-shot", "5 darts");
}

#[test]
#[ignore = "needs Chromium"]
fn the_chart_prints_on_one_sheet() {
    on_both_screens(|browser| {
        browser.open("/darts?average=60&leg=T20");
        browser.click("header a[href^='/darts/chart']");
        browser.sees(".routes", "170 T20 T20 D25");
        browser.look("chart");
        assert_eq!(browser.printed_sheets("chart"), 1);
        browser.click("header a[href^='/darts?']");
        browser.sees(".remaining", "441");
    });
}

#[test]
#[ignore = "needs Chromium"]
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
        browser.click("[value='ana@example.com']");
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
#[ignore = "needs Chromium"]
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
#[ignore = "needs Chromium"]
fn an_oversized_file_is_refused_as_it_is_chosen() {
    let file = tempfile::NamedTempFile::new().unwrap();
    file.as_file().set_len((64 << 20) + 1).unwrap();
    let browser = Browser::start(PHONE);
    browser.open("/tiers");
    browser.fill("#file", file.path().to_str().unwrap());
    browser.sees("#file-error", "up to 64 MiB");
}

#[test]
#[ignore = "needs Chromium"]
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
