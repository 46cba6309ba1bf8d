//! Purchases and tier histories. The default program has Silver from 100 and Gold from 250, over
//! three months.

use crate::server::{Server, example};

const PURCHASES: &str = "Date,Amount\r\n2026-01-10,200\r\n2026-03-05,70.50\r\n";
const ON: (&str, &str) = ("on", "2026-03-20");

#[test]
fn pasted_purchases_give_the_status_the_drop_and_the_plan() {
    let page = Server::start().post(
        &[("purchases", PURCHASES), ON, ("until", "2026-06-30")],
        None,
    );
    assert_eq!(page.text("#status h1"), "Gold");
    assert_eq!(page.text(".key .now"), "270.50 now");
    assert_eq!(page.text(".key .drop"), "Drops on Wed 1 Apr 2026");
    assert_eq!(page.all(".plot .label"), ["Silver 100.00", "Gold 250.00"]);
    // April replaces January's 200 up to the threshold, and June replaces March's 70.50.
    assert_eq!(page.all("#plan td.figure"), ["179.50", "70.50"]);
}

#[test]
fn the_plot_steps_through_each_window_total() {
    let page = Server::start().post(
        &[("purchases", PURCHASES), ON, ("until", "2026-06-30")],
        None,
    );
    // Six months of 200, 200, 270.50, 70.50, 70.50 and 0, under a top of 1.18 × 270.50.
    for (line, path) in [
        ("so-far", "M0.00 37.34H16.67V37.34H33.33V15.25H50.00"),
        (
            "lapsing",
            "M33.33 15.25H50.00V77.91H66.67V77.91H83.33V100.00H100.00",
        ),
        (
            "planned",
            "M33.33 15.25H50.00V21.68H66.67V21.68H83.33V21.68H100.00",
        ),
    ] {
        assert_eq!(
            page.all(&format!("path.{line}[d='{path}']")).len(),
            1,
            "{line}"
        );
    }
}

#[test]
fn a_plan_obeys_its_options_or_says_why_there_is_none() {
    let server = Server::start();
    let ask = |option| {
        let goal = [
            ("purchases", PURCHASES),
            ON,
            ("until", "2026-04-30"),
            option,
        ];
        server.post(&goal, None)
    };
    assert_eq!(ask(("step", "50")).all("#plan td.figure"), ["200.00"]);
    assert_eq!(ask(("tier", "silver")).all("#plan td.figure"), ["29.50"]);
    assert_eq!(
        ask(("cap", "150")).all("#plan td.figure"),
        ["29.50", "150.00"]
    );
    assert!(
        ask(("pin", "2026-04-02=0"))
            .text("#plan td")
            .contains("20 Mar 2026")
    );
    assert!(ask(("cap", "80")).text("#plan .warning").contains("80.00"));
}

#[test]
fn an_uploaded_ledger_lists_its_customers_and_is_not_stored() {
    let server = Server::start();
    let orders = std::fs::read(example("orders.csv")).unwrap();
    let on = ("on", "2025-03-31");
    let everyone = server.post(&[on], Some(&orders));
    assert_eq!(everyone.all("#list td.figure"), ["271.25", "120.00"]);
    let ben = server.post(
        &[on, ("customer", ""), ("customer", "ben@example.com")],
        Some(&orders),
    );
    assert_eq!(ben.text("#status h1"), "Silver");
    assert_eq!(server.folder.path().read_dir().unwrap().count(), 0);
}

#[test]
fn a_built_in_program_is_used_unless_its_rules_are_edited() {
    let server = Server::start();
    let ledger = std::fs::read(example("maplestory.csv")).unwrap();
    let asked = [("program", "maplestory-kr"), ("on", "2025-03-15")];
    let page = server.post(&asked, Some(&ledger));
    assert_eq!(page.text("#status h1"), "Silver");
    let rules = page.text("#rules").replace("600_000", "341_000");
    let edited = server.post(&[asked[0], asked[1], ("rules", &rules)], Some(&ledger));
    assert_eq!(edited.text("#status h1"), "Gold");
}

#[test]
fn a_history_gives_ranges_or_the_conflict() {
    let server = Server::start();
    let ask = |query| server.get(&format!("/tiers?ask=history&program=baekjoon&{query}"));
    let rising = ask("history=BSG");
    assert_eq!(rising.text("#bounds h1"), "Total spend: 60 to 118");
    assert_eq!(
        rising.all("rect.range"),
        ["1: 0 to 29", "2: 1 to 59", "3: 1 to 88"]
    );
    let falling = ask("history=SB");
    assert!(
        falling
            .text(".lead")
            .starts_with("Silver in month 1 needs at least 30")
    );
    assert_eq!(ask("history=SB&prior=unknown").all("rect.range").len(), 2);
    let open = server.get("/tiers?ask=history&history=Gold");
    assert_eq!(open.text("rect.open"), "1: 250.00 or more");
}

#[test]
fn an_error_stands_beside_the_field_that_fixes_it() {
    let server = Server::start();
    for (field, typed, beside, words) in [
        (
            "purchases",
            "Date,Amount\n2026-01-10,5\n2026-01-11,lots",
            "purchases",
            "line 3",
        ),
        (
            "purchases",
            "Date,Amount\n03/04/2026,5",
            "date-order",
            "03/04/2026",
        ),
        ("amount-column", "Price", "amount-column", "Price"),
        ("where", "paid", "where", "not a filter"),
        ("rules", "window = three", "rules", "line 1"),
        ("on", "soon", "on", "such as"),
        ("until", "2020-01-01", "until", "before payments start"),
        ("tier", "Tin", "tier", "Silver, Gold"),
        ("step", "0", "step", "above zero"),
        ("cap", "-1", "cap", "negative"),
        ("pin", "2026-04-01", "pin", "a date and an amount"),
        ("customer", "Ana", "customer", "no customer column"),
    ] {
        let page = server.post(&[("purchases", PURCHASES), ON, (field, typed)], None);
        page.assert_refuses(beside, words);
        assert_eq!(page.text(&format!("#{field}")), typed);
        assert!(page.all("details:not([open]) [aria-invalid]").is_empty());
    }
    server
        .get("/tiers?ask=history&history=Tin")
        .assert_refuses("history", "Tin");
}

#[test]
fn the_examples_on_the_first_view_are_answered() {
    let server = Server::start();
    let page = scraper::Html::parse_document(&server.get("/tiers").body);
    let links = scraper::Selector::parse("#answer a").unwrap();
    let plots =
        (page.select(&links)).map(|link| server.get(link.attr("href").unwrap()).all(".plot").len());
    assert_eq!(plots.collect::<Vec<_>>(), [1, 1, 1]);
}

#[test]
fn a_plan_runs_for_one_year_by_default() {
    let fields = [
        ("purchases", "Date,Amount\n2020-01-01,1\n"),
        ("on", "2026-01-01"),
        ("tier", "Gold"),
    ];
    assert_eq!(
        Server::start().post(&fields, None).all("#plan td.figure"),
        ["250.00"; 4]
    );
}

#[test]
fn the_question_is_read_in_any_case_and_an_unknown_one_is_refused() {
    let server = Server::start();
    assert_eq!(
        server
            .get("/tiers?ask=History&program=baekjoon&history=BSG")
            .status,
        200
    );
    assert_eq!(server.get("/tiers?ask=other&history=BSG").status, 422);
}

#[test]
fn every_built_in_program_is_offered_and_suggests_a_possible_history() {
    let server = Server::start();
    let page = scraper::Html::parse_document(&server.get("/tiers").body);
    let options = scraper::Selector::parse("#program option").unwrap();
    let mut offered = Vec::new();
    for option in page.select(&options) {
        let [program, history] = ["value", "data-history"].map(|key| option.attr(key).unwrap());
        let fields = [
            ("ask", "history"),
            ("program", program),
            ("history", history),
        ];
        let answer = server.post(&fields, None);
        match program {
            "twelve-month-term" | "lifetime" => answer.assert_refuses("history", "“hold”"),
            _ => assert!(answer.text("#bounds h1").starts_with("Total"), "{program}"),
        }
        offered.push(program);
    }
    assert!(chalker_tiers::Program::built_in_names().eq(offered.drain(1..)));
}

#[test]
fn a_held_tier_is_told_as_status_tells_it_with_what_keeps_it() {
    let fields = [
        ("program", "soft-landing"),
        ("purchases", "Date,Amount\n2026-02-01,700"),
        ("on", "2026-03-01"),
    ];
    let page = Server::start().post(&fields, None);
    let sentence = "Gold until 31 Dec 2027. To keep it, spend 600.00 in 2027.";
    assert_eq!(page.all(".sentences p")[2], sentence);
    assert!(
        page.text("#under")
            .starts_with("Under Soft landing: spend of 1 year, held 1 year")
    );
    assert_eq!(
        page.all(".plot .label"),
        [
            "Silver 300.00",
            "To keep it 600.00",
            "Gold 700.00",
            "Platinum 1,400.00"
        ]
    );
}
