//! What the browser keeps: matches, players, tables and the site itself.

use super::driver::{Browser, ENTER, LAPTOP, PHONE, SINGLE, SMALL_PHONE, TREBLE, on_both_screens};
use super::host::Host;

#[test]
#[ignore = "needs a browser"]
fn a_match_outlasts_back_forward_and_a_closed_tab() {
    let browser = Browser::start(PHONE);
    browser.open("/");
    browser.click("#play");
    browser.hesitate();
    browser.tap(0.0, TREBLE);
    browser.sees(".remaining", "441");
    browser.back();
    browser.sees("#resume", "Go on");
    browser.look("resume");
    browser.forward();
    browser.sees(".remaining", "441");
    browser.back();
    browser.wait_for("#resume");
    browser.go("Match");
    browser.sees(".remaining", "441");
    browser.open("/");
    browser.click("#resume");
    browser.sees(".remaining", "441");
}

#[test]
#[ignore = "needs a browser"]
fn storage_of_format_1_opens_whole() {
    let browser = Browser::start(PHONE);
    browser.open("/");
    browser.run(
        "localStorage.clear(); Object.assign(localStorage, JSON.parse(arguments[0]))",
        include_str!("storage-v1.json"),
    );
    browser.open("/darts/match");
    browser.sees(".up .remaining", "141");
    browser.sees(".score:last-child .remaining", "275");
    browser.wait_for(".keypad");
    browser.go("New");
    browser.wait_for("#match-average[placeholder='62.5']");
    browser.wait_for("#prefer[placeholder=D16]");
    browser.wait_for("#opponent-bot:checked");
    browser.sees("#start", "301");
}

#[test]
#[ignore = "needs a browser"]
fn storage_that_is_full_or_a_later_versions_is_said_and_play_goes_on() {
    let browser = Browser::start(PHONE);
    browser.open("/darts");
    let fill = "for (let size = 1 << 22, key = 0; size >= 1; ) {
        try { localStorage.setItem(key++, 'x'.repeat(size)) } catch { size >>= 1 } }";
    browser.run(fill, "");
    browser.tap(0.0, TREBLE);
    browser.tap(0.0, SINGLE);
    browser.sees(".remaining", "421");
    browser.sees("#alarm", "Not saved: this browser's storage is full");
    browser.look("storage-full");

    browser.run(
        "localStorage.clear(); localStorage['chalker.version'] = 2",
        "",
    );
    browser.open("/darts?leg=T20");
    browser.sees("#alarm", "a later version of Chalker");
    assert_eq!(browser.run("return localStorage.length", ""), 1);
}

#[test]
#[ignore = "needs a browser"]
fn past_matches_are_exported_deleted_imported_and_measure_their_players() {
    on_both_screens(|browser| {
        // A hundred darts of a player whose form said 30.
        let visits = "T20+S20+S20+S20+S1+S20+T20+S5+S20+S20+S20+T20+".repeat(4);
        for _ in 0..3 {
            browser.open(&format!(
                "/darts?name=Ann&match-average=30&start=2001&leg={visits}"
            ));
        }
        browser.go("Past");
        browser.sees("#players td.figure", "30.0");
        browser.click("#refit");
        browser.sees("#players", "from 144 darts; it was 30");
        let measured = browser.text("#players td.figure").unwrap();
        assert!(
            (60.0..110.0).contains(&measured.parse::<f64>().unwrap()),
            "{measured}"
        );
        browser.look("past");

        browser.click("[data-do=export-all]");
        let backup = browser.downloaded("chalker-matches.json");
        browser.click("[data-delete]");
        browser.agree();
        browser.until(
            || browser.count("#matches li") == 2,
            || "nothing is deleted".into(),
        );
        browser.run("localStorage.clear()", "");
        browser.reload();
        browser.fill("#import", backup.to_str().unwrap());
        browser.sees("#imported", "chalker-matches.json: 3 matches");
        browser.sees("#players td.figure", &measured);
        browser.fill("#import", backup.to_str().unwrap());
        browser.hesitate();
        assert_eq!(browser.count("#matches li"), 3);

        browser.go("New");
        browser.fill("#name", "ann");
        browser.wait_for(&format!(
            "#match-average[placeholder^='{}']",
            &measured[..2]
        ));
    });
}

#[test]
#[ignore = "needs a browser"]
fn a_solved_table_is_there_at_the_next_visit() {
    let browser = Browser::start(SMALL_PHONE);
    browser.open("/darts?players=2&start=170&opponent-match-average=70");
    browser.sees("#outlook", "%");
    browser.until(
        || browser.count("progress") == 0,
        || "the table is never solved".into(),
    );
    let chance = browser.text("#outlook").unwrap();
    assert!(!chance.contains("About"), "{chance}");
    browser.hesitate();
    browser.reload();
    let watch = "new MutationObserver(() => (window.solved ||= document.querySelector('progress')?.value > 0))
        .observe(document.body, { subtree: true, childList: true, attributes: true })";
    browser.run(watch, "");
    browser.sees("#outlook", &chance);
    assert_ne!(browser.run("return window.solved", ""), true);
}

#[test]
#[ignore = "needs a browser"]
fn a_new_version_of_the_site_waits_until_its_windows_are_closed() {
    let browser = Browser::start(LAPTOP);
    let Host::Site { folder, .. } = &browser.host else {
        return;
    };
    browser.open("/darts?leg=T20");
    browser.wait_for("body.works-offline");
    let edit = |name: &str, old: &str, new: &str| {
        let (path, later) = (
            folder.path().join(name),
            std::time::SystemTime::now() + std::time::Duration::from_secs(5),
        );
        let text = std::fs::read_to_string(&path).unwrap();
        std::fs::write(&path, text.replacen(old, new, 1)).unwrap();
        std::fs::File::options()
            .write(true)
            .open(path)
            .unwrap()
            .set_modified(later)
            .unwrap();
    };
    edit("index.html", "<body>", "<body data-new>");
    edit("sw.js", "\"version\":\"", "\"version\":\"new");
    let update = "navigator.serviceWorker.ready.then((site) => (window.site = site).update())";
    browser.run(update, "");
    browser.until(
        || browser.run("return !!window.site?.waiting", "") == true,
        || "no new version waits".into(),
    );
    browser.reload();
    browser.press(&format!("t20{ENTER}"));
    browser.sees(".remaining", "381");
    assert_eq!(browser.count("[data-new]"), 0);

    let reopens_new = || {
        browser.close_window();
        browser.open("/darts/match");
        browser.count("[data-new]") == 1
    };
    browser.until(reopens_new, || "the new version never comes".into());
    browser.sees(".remaining", "381");
}
