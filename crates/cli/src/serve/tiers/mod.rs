//! The tiers view: one form, which asks about purchases or about a tier history.

mod example;
mod history;
mod ledger;
mod planning;
mod plot;
mod program;
mod purchases;
mod totals_plot;
mod upload;

use std::sync::Arc;

use axum::Router;
use axum::extract::{DefaultBodyLimit, Request, State};
use axum::http::StatusCode;
use axum::routing::get;
use maud::{Markup, html};

use super::fields::{Fields, Refusal};
use super::form::Form;
use super::lane::{Failure, Lane};
use super::{limits, shell};

const PATH: &str = "/tiers";
const QUESTIONS: [(&str, &str); 2] = [("purchases", "Purchases"), ("history", "A tier history")];

type Page = (StatusCode, Markup);

pub fn routes() -> Router {
    Router::new()
        .route(PATH, get(from_query).post(from_form))
        .layer(DefaultBodyLimit::max(limits::BODY_MIB << 20))
        .with_state(Arc::new(Lane::new(limits::UPLOADS)))
}

async fn from_query(State(lane): State<Arc<Lane>>, fields: Fields) -> Result<Page, Failure> {
    if fields.given("ask").is_none() {
        return Ok(page(fields, None));
    }
    lane.run(|| answered(fields, None)).await
}

async fn from_form(State(lane): State<Arc<Lane>>, request: Request) -> Result<Page, Failure> {
    upload::check_length(request.headers())?;
    // Taken before the body is read, so that few bodies are in memory at once.
    let slot = lane.slot().await?;
    let (fields, file) = upload::receive(request).await?;
    slot.run(move || answered(fields, file.as_deref())).await
}

fn answered(fields: Fields, file: Option<&[u8]>) -> Page {
    let answer = program::read(&fields).and_then(|program| {
        match fields.one_of("ask", &[("purchases", false), ("history", true)])? {
            true => history::answer(&fields, &program),
            false => purchases::answer(&fields, file, &program),
        }
    });
    page(fields, Some(answer))
}

fn page(mut fields: Fields, answer: Option<Result<Markup, Refusal>>) -> Page {
    program::fill_in(&mut fields);
    let form = Form {
        fields: &fields,
        refusal: answer.as_ref().and_then(|answer| answer.as_ref().err()),
    };
    let view = html! {
        .tiers {
            form #question.card method="post" action=(PATH) enctype="multipart/form-data" {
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
                    _ => (example::welcome()),
                }
            }
        }
    };
    (form.status(), shell::page("Tiers", &shell::halves(), view))
}
