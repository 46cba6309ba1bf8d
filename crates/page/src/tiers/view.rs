//! The tiers view: one form, which asks about purchases or about a tier history.

use chalker_answers::tiers::days::Now;
use maud::{Markup, html};

use super::{example, history, ledger, planning, program, purchases};
use crate::exchange::Response;
use crate::fields::{Fields, Refusal};
use crate::form::Form;
use crate::paths::TIERS;
use crate::shell;

const QUESTIONS: [(&str, &str); 2] = [("purchases", "Purchases"), ("history", "A tier history")];

pub fn unasked(fields: Fields, now: &Now) -> Response {
    page(fields, None, now)
}

pub fn answered(fields: Fields, file: Option<&[u8]>, now: &Now) -> Response {
    let answer = program::read(&fields).and_then(|program| {
        match fields.one_of("ask", &[("purchases", false), ("history", true)])? {
            true => history::answer(&fields, &program),
            false => purchases::answer(&fields, file, &program, now),
        }
    });
    page(fields, Some(answer), now)
}

fn page(mut fields: Fields, answer: Option<Result<Markup, Refusal>>, now: &Now) -> Response {
    program::fill_in(&mut fields);
    let form = Form {
        fields: &fields,
        refusal: answer.as_ref().and_then(|answer| answer.as_ref().err()),
    };
    let view = html! {
        .tiers {
            form #question.card method="post" action=(TIERS) enctype="multipart/form-data" {
                (program::controls(form))
                (form.radios("ask", "Start from", &QUESTIONS))
                .for-purchases {
                    (ledger::controls(form))
                    (planning::controls(form))
                }
                .for-history { (history::controls(form)) }
                button #answer-it.primary { "Work it out" }
                (form.error("request"))
            }
            section #answer tabindex="-1" aria-label="Answer" {
                @match &answer {
                    Some(Ok(answer)) => (answer),
                    _ => (example::welcome(now)),
                }
            }
        }
    };
    form.respond(shell::page("Tiers", view))
}
