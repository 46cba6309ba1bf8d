//! Matches and the chart, as they are meant to be used.

use super::driver::{
    Browser, DOUBLE, ENTER, LAPTOP, PHONE, SINGLE, SMALL_PHONE, TREBLE, on_both_screens,
};
use crate::server::example;

const TAB: &str = "\u{e004}";

fn on_every_screen(test: fn(&Browser)) {
    on_both_screens(test);
    test(&Browser::start(SMALL_PHONE));
}

#[test]
#[ignore = "needs a browser"]
fn a_leg_is_tapped_out_with_a_bust_an_undo_and_a_reload() {
    on_every_screen(|browser| {
        browser.open("/");
        browser.fill("#start", "121");
        browser.fill("#match-average", "85");
        browser.look("new");
        browser.click("#play");
        browser.sees(".remaining", "121");
        browser.sees("#aim .then", "then");
        browser.wait_for("#spot .mark");
        browser.look("leg");
        for part in [".scores", "#aim", ".board", ".controls"] {
            assert!(browser.shows(part), "{part}");
        }

        browser.hesitate();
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
        browser.sees("#aim.finish b", "Double 20");
        browser.tap(0.0, DOUBLE);
        browser.sees(".game-shot", "4 darts, average 90.75");
        browser.look("game-shot");
    });
}

#[test]
#[ignore = "needs a browser"]
fn two_players_enter_totals_and_an_impossible_one_is_kept_for_fixing() {
    on_every_screen(|browser| {
        browser.open("/");
        browser.click("[name=players][value='2']");
        browser.fill("#opponent-name", "Christopher");
        browser.fill("#start", "161");
        browser.look("new-for-two");
        browser.click("#play");
        browser.hesitate();
        browser.click("#switch");
        let key_in = |total: &str| {
            browser.hesitate();
            (total.chars()).for_each(|digit| browser.click(&format!("[data-digit='{digit}']")));
            browser.click("#submit");
        };
        key_in("100");
        browser.sees(".up .name", "Christopher");
        key_in("179");
        browser.sees("#enter-error", "no three darts score 179");
        browser.sees("#enter", "179");
        browser.look("keypad-error");
        key_in("45");
        browser.sees(".up .remaining", "61");
        browser.sees("#outlook", "% chance for you");
        let is_estimate = || browser.text("#outlook").unwrap().contains("About");
        browser.until(|| !is_estimate(), || "the chance stays an estimate".into());
        browser.look("keypad");
        browser.click("[data-enter='61/2']");
        browser.sees(".game-shot h1", "Game shot: You");
        browser.hesitate();
        browser.click("#next-leg");
        browser.sees(".up .name", "Christopher");
        browser.sees(".legs", "1");
    });
}

#[test]
#[ignore = "needs a browser"]
fn the_chance_is_an_estimate_and_taps_are_scored_while_the_table_is_solved() {
    on_every_screen(|browser| {
        browser.open(
            "/darts?players=2&match-average=30&name=Christopher&opponent-name=Bo&legs=3&sets=2",
        );
        browser.sees("#outlook", "% chance for Christopher");
        browser.sees("#outlook b", "About ");
        browser.wait_for("progress");
        browser.look("solving");
        for _ in 0..5 {
            browser.tap(0.0, TREBLE);
        }
        browser.sees(".up .remaining", "381");
    });
}

#[test]
#[ignore = "needs a browser"]
fn four_players_get_fair_starts_and_their_names_and_the_board_stay_whole() {
    on_every_screen(|browser| {
        browser.open("/?players=4&start=301&name=Christopher&match-average=70&third-name=Alexandria&fourth-match-average=35");
        browser.click("[data-seat='2'] summary");
        browser.click("#fair");
        browser.sees("#player-start", "301");
        let start = |seat| browser.text(seat).unwrap().parse::<u32>().unwrap();
        let (third, fourth) = (start("#third-start"), start("#fourth-start"));
        assert!(fourth < third && third < 301, "{third}, {fourth}");
        browser.look("fair");
        browser.click("#play");
        browser.sees(".score:last-child .remaining", &fourth.to_string());
        browser.sees("#aim b", "Treble");
        browser.look("four");
        let is_cut = "return [...document.querySelectorAll('.name, .remaining')].some((one) => one.scrollWidth > one.clientWidth)";
        assert_eq!(browser.run(is_cut, ""), false);
        assert!(browser.shows(".board"));
    });
}

#[test]
#[ignore = "needs a browser"]
fn with_no_network_a_best_of_three_against_the_bot_is_played_reloaded_and_reviewed() {
    let mut browser = Browser::start(PHONE);
    browser.open("/");
    browser.lose_the_network();
    browser.click("[name=players][value='2']");
    browser.click("#opponent-bot");
    browser.click("#legs [value='2']");
    browser.click("#play");
    // A perfect player: no bot of average 50 finishes 501 in the nine darts that it gets.
    let visits = ["t20 t20 t20", "t20 t20 t20", "t20 t19 d12"];
    for leg in 0..2 {
        for (visit, left) in visits.into_iter().zip(["501", "321", "141"]) {
            browser.wait_for("#leg:not([data-bot], .finished) .score.up:first-child");
            browser.sees(".remaining", left);
            browser.press(&format!("{visit}{ENTER}"));
            browser.until(
                || browser.text(".remaining").unwrap() != left,
                || format!("{visit} is not scored"),
            );
        }
        browser.sees(".game-shot", "9 darts, average 167.00");
        if leg == 0 {
            browser.click("#next-leg");
            browser.sees(".up .name", "Bot");
            browser.look("bot");
            browser.reload();
        }
    }
    browser.sees(".game-shot h1", "Game shot and the match: You");
    browser.look("match-won");
    browser.click("#review");
    browser.sees(".review h1", "You won 2–0");
    browser.sees(".review td.figure", "2");
    assert_eq!(browser.count(".graph.narrow polyline"), 2);
    browser.look("review");

    browser.go("Tiers");
    browser.fill("#file", example("orders.csv").to_str().unwrap());
    browser.fill("#customer", "ana@example.com");
    browser.fill("#on", &format!("2025-03-31{ENTER}"));
    browser.sees("#status", "window total of 271.25");
}

#[test]
#[ignore = "needs a browser"]
fn a_leg_is_played_from_the_keyboard_alone() {
    let browser = Browser::start(LAPTOP);
    browser.open("/");
    // Past the five links of the bar, the players, the name and the average.
    browser.press(&format!("{}170{ENTER}", TAB.repeat(9)));
    browser.sees(".remaining", "170");
    browser.press(&format!("t20{ENTER}t20{ENTER}25{ENTER}"));
    browser.sees(".remaining", "25");
    browser.press(&format!("9 d8{ENTER}"));
    browser.sees(".game-shot", "5 darts");
}

#[test]
#[ignore = "needs a browser"]
fn the_chart_has_its_own_controls_and_prints_on_one_sheet() {
    on_every_screen(|browser| {
        browser.open("/darts?match-average=90&leg=T20");
        browser.go("Chart");
        browser.sees(".routes", "170 T20 T20 Bull");
        browser.sees("#conditions", "double out, match average 90.0");
        browser.look("chart");
        let sheets = browser.printed("chart");
        assert_eq!(sheets.len(), 1);
        let words: Vec<_> = sheets[0].split_whitespace().collect();
        assert!(
            words
                .windows(4)
                .any(|row| row == ["170", "T20", "T20", "Bull"])
        );

        browser.click("#chart-rules summary");
        browser.click("[name=out][value=master]");
        browser.sees(".routes", "180 T20 T20 T20");
        browser.look("chart-rules");
        browser.go("Match");
        browser.sees(".remaining", "441");
    });
}
