//! What surrounds every view.

use maud::{DOCTYPE, Markup, html};

use crate::paths::{SETUP, TIERS};
use crate::response::Response;

/// A link in the bar at the top: its label and its address.
pub type Link = (&'static str, String);

/// `title` is also the label of the link that is marked as the current one.
pub fn page(title: &str, links: &[Link], view: Markup) -> Markup {
    html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                title { (title) " · Chalker" }
                link rel="icon" href="/assets/icon.svg";
                link rel="stylesheet" href="/assets/page.css";
                script type="module" src="/assets/page.js" {}
            }
            body {
                header {
                    a.brand href="/" { "Chalker" }
                    nav {
                        @for (label, href) in links {
                            a href=(href) aria-current=[(*label == title).then_some("page")] { (label) }
                        }
                    }
                }
                noscript { p.error { "Turn on JavaScript to tap the board and to see where to aim." } }
                main { (view) }
            }
        }
    }
}

/// The links of a view that belongs to no leg.
pub fn halves() -> [Link; 2] {
    [("Darts", SETUP.to_owned()), ("Tiers", TIERS.to_owned())]
}

pub fn not_found() -> Response {
    let view = html! { h1 { "There is nothing at this address" } };
    Response::Html(404, page("Not found", &halves(), view))
}
