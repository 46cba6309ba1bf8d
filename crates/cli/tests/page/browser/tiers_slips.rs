//! What goes wrong between a person and the tiers form.

use super::driver::{Browser, PHONE, SMALL_PHONE, on_both_screens};
use crate::server::example;

const PURCHASES: &str = "Date,Amount\n2026-01-10,200\n2026-03-05,70.50";
const OPEN_RULES: &str = "#question > details summary";

impl Browser {
    /// Puts text in a field at a stroke.
    pub fn paste(&self, selector: &str, text: &str) {
        let script = format!(
            "const field = document.querySelector({selector:?});
            field.value = arguments[0];
            field.dispatchEvent(new Event('input', {{ bubbles: true }}))"
        );
        self.run(&script, text);
    }

    /// Clicks in the form, clear of the button that sticks to the bottom of the screen.
    pub fn reach(&self, selector: &str) {
        let script = "document.querySelector(arguments[0]).scrollIntoView({ block: 'center' })";
        self.run(script, selector);
        self.click(selector);
    }

    fn open_tiers_on(&self, day: &str) {
        self.open("/tiers");
        self.fill("#on", day);
    }

    /// What is selected in a box, if its line is in sight, in the box and on the screen.
    fn pointed_at(&self, selector: &str) -> Option<String> {
        let script = "const box = document.querySelector(arguments[0]);
            const line = box.value.slice(0, box.selectionStart).split('\\n').length;
            const style = getComputedStyle(box), height = parseFloat(style.lineHeight);
            const bottom = parseFloat(style.paddingTop) + line * height - box.scrollTop;
            const onScreen = box.getBoundingClientRect().top + bottom;
            const isIn = bottom >= height && bottom <= box.clientHeight && onScreen >= height && onScreen <= innerHeight;
            return isIn && document.activeElement === box ? box.value.slice(box.selectionStart, box.selectionEnd) : null";
        self.run(script, selector).as_str().map(str::to_owned)
    }
}

#[test]
#[ignore = "needs a browser"]
fn back_from_darts_keeps_the_program_and_the_answer_names_it() {
    let browser = Browser::start(PHONE);
    browser.open_tiers_on("2025-03-15");
    browser.click("#program [value=maplestory-kr]");
    browser.fill("#file", example("maplestory.csv").to_str().unwrap());
    browser.click("#answer-it");
    browser.sees("#status h1", "Silver");
    browser.go("New");
    browser.back();
    browser.sees("#program", "maplestory-kr");
    browser.fill("#on", "2025-04-03");
    browser.click("#answer-it");
    browser.sees("#status h1", "Bronze");
    browser.sees("#under", "MapleStory");
}

#[test]
#[ignore = "needs a browser"]
fn a_file_that_is_fixed_and_saved_is_read_again_or_asked_for() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("orders.csv");
    std::fs::write(&file, "Date,Amount\n2026-01-10,200\n2026-03-05,x\n").unwrap();
    let browser = Browser::start(PHONE);
    browser.open_tiers_on("2026-03-20");
    browser.fill("#file", file.to_str().unwrap());
    browser.click("#answer-it");
    browser.sees(
        "#file-error",
        "line 3, column “Amount”: “x” is not a number",
    );

    std::fs::write(&file, PURCHASES).unwrap();
    browser.click("#answer-it");
    let is_asked_for = || {
        browser
            .text("#file-error")
            .is_some_and(|it| it.contains("Choose the file again"))
    };
    browser.until(
        || is_asked_for() || browser.count("#status") > 0,
        || "nothing was said".into(),
    );
    if is_asked_for() {
        assert!(browser.shows("#file-error"));
        browser.look("file-changed");
        browser.fill("#file", file.to_str().unwrap());
        browser.click("#answer-it");
    }
    browser.sees("#status", "Gold, with a window total of 270.50");
}

#[test]
#[ignore = "needs a browser"]
fn edits_and_pasted_text_outlast_another_program_a_reload_and_back() {
    let browser = Browser::start(PHONE);
    browser.open_tiers_on("2026-03-20");
    browser.fill("#purchases", PURCHASES);
    browser.reach(OPEN_RULES);
    let edited = browser.text("#rules").unwrap().replace("250", "300");
    browser.paste("#rules", &edited);
    browser.click("#program [value=calendar-year]");
    browser.click("#answer-it");
    browser.sees("#under", "Under Calendar year:");
    browser.click("#program [value=own]");

    let leavings: [fn(&Browser); 4] = [
        |_| {},
        Browser::reload,
        |browser| {
            browser.go("Past");
            browser.back();
        },
        |browser| browser.open("/tiers"),
    ];
    for leave in leavings {
        leave(&browser);
        browser.sees("#rules", &edited);
        browser.sees("#purchases", PURCHASES);
        browser.click("#answer-it");
        browser.sees("#status", "Silver, with a window total of 270.50");
        browser.sees("#under", "Coffee club, as edited");
    }

    browser.open("/tiers?ask=purchases&example=member");
    browser.sees("#under", "Under Coffee club:");
    browser.go("Tiers");
    browser.sees("#purchases", PURCHASES);
    browser.reach("[data-do=save-rules]");
    let saved = std::fs::read_to_string(browser.downloaded("program.toml"));
    assert_eq!(saved.unwrap(), edited);

    browser.click("[data-do=forget-tiers]");
    browser.agree();
    browser.until(
        || browser.text("#on").is_some_and(|on| on.is_empty()),
        || "it stayed".into(),
    );
    browser.reload();
    assert_eq!(browser.text("#purchases").unwrap(), "");
    browser.reach(OPEN_RULES);
    browser.sees("#rules", "from = 250");
}

#[test]
#[ignore = "needs a browser"]
fn what_is_typed_while_an_upload_is_answered_is_kept() {
    let browser = Browser::start(PHONE);
    browser.open_tiers_on("2025-03-31");
    browser.fill("#file", example("orders.csv").to_str().unwrap());
    browser.hold("/tiers");
    browser.click("#answer-it");
    browser.fill("#tier", "Sil");
    browser.release();
    browser.sees("#customers", "2 customers");
    browser.press("ver");
    assert_eq!(browser.text("#tier").unwrap(), "Silver");
    assert!(browser.shows("#tier"));
}

#[test]
#[ignore = "needs a browser"]
fn with_a_file_and_pasted_purchases_it_says_which_it_used() {
    let browser = Browser::start(PHONE);
    browser.open_tiers_on("2026-03-20");
    browser.fill("#file", example("orders.csv").to_str().unwrap());
    browser.fill("#purchases", PURCHASES);
    browser.click("#answer-it");
    browser.sees(
        "#answer .warning",
        "from the uploaded file, and not from the pasted",
    );
    assert!(browser.shows("#answer .warning"));
    browser.click("[data-do=use-pasted]");
    browser.sees("#status", "window total of 270.50");
    browser.sees("#source", "From the pasted purchases");
}

#[test]
#[ignore = "needs a browser"]
fn a_thousands_comma_with_no_header_is_named() {
    let browser = Browser::start(PHONE);
    browser.open_tiers_on("2026-10-02");
    browser.fill("#purchases", "2026-10-01,120,000");
    browser.click("#answer-it");
    browser.sees(
        "#purchases-error",
        "“120,000” may be one amount with a thousands comma",
    );
    assert!(browser.shows("#purchases-error"));
}

#[test]
#[ignore = "needs a browser"]
fn a_missing_comma_gets_a_warning_beside_the_answer() {
    let browser = Browser::start(PHONE);
    for row in ["2026-02-01 30", "2026-02-0130", "Feb 1 2026 $30"] {
        browser.open_tiers_on("2026-03-20");
        browser.paste("#purchases", &format!("{PURCHASES}\n{row}\n2026-03-06,1"));
        browser.click("#answer-it");
        browser.sees("#status .warning", "line 4");
        assert!(browser.shows("#status .warning") && browser.shows("#status h1"));
        browser.look("missing-comma");
        browser.click("#status [data-spot]");
        assert_eq!(browser.pointed_at("#purchases").unwrap(), row);
    }
}

#[test]
#[ignore = "needs a browser"]
fn an_error_in_a_long_box_brings_its_line_into_view() {
    on_both_screens(|browser| {
        let buried = |line: &str, filler: &str| format!("{0}{line}\n{0}", filler.repeat(40));
        let expect = |field: &str, text: &str, fault: &str| {
            browser.paste(field, text);
            browser.click("#answer-it");
            browser.wait_for(&format!("{field}[aria-invalid]"));
            assert_eq!(browser.pointed_at(field).as_deref(), Some(fault));
            assert!(browser.shows(&format!("{field}-error")));
            browser.look(&format!("error-in-{}", &field[1..]));
        };
        browser.open_tiers_on("2026-03-20");
        let rows = buried("2026-01-11,lots,🙂", "2026-01-10,5,🙂\n");
        expect(
            "#purchases",
            &format!("Date,Amount,Note\n{rows}"),
            "2026-01-11,lots,🙂",
        );
        browser.paste("#purchases", PURCHASES);
        expect(
            "#pin",
            &buried("2026-04-01", "2026-05-01=0\n"),
            "2026-04-01",
        );
        browser.reach("[name=ask][value=history]");
        expect("#history", &buried("Silver, Sil", "Silver,\n"), "Sil");
        expect(
            "#rules",
            &buried("window = three", "# A remark.\n"),
            "window = three",
        );
    });
}

#[test]
#[ignore = "needs a browser"]
fn a_request_that_fails_is_told_in_view_and_loses_nothing() {
    let browser = Browser::start(SMALL_PHONE);
    browser.open_tiers_on("2026-03-20");
    browser.fill("#purchases", PURCHASES);
    browser.hold("/tiers");
    browser.click("#answer-it");
    browser.refuse();
    browser.sees("#alarm", "Chalker");
    assert!(browser.shows("#alarm"));
    browser.hold("/nowhere");
    browser.click("#answer-it");
    browser.sees("#status", "window total of 270.50");
    assert_eq!(browser.text("#alarm").unwrap_or_default(), "");
}
