//! A match, reviewed.

use std::sync::Arc;

use chalker_darts::Match;
use maud::html;

use super::scoreboard;
use super::tables::Tables;
use crate::exchange::{Reply, Response};
use crate::shell;

pub fn reply(_: &Arc<Tables>, _: &str, record: Match) -> Reply {
    let view = html! { .review.card { h1 { (scoreboard::standing(&record)) } p { (scoreboard::terms(&record)) } } };
    Reply::Now(Response::Html(200, shell::page("Review", view)))
}
