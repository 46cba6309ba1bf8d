//! Which darts view a request gets.

use std::sync::Arc;

use chalker_darts::{Match, Router, fair_starts};
use maud::{Markup, html};

use super::play::{Play, check_length};
use super::players::Players;
use super::settings::{self, SEATS, Settings};
use super::stored::{self, keep, keep_match};
use super::tables::Tables;
use super::{aim, chart, leg_view, past, review, setup_view};
use crate::exchange::{Reply, Request, Response};
use crate::fields::{Beside, Fields, Refusal};
use crate::form::Form;
use crate::paths::{AIM, CHART, LEG, MATCH, PAST, REVIEW, SETUP};
use crate::shell;

/// If the settings or the match are bad, the form for a new match says why.
pub fn reply(tables: &Arc<Tables>, request: Request) -> Reply {
    let fields = &request.fields;
    let sent = (request.path != PAST).then(|| stored::sent_match(&request));
    let sent = sent.flatten().transpose();
    let reply = sent.and_then(|sent| match (request.path.as_str(), sent) {
        (SETUP, _) if fields.is_ticked("fair") => fair(fields),
        (SETUP, sent) => Ok(Reply::Now(setup(
            &settings::given_or_last(fields),
            None,
            sent,
        ))),
        (LEG, _) => new_match(&request).map(Reply::Now),
        (MATCH, Some((id, record))) => Ok(Reply::Now(stored_match(
            id,
            Play::stored(record, fields),
            fields,
        ))),
        (AIM, Some((_, record))) => Ok(aim::reply(tables, Play::stored(record, fields), fields)),
        (AIM, None) => Ok(aim::reply(
            tables,
            Play::named(&Settings::read(fields)?, fields, 0)?,
            fields,
        )),
        (REVIEW, Some((id, record))) => Ok(review::reply(id, record)),
        (CHART, _) => Ok(chart::reply(tables, settings::given_or_last(fields))),
        (PAST, _) => past::reply(&request).beside("leg"),
        (MATCH | REVIEW, None) => Ok(Reply::Now(no_match())),
        _ => Ok(Reply::Now(shell::not_found())),
    });
    reply.unwrap_or_else(|refusal| Reply::Now(setup(fields, Some(&refusal), None)))
}

fn setup(fields: &Fields, refusal: Option<&Refusal>, last: Option<(&str, Match)>) -> Response {
    let form = Form { fields, refusal };
    let unfinished =
        last.filter(|(_, record)| record.entry_count() > 0 && record.winner().is_none());
    let view = html! {
        @if let Some((id, record)) = unfinished { (setup_view::resume(id, &record)) }
        div data-route=(settings::state(fields).url(SETUP)) { (setup_view::view(form)) }
    };
    form.respond(shell::page("New", view))
}

/// For a view of a match that did not come with the request: the script has yet to send it, or has none.
fn no_match() -> Response {
    let view = html! {
        .card.setup {
            p { "A match is kept in the browser in which it was played, under Past." }
            a.button.primary href=(SETUP) { "Start a new match" }
        }
    };
    Response::Html(200, shell::page("Match", view))
}

/// The form again, with each player's fair start filled in.
fn fair(fields: &Fields) -> Result<Reply, Refusal> {
    let (settings, mut fields) = (Settings::read(fields)?, fields.clone());
    Ok(Reply::after_solve(move || {
        let skills: Vec<_> = settings.players.iter().map(|one| one.skill).collect();
        let starts = fair_starts(&settings.game, &skills, settings.start).beside("player-start");
        for (seat, start) in SEATS.iter().zip(starts.iter().flatten()) {
            fields.set(seat.start, start.to_string());
        }
        setup(&fields, starts.as_ref().err(), None)
    }))
}

/// Shows the match in the address, for the script to store. With `enter` or `undo` it redirects to
/// the one that follows.
fn new_match(request: &Request) -> Result<Response, Refusal> {
    let (fields, now) = (&request.fields, &request.now);
    let settings = Settings::read(fields)?;
    let mut play = Play::named(&settings, fields, now.time.as_millisecond() as u32)?;
    let (mut known, mut draft) = (
        Players::sent(fields),
        settings::state(fields).with("leg", ""),
    );
    for (player, seat) in settings.players.iter().zip(&SEATS).rev() {
        if !player.preferred.is_empty() {
            Router::new(&settings.game, player.skill)
                .prefer(&player.preferred)
                .beside(seat.prefer)?;
        }
        if !player.is_bot {
            known.remember(&player.name, player.skill, &player.preferred);
            seat.personal().iter().for_each(|name| draft.set(name, ""));
        }
    }
    let fits = |next: Play| {
        check_length(next.record.entry_count())
            .beside("enter")
            .map(|()| next)
    };
    let tapped = (play.after_tap(fields).map(|next| next.and_then(fits))).transpose();
    if let Ok(Some(next)) = &tapped {
        return Ok(Response::Redirect(
            settings::state(&fields.with("leg", next.entries())).url(LEG),
        ));
    }
    let date = now.time.to_zoned_datetime(now.zone.clone());
    // `strftime` would add kilobytes to the site.
    let date = format!("{} {:02}:{:02}", date.date(), date.hour(), date.minute());
    play.record = play.record.with_date(date);
    let id = stored::new_id(request);
    let kept = html! { (keep_match(&id, &play.record)) @if fields.has("stored-players") { (known.keep()) } (keep("setup", Some(&draft.query()))) };
    let address = settings::state(fields).with("enter", fields.typed("enter"));
    let refusal = tapped.as_ref().err();
    Ok(match_page(
        Form { fields, refusal },
        &id,
        &play,
        &address,
        kept,
    ))
}

fn stored_match(id: &str, play: Play, fields: &Fields) -> Response {
    let (play, kept, refusal) = match play.after_tap(fields) {
        Some(Ok(next)) => {
            let kept = keep_match(id, &next.record);
            (next, kept, None)
        }
        tapped => (play, html! {}, tapped.and_then(Result::err)),
    };
    let refusal = refusal.as_ref();
    match_page(
        Form { fields, refusal },
        id,
        &play,
        &Fields::default(),
        kept,
    )
}

fn match_page(form: Form, id: &str, play: &Play, address: &Fields, kept: Markup) -> Response {
    let view = html! {
        (leg_view::view(form, id, play, address))
        (kept)
        (keep("current", Some(id)))
        @if let Some(pad) = form.fields.given("pad") { (keep("pad", Some(pad))) }
    };
    form.respond(shell::page_with_chart(
        "Match",
        &chart::route_for(play),
        view,
    ))
}
