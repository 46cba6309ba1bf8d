//! Fast fingers, slow networks and changes of mind.

use std::time::Duration;

use fantoccini::actions::PointerAction;

use super::driver::{
    Browser, CONTROL, DOUBLE, DOWN, ENTER, LAPTOP, PHONE, SINGLE, TREBLE, UP, on_both_screens,
};

const ESCAPE: &str = "\u{e00c}";

fn pause(milliseconds: u64) -> PointerAction {
    PointerAction::Pause {
        duration: Duration::from_millis(milliseconds),
    }
}

fn double_tap(browser: &Browser, place: PointerAction) {
    browser.hesitate();
    browser.point([place, DOWN, UP, pause(120), DOWN, UP]);
    browser.hesitate();
}

#[test]
#[ignore = "needs a browser"]
fn a_dart_that_is_pressed_while_the_page_is_redrawn_counts() {
    on_both_screens(|browser| {
        browser.open("/darts");
        browser.hold("/darts/match");
        browser.tap(0.0, TREBLE);
        browser.run(
            "addEventListener('pointerdown', () => window.gate.resolve())",
            "",
        );
        browser.point([browser.on_board(0.0, SINGLE), DOWN, pause(400), UP]);
        browser.sees(".remaining", "421");
    });
}

#[test]
#[ignore = "needs a browser"]
fn taps_wait_in_sight_while_the_host_hangs_and_count_later() {
    let browser = Browser::start(PHONE);
    browser.open("/darts?pad=board");
    browser.hold("/darts/match");
    for share in [TREBLE, SINGLE, DOUBLE] {
        browser.tap(0.0, share);
    }
    browser.sees("#waiting", "Waiting: T20, S20, D20");
    browser.refuse();
    browser.sees("#waiting", "Waiting: T20, S20, D20. Chalker");
    browser.look("waiting");
    browser.reload();
    browser.sees(".remaining", "381");

    browser.click("#switch");
    browser.wait_for(".keypad");
    browser.hold("/darts/match");
    browser.host.signal("STOP");
    browser.press(&format!("45{ENTER}"));
    browser.sees("#waiting", "Waiting: 45");
    assert_eq!(browser.text("#enter").unwrap(), "");
    browser.release();
    browser.hesitate();
    browser.host.signal("CONT");
    browser.sees(".remaining", "336");
    assert_eq!(browser.text("#waiting").unwrap(), "");
}

#[test]
#[ignore = "needs a browser"]
fn a_double_tap_is_one_action() {
    let browser = Browser::start(PHONE);
    browser.open("/darts?players=2&start=201&pad=keypad&leg=26+161");
    double_tap(&browser, browser.middle("[data-enter='60']"));
    browser.sees(".up .remaining", "40");
    assert_eq!(browser.count(".finished"), 0);

    browser.click("#switch");
    double_tap(&browser, browser.on_board(0.0, DOUBLE));
    browser.sees(".game-shot h1", "Game shot: Opponent");
    assert_eq!(browser.text("#enter-error").unwrap(), "");

    double_tap(&browser, browser.middle("#next-leg"));
    browser.sees(".up .remaining", "201");
    browser.click("#open-map");
    double_tap(&browser, browser.middle(".heat"));
    assert_eq!(browser.count("dialog[open], #visits"), 0);

    // Two darts in one bed are two darts.
    double_tap(&browser, browser.on_board(0.0, SINGLE));
    browser.sees(".up .remaining", "161");
}

#[test]
#[ignore = "needs a browser"]
fn other_players_get_a_new_match_and_the_old_one_is_kept() {
    let browser = Browser::start(LAPTOP);
    browser.open("/darts?leg=60+45");
    browser.go("New");
    browser.sees("#resume", "Go on");
    browser.click("[name=players][value='2']");
    browser.click("#first [value=opponent]");
    browser.fill("#opponent-name", &format!("Bo{ENTER}"));
    browser.sees(".up .name", "Bo");
    assert_eq!(browser.count("#visits"), 0);
    browser.go("Past");
    browser.click("#matches a[href*='/darts/match']");
    browser.sees(".remaining", "396");
}

#[test]
#[ignore = "needs a browser"]
fn rules_that_are_chosen_reach_the_chart_and_are_still_there_afterwards() {
    let browser = Browser::start(PHONE);
    browser.open("/");
    browser.click("[name=out][value=master]");
    browser.go("Chart");
    browser.sees("#conditions", "master out");
    browser.go("New");
    browser.wait_for("[name=out][value=master]:checked");
}

#[test]
#[ignore = "needs a browser"]
fn what_is_typed_while_a_refusal_is_on_its_way_is_kept() {
    let browser = Browser::start(LAPTOP);
    browser.open("/darts");
    browser.hold("/darts/match");
    browser.press(&format!("t22{ENTER}t"));
    browser.release();
    browser.sees("#enter-error", "22");
    browser.press(&format!("20{ENTER}"));
    browser.sees(".remaining", "441");

    browser.hold("/darts/match");
    browser.press(&format!("t22{ENTER}t20{ENTER}"));
    browser.release();
    browser.sees(".remaining", "381");
    browser.sees("#enter-error", "22");
}

#[test]
#[ignore = "needs a browser"]
fn after_one_dart_the_keypad_takes_darts() {
    let browser = Browser::start(PHONE);
    browser.open("/darts?leg=T20");
    browser.click("#switch");
    browser.click("[data-digit=T]");
    assert_eq!(
        browser.count(".keypad [data-enter]:not([data-enter=Bull]), [data-enter=bust]"),
        0
    );
    browser.look("keypad-for-darts");
    for key in ["[data-digit='1']", "[data-digit='9']", "#submit"] {
        browser.click(key);
    }
    browser.sees(".remaining", "384");
    browser.click("#blank");
    browser.wait_for("[data-enter='60']:enabled");
    browser.wait_for("[data-enter=bust]:disabled");
}

#[test]
#[ignore = "needs a browser"]
fn a_start_that_cannot_be_won_is_refused() {
    let browser = Browser::start(PHONE);
    browser.open("/?board=fives");
    browser.click("#play");
    browser.sees("#start-error", "501 can never be won");
    browser.fill("#start", &format!("505{ENTER}"));
    browser.sees(".remaining", "505");
    browser.look("fives");
}

#[test]
#[ignore = "needs a browser"]
fn a_failed_aim_leaves_no_old_map() {
    let browser = Browser::start(LAPTOP);
    browser.open("/darts?start=101");
    browser.wait_for("#map .heat");
    browser.hold("/darts/aim");
    browser.refuse();
    browser.tap(0.0, SINGLE);
    browser.sees("#aim", "Chalker");
    assert_eq!(browser.count(".heat, #spot .mark"), 0);
}

#[test]
#[ignore = "needs a browser"]
fn the_heat_map_closes_by_its_button_and_by_escape() {
    let browser = Browser::start(PHONE);
    browser.open("/darts?start=50");
    let closers: [&dyn Fn(); 2] = [&|| browser.click("#close-map"), &|| browser.press(ESCAPE)];
    for close in closers {
        browser.hesitate();
        browser.click("#open-map");
        browser.wait_for("dialog[open] .legend");
        browser.look("map");
        browser.hesitate();
        close();
        browser.wait_for("dialog:not([open])");
    }
}

#[test]
#[ignore = "needs a browser"]
fn undo_drops_what_is_half_typed_and_b_is_no_bust() {
    let browser = Browser::start(LAPTOP);
    browser.open("/darts?start=101&pad=keypad&leg=1+2+3");
    let undos: [&dyn Fn(); 3] = [
        &|| browser.click("#undo"),
        &|| browser.press(&format!("{CONTROL}z")),
        // As with Caps Lock on, which a driver cannot press.
        &|| {
            drop(browser.run(
                "document.dispatchEvent(new KeyboardEvent('keydown', {key: 'Z', ctrlKey: true}))",
                "",
            ))
        },
    ];
    for (undo, left) in undos.into_iter().zip(["98", "100", "101"]) {
        browser.press("4");
        undo();
        browser.sees(".remaining", left);
        assert_eq!(browser.text("#enter").unwrap(), "");
    }
    browser.press(&format!("b{ENTER}"));
    browser.sees("#enter-error", "write bull or bust");
    assert_eq!(browser.count("#visits"), 0);
}
