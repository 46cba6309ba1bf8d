//! Which darts view a request gets.

use std::sync::Arc;

use super::play::Play;
use super::settings::{self, Settings};
use super::tables::Tables;
use super::{aim, chart, leg_view, setup_view};
use crate::fields::{Fields, Refusal};
use crate::form::Form;
use crate::paths::{AIM, CHART, LEG, SETUP, TIERS};
use crate::response::{Reply, Response};
use crate::shell::{self, Link};

/// If the settings or the leg in the address are bad, the rules are shown for fixing.
pub fn reply(tables: &Arc<Tables>, path: &str, fields: &Fields) -> Reply {
    let view = || {
        let settings = Settings::read(fields)?;
        match path {
            AIM => Ok(aim::reply(
                tables,
                &Play::replay(&settings, fields.typed("leg"))?,
            )),
            CHART => chart(tables, &settings, fields.clone()),
            _ => leg(tables, &settings, fields).map(Reply::Now),
        }
    };
    match path {
        SETUP => Reply::Now(setup(fields, None)),
        _ => view().unwrap_or_else(|refusal| Reply::Now(setup(fields, Some(&refusal)))),
    }
}

/// The bar at the top, whose links keep the leg.
fn links(fields: &Fields) -> [Link; 4] {
    let state = settings::state(fields);
    [
        ("Leg", state.url(LEG)),
        ("Rules", state.url(SETUP)),
        ("Chart", state.url(CHART)),
        ("Tiers", TIERS.to_owned()),
    ]
}

fn setup(fields: &Fields, refusal: Option<&Refusal>) -> Response {
    let form = Form { fields, refusal };
    form.respond(shell::page("Rules", &links(fields), setup_view::view(form)))
}

/// Shows the leg. With `enter` or `undo` it redirects to the leg that follows.
fn leg(tables: &Tables, settings: &Settings, fields: &Fields) -> Result<Response, Refusal> {
    let routers = (settings.players.iter()).map(|player| tables.router(&settings.game, player));
    let routers = routers.collect::<Result<Vec<_>, _>>()?;
    let play = Play::replay(settings, fields.typed("leg"))?;
    let applied = play.apply(fields).transpose();
    if let Ok(Some(entries)) = applied {
        let next = settings::state(&fields.with("leg", entries));
        return Ok(Response::Redirect(next.url(LEG)));
    }
    let refusal = applied.as_ref().err();
    let form = Form { fields, refusal };
    let view = leg_view::view(form, &play, &routers);
    Ok(form.respond(shell::page("Leg", &links(fields), view)))
}

fn chart(tables: &Tables, settings: &Settings, fields: Fields) -> Result<Reply, Refusal> {
    let router = tables.router(&settings.game, &settings.players[0])?;
    let draw = move || match chart::view(&fields, &router) {
        Ok(view) => Response::Html(200, shell::page("Chart", &links(&fields), view)),
        Err(refusal) => setup(&fields, Some(&refusal)),
    };
    Ok(Reply::AfterSolve(Box::new(draw)))
}
