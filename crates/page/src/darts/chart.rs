//! The checkout chart: a list to read on a screen, and the A4 sheet that prints.

use chalker_answers::darts::chart::{Sheet, chart_svg};
use chalker_answers::darts::routes::{conditions, percent};
use chalker_answers::darts::words::{darts_in_words, spaced};
use chalker_darts::{DARTS_PER_VISIT, Router};
use maud::{Markup, PreEscaped, html};

use super::settings;
use crate::fields::{Beside, Fields, Refusal};
use crate::paths::CHART;

pub fn view(fields: &Fields, router: &Router) -> Result<Markup, Refusal> {
    let darts_left = fields
        .read("darts-left", str::parse)?
        .unwrap_or(DARTS_PER_VISIT);
    let sheet = Sheet::new(router, darts_left).beside("darts-left")?;
    let state = settings::state(fields);
    Ok(html! {
        .chart {
            .toolbar {
                nav.segments aria-label="Darts in hand" {
                    @for darts in (1..=DARTS_PER_VISIT).rev() {
                        a href=(state.with("darts-left", darts.to_string()).url(CHART))
                            aria-current=[(darts == darts_left).then_some("page")] {
                            (darts_in_words(darts))
                        }
                    }
                }
                button #print.primary type="button" data-do="print" { "Print" }
            }
            p.faint { "For " (conditions(router)) ". " (sheet.notes.join(" ")) }
            ul.routes {
                @for route in sheet.routes.iter().rev() {
                    li.bogey[!route.is_finish()] {
                        b { (route.score()) } " " span { (spaced(route.darts())) } " "
                        small { @if route.is_finish() { (percent(route)) } @else { "leaves " (route.leaves()) } }
                    }
                }
            }
        }
        // The `svg` crate has escaped its text.
        .paper { (PreEscaped(chart_svg(&sheet))) }
    })
}
