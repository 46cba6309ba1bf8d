//! The shop's view, and how tiers look on a narrow screen.

use super::driver::{Browser, ENTER, LAPTOP, PHONE, SMALL_PHONE, on_both_screens};
use crate::server::example;

fn open_shop(browser: &Browser) {
    browser.open("/tiers");
    browser.click("#program [value=calendar-year]");
    browser.fill("#file", example("shop/orders.csv").to_str().unwrap());
    browser.fill("#show", "Billing email");
    browser.fill("#on", &format!("2025-11-30{ENTER}"));
    browser.sees("#customers h1", "400 customers on Sun 30 Nov 2025");
}

fn look_at(browser: &Browser, id: &str, name: &str) {
    browser.run("document.getElementById(arguments[0]).scrollIntoView()", id);
    browser.look(name);
}

#[test]
#[ignore = "needs a browser"]
fn a_shop_lists_searches_sorts_and_downloads_its_customers() {
    on_both_screens(|browser| {
        open_shop(browser);
        browser.look("shop");
        browser.sees("#nearly h2", "Nearly there: 38");
        browser.sees("#dropping h2", "Dropping soon: 0");
        browser.click("#dropping button[name=drops-within]");
        browser.sees("#drops-within", "32");
        browser.fill("#drops-within", "45");
        browser.sees("#dropping h2", "Dropping soon: 37");
        look_at(browser, "dropping", "shop-urgent");
        browser.click("#dropping [name=download]");
        let csv = std::fs::read_to_string(browser.downloaded("dropping-2025-11-30.csv")).unwrap();
        let first =
            "1358,784.45,Gold,,,2026-01-01,Silver,215.55,2025-11-30,2025-12-31,c1358@example.com";
        assert_eq!((csv.lines().count(), csv.lines().nth(1)), (38, Some(first)));

        browser.click("#nearly [name=list]");
        browser.sees("#list h2", "38 customers");
        browser.sees("#list tbody tr", "1.22 short of");
        assert!(browser.shows("#list h2"));
        browser.look("shop-list");
        browser.click("#who [value='']");
        browser.click("#sort [value=window_total]");
        browser.sees("#list tbody tr", "2,386.74");
        browser.click("#list button[name=skip]");
        browser.sees("#list tbody tr", "784.45");

        browser.click("#list [value='1358']");
        browser.sees(
            "#status",
            "Gold until 31 Dec 2025. To keep it, spend 215.55 more by 31 Dec 2025.",
        );
        browser.look("shop-member");
        browser.back();
        browser.sees("#list tbody tr", "784.45");
        assert!(browser.shows("#list [value='1358']"));
        browser.sees("#drops-within", "45");

        browser.fill("#search", "C127");
        browser.sees("#list h2", "10 customers");
        browser.press(&format!("6@{ENTER}"));
        browser.sees("#list h2", "1 customer");
        browser.sees("#list tbody tr", "2,386.74");
    });
}

#[test]
#[ignore = "needs a browser"]
fn the_counts_and_the_cost_follow_a_threshold() {
    on_both_screens(|browser| {
        open_shop(browser);
        browser.sees("#cost", "Rewards cost 4,668.82.");
        browser.fill("#from-2", "80");
        browser.sees("#trial-error", "Gold must start above Silver");
        browser.press("0");
        browser.sees("#cost", "Rewards cost 5,115.33, which is 446.51 more.");
        browser.sees("#cost", "19 customers would hold a higher tier.");
        browser.sees(".trial td.figure", "41was 22");
        look_at(browser, "thresholds", "shop-thresholds");
        browser.click("#thresholds button[name=trial]");
        browser.sees("#from-2", "1000");

        browser.fill("#from-2", "800");
        browser.sees("#cost", "5,115.33");
        browser.click("#thresholds [name=rules]");
        browser.sees(".counts b", "41");
        browser.sees("#cost", "Rewards cost 5,115.33.");
        browser.reload();
        browser.sees("#rules", "from = 800");
    });
}

/// What in a plot's margin is crossed by a line or by another label, or has a cut figure.
const CLASHES: &str = "
    const box = (one) => {
      if (!one.matches('path')) return one.getBoundingClientRect();
      // Firefox would add a stroke that is stretched with the path, though it is not drawn so.
      const [{ x, y, width, height }, { a, d, e, f }] = [one.getBBox(), one.getScreenCTM()];
      return new DOMRect(a * x + e, d * y + f, a * width, d * height);
    };
    const meet = (a, b) => a.left < b.right && b.left < a.right && a.top < b.bottom - 1 && b.top < a.bottom - 1;
    const words = [...document.querySelectorAll('.plot :is(.label > *, text)')].filter((one) => box(one).width);
    const marks = [...words, ...document.querySelectorAll('.plot :is(path, rect, circle)')];
    const isCut = (one) => one.matches('span') && one.scrollWidth > one.clientWidth;
    return words.filter((one) => isCut(one) || marks.some((other) => other !== one && meet(box(one), box(other)))).map((one) => one.textContent)";

#[test]
#[ignore = "needs a browser"]
fn long_ids_and_names_fit_and_the_tier_held_has_its_label() {
    let long_name = "SuperPlatinumDiamondAmbassadorOfTheYearForLife";
    let tiers = [
        ("A", 10),
        ("B", 11),
        ("C", 12),
        ("D", 13),
        ("E", 14),
        ("F", 15),
        ("G", 16),
        (long_name, 17),
        ("Top", 900_000),
    ];
    let tiers = tiers.map(|(name, from)| format!("[[tier]]\nname = '{name}'\nfrom = {from}\n"));
    let rules = format!(
        "name = 'Club'\nperiod = 'year'\nwindow = 1\nhold = 1\n{}",
        tiers.concat()
    );
    let id = "annabel.surname@example.com";
    for screen in [SMALL_PHONE, PHONE, LAPTOP] {
        let browser = Browser::start(screen);
        let no_clashes = || assert_eq!(browser.run(CLASHES, ""), serde_json::json!([]));
        browser.open("/tiers");
        browser.paste("#rules", &rules);
        let rows = format!(
            "Email,Date,Total\n{id},2025-02-01,500\n{},2026-01-05,12",
            id.repeat(3)
        );
        browser.paste("#purchases", &rows);
        browser.fill("#on", &format!("2026-03-20{ENTER}"));
        browser.sees("#customers", "2 customers");
        browser.look("long-shop");
        no_clashes();
        look_at(&browser, "list", "long-list");
        let button = format!("#list [value='{id}']");
        let is_whole_on_one_line = "const one = document.querySelector(arguments[0]);
            return one.clientHeight < 40 && one.scrollWidth <= one.clientWidth";
        assert_eq!(browser.run(is_whole_on_one_line, &button), true);

        browser.click(&button);
        browser.sees("#status h1", long_name);
        browser.sees(&format!(".plot .label[title={long_name}]"), "17");
        browser.look("long-member");
        no_clashes();

        browser.reach("[name=ask][value=history]");
        browser.paste("#history", &format!("A, {long_name}, {long_name}"));
        browser.click("#answer-it");
        browser.sees("#bounds h1", "Total spend");
        browser.look("long-history");
        no_clashes();
    }
}

#[test]
#[ignore = "needs a browser"]
fn the_example_of_a_shop_opens_and_its_customers_do() {
    let browser = Browser::start(SMALL_PHONE);
    browser.open("/tiers");
    browser.click("#welcome [href$='example=shop']");
    browser.sees("#customers h1", "60 customers");
    browser.look("example-shop");
    browser.click("#list [name=customer]");
    browser.sees("#status h1", "Gold");
    browser.look("example-member");
    browser.click("#status [name=customer]");
    browser.sees("#customers h1", "60 customers");
}
