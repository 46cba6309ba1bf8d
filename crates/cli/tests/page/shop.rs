//! A shop's view of `examples/shop/orders.csv`. The figures were added up apart from Chalker.

use crate::server::{Reply, Server, example};

fn ask(server: &Server, more: &[(&str, &str)]) -> Reply {
    let fields = [("program", "calendar-year"), ("on", "2025-11-30")];
    let orders = std::fs::read(example("shop/orders.csv")).unwrap();
    server.post(&[&fields, more].concat(), Some(&orders))
}

#[test]
fn it_opens_on_the_counts_and_pages_through_everyone() {
    let server = Server::start();
    let page = ask(&server, &[]);
    assert_eq!(page.all(".counts b"), ["22", "101", "277"]);
    assert_eq!(page.all("path.band").len(), 2);
    assert_eq!(page.all("#list tbody tr").len(), 25);
    assert_eq!(page.all("#nearly li .customer")[..2], ["1214", "1070"]);
    let first = |more| ask(&server, more).text("#list .customer");
    assert_eq!(first(&[]), "1276");
    assert_eq!(first(&[("skip", "25")]), "1358");
    assert_eq!(first(&[("sort", "customer"), ("skip", "9999")]), "1376");
    assert_eq!(first(&[("sort", "customer"), ("reverse", "on")]), "1400");
    assert_eq!(
        ask(&server, &[("who", "1")]).text("#list h2"),
        "101 customers"
    );
}

#[test]
fn a_download_is_all_of_what_status_writes() {
    let more = [
        ("download", "nearly"),
        ("short-by", "100"),
        ("show", "Billing email"),
    ];
    let file = ask(&Server::start(), &more);
    let status = assert_cmd::cargo::cargo_bin_cmd!("chalker")
        .args(["tiers", "status"])
        .arg(example("shop/orders.csv"))
        .args("--program calendar-year --on 2025-11-30 --short-by 100 --sort short_by".split(' '))
        .args(["--show", "Billing email", "--format", "csv"])
        .assert();
    assert_eq!(file.headers["content-type"], "text/csv; charset=utf-8");
    assert_eq!(file.body.as_bytes(), status.get_output().stdout);
    assert_eq!(file.body.lines().count(), 39);
}

#[test]
fn figures_are_tried_unless_they_were_typed_for_another_program() {
    let server = Server::start();
    let cost = |more| ask(&server, more).text("#cost b");
    assert_eq!(cost(&[("from-2", "800")]), "5,115.33");
    assert_eq!(
        cost(&[("from-2", "800"), ("cost-from", "2025-01-01")]),
        "3,410.54"
    );
    assert_eq!(cost(&[("reward-1", ""), ("reward-2", "0")]), "0.00");
    assert_eq!(cost(&[("from-2", "800"), ("trial", "100 250")]), "4,668.82");
}

#[test]
fn a_bad_control_is_refused_and_the_rest_of_the_view_stays() {
    let server = Server::start();
    for (field, typed, beside, words) in [
        ("drops-within", "soon", "drops-within", "number of days"),
        ("short-by", "1.234", "short-by", "1.234"),
        ("sort", "age", "sort", "from the list"),
        ("from-1", "", "trial", "Silver: write the amount"),
        ("from-1", "-5", "trial", "below zero"),
        ("reward-2", "101", "trial", "Gold: write a reward"),
        ("cost-from", "2026-01-01", "cost-from", "after"),
    ] {
        let page = ask(&server, &[(field, typed)]);
        page.assert_refuses(beside, words);
        assert_eq!(page.text(".counts b"), "22");
    }
    ask(&server, &[("show", "Phone")]).assert_refuses("show", "“Billing email”");
}

#[test]
fn a_ledger_that_ended_offers_its_last_day() {
    let page = ask(&Server::start(), &[("on", "")]);
    assert!(
        page.text("button[name=on][value='2025-11-30']")
            .contains("30 Nov 2025")
    );
}
