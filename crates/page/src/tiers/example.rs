//! What stands in the answer's place before a question, and the examples that it links to.

use chalker_answers::tiers::days::Now;
use jiff::ToSpan;
use jiff::civil::Date;
use maud::{Markup, html};

use super::program;
use crate::fields::Fields;
use crate::paths::TIERS;

/// Days ago and amounts, so that the example never lapses.
const PURCHASES: [(i32, &str); 6] = [
    (150, "48.00"),
    (118, "84.50"),
    (95, "36.20"),
    (56, "143.00"),
    (31, "62.25"),
    (4, "57.90"),
];
const HISTORY: &str = "none, Silver, Silver, Gold, Gold, ?, Silver, none";

/// Puts the example that the field `example` names into the form.
pub fn fill_in(fields: &mut Fields, now: &Now) {
    let today = || now.today(&program::starter());
    match fields.given("example") {
        Some("member") => fields.set("purchases", member(today())),
        Some("shop") => fields.set("purchases", shop(today())),
        _ => {}
    }
}

fn member(today: Date) -> String {
    let rows = PURCHASES.map(|(ago, amount)| format!("{},{amount}\n", today - ago.days()));
    format!("Date,Amount\n{}", rows.concat())
}

/// Sixty customers over eighteen months, who each join, and buy, at a pace of their own.
fn shop(today: Date) -> String {
    let orders = (1..=60).flat_map(|who: i32| {
        let (joined, gap) = (540 - who * who * 7 % 430, 12 + who * 29 % 47);
        (0..=joined / gap).map(move |order| {
            let day = today - (joined - order * gap).days();
            let cents = 1500 + who * 631 % 4000 + (who + order) * 977 % 3000;
            format!("C{who},{day},{}.{:02}\n", cents / 100, cents % 100)
        })
    });
    format!("Customer,Date,Amount\n{}", String::from_iter(orders))
}

pub fn welcome() -> Markup {
    let ask = |question, name, value| {
        let fields = Fields::default().with("ask", question);
        fields.with(name, value).url(TIERS)
    };
    html! {
        .card #welcome {
            h1 { "What does a tier cost?" }
            p {
                "From " b { "your purchases" } ", see your tier, the day it drops, and the least spend "
                "that keeps it. " a href=(ask("purchases", "example", "member")) { "Try some purchases" }
            }
            p {
                "From " b { "a shop’s orders" } ", see who holds each tier, who drops soon, and what "
                "other thresholds would cost. " a href=(ask("purchases", "example", "shop")) { "Try a shop" }
            }
            p {
                "From " b { "a tier history" } ", see the least and the most that can have been "
                "spent. " a href=(ask("history", "history", HISTORY)) { "Try a history" }
            }
        }
    }
}
