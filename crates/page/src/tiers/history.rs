//! The answer about a tier history: each period's range, or the conflict.

use chalker_answers::choice;
use chalker_tiers::{AmountRange, Bounds, Conflict, Evidence, Program, bounds};
use maud::{Markup, html};

use super::plot::{Axes, Level, percent};
use super::{example_history, program};
use crate::fields::{Beside, Fields, Refusal, quoted};
use crate::form::Form;
use crate::limits;

const PRIORS: [(&str, &str); 2] = [("zero", "Nothing"), ("unknown", "Unknown")];
const MOST_TICKS: usize = 10;

pub fn controls(form: Form, program: Option<&Program>) -> Markup {
    let example = program.map(example_history::of).unwrap_or_default();
    html! {
        (form.lines("history", "Tiers, oldest first", &example, 3))
        p.faint { "Write names or initials, ? for one you don't know, and none for no tier." }
        (form.radios("prior", "Spend before the first period", &PRIORS))
    }
}

pub fn answer(fields: &Fields, program: &Program) -> Result<Markup, Refusal> {
    let prior = fields.one_of("prior", choice::PRIORS)?;
    let evidence = Evidence::from_history(program, fields.typed("history")).beside("history")?;
    if evidence.periods() > limits::PERIODS {
        let (most, noun) = (limits::PERIODS, program.calendar().noun());
        let words =
            format!("the page takes up to {most} {noun}s; `chalker tiers bounds` takes more");
        return Err(Refusal::new("history", words));
    }
    let answer = bounds(program, &evidence, prior).beside("history")?;
    Ok(html! {
        .card #bounds {
            h1 {
                @match &answer {
                    Ok(bounds) => { "Total spend: " (bounds.total.in_words(program.unit())) }
                    Err(_) => "That history is impossible",
                }
            }
            (program::named(fields, program))
            @match &answer {
                Ok(bounds) => (ranges(program, &evidence, bounds)),
                Err(conflict) => (impossible(program, conflict)),
            }
            p.faint { (prior.assumptions(program)) }
        }
    })
}

fn impossible(program: &Program, conflict: &Conflict) -> Markup {
    html! {
        p.lead { (quoted(conflict.reason())) }
        @if let Some(background) = conflict.background() { p { (quoted(background)) } }
        @if conflict.possible_with_unknown_prior() {
            p {
                "Earlier spend would explain it. "
                button.link form="question" name="prior" value="unknown" { "Allow earlier spend" }
            }
        }
        p { "Without any one of these, the others agree:" }
        table {
            thead { tr { th.capital { (program.calendar().noun()) } th { "Tier" } } }
            tbody {
                @for (period, fact) in conflict.facts() {
                    tr { td { (period + 1) } td { (fact.cell(program)) } }
                }
            }
        }
    }
}

fn ranges(program: &Program, evidence: &Evidence, bounds: &Bounds) -> Markup {
    let unit = program.unit();
    let mut tiers = vec!["?".to_owned(); evidence.periods()];
    for (period, fact) in evidence.facts() {
        tiers[*period] = fact.cell(program);
    }
    html! {
        (plot(program, &bounds.periods))
        table {
            thead {
                tr {
                    th.capital { (program.calendar().noun()) } th { "Tier" }
                    th.figure { "Least" } th.figure { "Most" }
                }
            }
            tbody {
                @for ((number, tier), range) in (1..).zip(&tiers).zip(&bounds.periods) {
                    tr {
                        td { (number) } td.tier { (tier) }
                        td.figure { (unit.grouped(range.min)) }
                        td.figure { (range.max.map_or("no limit".to_owned(), |max| unit.grouped(max))) }
                    }
                }
            }
        }
    }
}

fn plot(program: &Program, ranges: &[AmountRange]) -> Markup {
    let ends = ranges.iter().map(|range| range.max.unwrap_or(range.min));
    let highest = ends.max().unwrap_or_default();
    let axes = Axes::new(ranges.len(), [highest]);
    let width = percent(axes.x(0.6));
    let marks = html! {
        (axes.levels(Level::round_ones(highest, |level| program.unit().grouped(level))))
        @for (period, range) in ranges.iter().enumerate() {
            @let [left, right] = [0.2, 0.8].map(|edge| percent(axes.x(period as f64 + edge)));
            @let (top, bottom) = (range.max.map_or(0.0, |max| axes.y(max)), axes.y(range.min));
            rect.range.open[range.max.is_none()] x=(left) width=(width)
                y=(percent(top)) height=(percent(bottom - top)) {
                title { (period + 1) ": " (range.in_words(program.unit())) }
            }
            line.least x1=(left) x2=(right) y1=(percent(bottom)) y2=(percent(bottom)) {}
        }
    };
    let periods = (0..ranges.len()).step_by(ranges.len().div_ceil(MOST_TICKS).max(1));
    let ticks = periods.map(|period| (axes.x(period as f64 + 0.5), (period + 1).to_string()));
    let key = html! {
        span.least { "The least" }
        span.range { "Up to the most" }
        @if ranges.iter().any(|range| range.max.is_none()) { span.range.open { "No limit" } }
    };
    let title = format!("What each {} can have cost", program.calendar().noun());
    axes.figure(&title, marks, &ticks.collect::<Vec<_>>(), key)
}
