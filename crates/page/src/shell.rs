//! What surrounds every view.

use maud::{DOCTYPE, Markup, PreEscaped, html};

use crate::assets;
use crate::exchange::Response;
use crate::paths::{CHART, MATCH, PAST, SETUP, TIERS};

/// `title` is also the label of the link that is marked as the current one.
pub fn page(title: &str, view: Markup) -> Markup {
    page_with_chart(title, CHART, view)
}

/// As [`page`], with another address for the link to the chart.
pub fn page_with_chart(title: &str, chart: &str, view: Markup) -> Markup {
    let links = [
        ("Match", MATCH),
        ("New", SETUP),
        ("Past", PAST),
        ("Chart", chart),
        ("Tiers", TIERS),
    ];
    let bar = html! {
        b.brand { "Chalker" }
        nav {
            @for (label, href) in links {
                a href=(href) aria-current=[(label == title).then_some("page")] { (label) }
            }
        }
    };
    document(&format!("{title} · Chalker"), "/", html! {}, bar, view)
}

/// The static site's one file of HTML, which its script fills. `head` is the host's own part.
pub fn site_index(head: &str) -> String {
    let view = html! { p #opening.faint { "Opening…" } };
    let (head, bar) = (PreEscaped(head.to_owned()), html! { b.brand { "Chalker" } });
    document("Chalker", "", head, bar, view).into_string()
}

fn document(title: &str, root: &str, head: Markup, bar: Markup, view: Markup) -> Markup {
    html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta name="theme-color" content="#141c1a";
                (head)
                title { (title) }
                link rel="icon" href={ (root) "assets/icon.svg" };
                link rel="stylesheet" href={ (root) "assets/page.css" };
                // Otherwise each import is found only once the one before it has come.
                @for script in assets::scripts() { link rel="modulepreload" href={ (root) "assets/" (script) }; }
                script type="module" src={ (root) "assets/page.js" } {}
            }
            body {
                header { (bar) }
                noscript { p.error { "Turn on JavaScript to tap the board and to see where to aim." } }
                p #alarm role="alert" {}
                main { (view) }
                p #spoken.spoken role="status" {}
            }
        }
    }
}

pub fn not_found() -> Response {
    let view = html! { h1 { "There is nothing at this address" } };
    Response::Html(404, page("Not found", view))
}
