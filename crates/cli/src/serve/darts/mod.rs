//! The darts views: the rules, the leg and the chart.

mod aim;
mod board;
mod chart;
mod duels;
mod keypad;
mod leg_view;
mod memo;
mod play;
mod settings;
mod setup_view;
mod tables;

use std::sync::Arc;

use axum::Router;
use axum::extract::State;
use axum::response::{IntoResponse, Redirect, Response};
use axum::routing::get;
use maud::Markup;

use super::fields::{Fields, Refusal};
use super::form::Form;
use super::lane::Failure;
use super::shell::{self, Link};
use crate::darts::duel::CacheArg;
use aim::Moment;
use play::Play;
use settings::Settings;
use tables::Tables;

const SETUP: &str = "/";
const LEG: &str = "/darts";
const AIM: &str = "/darts/aim";
const CHART: &str = "/darts/chart";

type Shared = State<Arc<Tables>>;

pub fn routes(cache: CacheArg) -> Router {
    Router::new()
        .route(SETUP, get(setup))
        .route(LEG, get(leg))
        .route(AIM, get(aim))
        .route(CHART, get(chart))
        .with_state(Arc::new(Tables::new(cache)))
}

/// Why a view is not shown.
enum Stop {
    /// The settings or the leg in the address are bad, so the rules are shown for mending.
    Refused(Fields, Refusal),
    Failed(Failure),
}

impl From<Failure> for Stop {
    fn from(failure: Failure) -> Self {
        Self::Failed(failure)
    }
}

impl IntoResponse for Stop {
    fn into_response(self) -> Response {
        match self {
            Self::Refused(fields, refusal) => setup_page(&fields, Some(&refusal)),
            Self::Failed(failure) => failure.into_response(),
        }
    }
}

fn refused(fields: &Fields) -> impl Fn(Refusal) -> Stop {
    |refusal| Stop::Refused(fields.clone(), refusal)
}

/// The bar at the top, whose links keep the leg.
fn links(fields: &Fields) -> [Link; 4] {
    let state = settings::state(fields);
    [
        ("Leg", state.url(LEG)),
        ("Rules", state.url(SETUP)),
        ("Chart", state.url(CHART)),
        ("Tiers", "/tiers".to_owned()),
    ]
}

fn setup_page(fields: &Fields, refusal: Option<&Refusal>) -> Response {
    let form = Form { fields, refusal };
    let page = shell::page("Rules", &links(fields), setup_view::view(form));
    (form.status(), page).into_response()
}

async fn setup(fields: Fields) -> Response {
    setup_page(&fields, None)
}

/// Shows the leg. With `enter` or `undo` it redirects to the leg that follows.
async fn leg(State(tables): Shared, fields: Fields) -> Result<Response, Stop> {
    let settings = Settings::read(&fields).map_err(refused(&fields))?;
    let mut routers = Vec::new();
    for place in 0..settings.players.len() {
        routers.push(
            tables
                .router(&settings, place)
                .await?
                .map_err(refused(&fields))?,
        );
    }
    let respond = move || {
        let play = Play::replay(&settings, fields.typed("leg")).map_err(refused(&fields))?;
        let refusal = match play.apply(&fields) {
            Some(Ok(entries)) => {
                let next = settings::state(&fields.with("leg", entries));
                return Ok(Redirect::to(&next.url(LEG)).into_response());
            }
            Some(Err(refusal)) => Some(refusal),
            None => None,
        };
        let form = Form {
            fields: &fields,
            refusal: refusal.as_ref(),
        };
        let view = leg_view::view(form, &play, &routers);
        Ok((form.status(), shell::page("Leg", &links(&fields), view)).into_response())
    };
    tables.taps.run(respond).await?
}

async fn aim(State(tables): Shared, fields: Fields) -> Result<Markup, Stop> {
    let replay = move || {
        let settings = Settings::read(&fields).map_err(refused(&fields))?;
        let play = Play::replay(&settings, fields.typed("leg")).map_err(refused(&fields))?;
        Ok::<_, Stop>((Moment::of(&play), settings))
    };
    let (moment, settings) = tables.taps.run(replay).await??;
    Ok(aim::parts(&tables, &settings, moment).await?)
}

async fn chart(State(tables): Shared, fields: Fields) -> Result<Markup, Stop> {
    let settings = Settings::read(&fields).map_err(refused(&fields))?;
    let router = tables
        .router(&settings, 0)
        .await?
        .map_err(refused(&fields))?;
    let draw = move || {
        let view = chart::view(&fields, &router).map_err(refused(&fields))?;
        Ok(shell::page("Chart", &links(&fields), view))
    };
    tables.solves.run(draw).await?
}
