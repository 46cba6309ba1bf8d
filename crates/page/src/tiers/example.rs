//! What stands in the answer's place before a question.

use chalker_answers::tiers::days::Now;
use jiff::ToSpan;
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

pub fn welcome(now: &Now) -> Markup {
    let today = now.today(&program::starter());
    let rows = PURCHASES.map(|(ago, amount)| format!("{},{amount}\n", today - ago.days()));
    let ask = |question| Fields::default().with("ask", question);
    let purchases = ask("purchases").with("purchases", format!("Date,Amount\n{}", rows.concat()));
    let history = ask("history").with(
        "history",
        "none, Silver, Silver, Gold, Gold, ?, Silver, none",
    );
    html! {
        .card #welcome {
            h1 { "What does your tier cost?" }
            p {
                "From " b { "purchases" } ", see your tier, the day it drops, and the least spend "
                "that keeps it. " a href=(purchases.url(TIERS)) { "Try some purchases" }
            }
            p {
                "From " b { "a tier history" } ", see the least and the most that can have been "
                "spent. " a href=(history.url(TIERS)) { "Try a history" }
            }
            p.faint { "Nothing that you paste or upload is stored." }
        }
    }
}
