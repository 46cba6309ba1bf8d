//! Past matches, and the players whose skill they measure.

use std::cmp::Reverse;

use anyhow::Result;
use chalker_darts::{Match, MatchFileError};
use maud::{Markup, html};

use super::players::{Known, Players, is_same_name};
use super::scoreboard;
use super::settings::usual_skill;
use super::stored::{Backup, keep, route};
use crate::exchange::{Reply, Request, Response};
use crate::paths::{MATCH, PAST, REVIEW};
use crate::{limits, shell};

type Stored = (String, Result<Match, MatchFileError>);

/// With `refit`, each player's average becomes the one that their matches show.
pub fn reply(request: &Request) -> Result<Reply> {
    let backup = Backup::read(request.file.as_deref().unwrap_or_default())?;
    let files = backup.unwrap_or_default().matches.into_iter().rev();
    let mut matches: Vec<Stored> = files
        .map(|(id, file)| (id, Match::from_toml(&file)))
        .collect();
    matches.sort_by_key(|(_, record)| {
        Reverse(
            record
                .as_ref()
                .ok()
                .and_then(Match::date)
                .map(|date| date.replace('T', " ")),
        )
    });
    let current = request.fields.typed("stored-current").to_owned();
    let mut known = Players::sent(&request.fields);
    if !request.fields.is_ticked("refit") {
        return Ok(Reply::Now(page(&matches, &current, &known, &[])));
    }
    Ok(Reply::after_solve(move || {
        let records: Vec<_> = matches.iter().flat_map(|(_, record)| record).collect();
        for player in records.iter().flat_map(|record| record.players()) {
            if !player.is_bot() && known.find(player.name()).is_none() {
                known.0.push(Known::new(player.name(), usual_skill(), &[]));
            }
        }
        let remarks: Vec<_> = known
            .0
            .iter_mut()
            .map(|player| refit(player, &records))
            .collect();
        page(&matches, &current, &known, &remarks)
    }))
}

/// Says what was found. Too few darts change nothing.
fn refit(player: &mut Known, records: &[&Match]) -> String {
    let place = |record: &Match| {
        (record.players().iter())
            .position(|one| !one.is_bot() && is_same_name(one.name(), &player.name))
    };
    let played = records
        .iter()
        .filter_map(|&record| Some((record, place(record)?)));
    let mut played: Vec<_> = played.take(limits::MATCHES_FITTED).collect();
    played.reverse();
    match Match::fit_all(&played) {
        Ok(fit) if !fit.is_thin() => {
            let was = player.match_average;
            *player = Known::new(&player.name, fit.skill(), &player.preferred());
            format!("from {} darts; it was {was}", fit.darts_thrown())
        }
        Ok(fit) => format!("unchanged: {} darts are too few", fit.darts_thrown()),
        Err(reason) => format!("unchanged: {reason}"),
    }
}

/// `remarks` has one for each player once they are refitted.
fn page(matches: &[Stored], current: &str, known: &Players, remarks: &[String]) -> Response {
    let is_empty =
        |record: &Result<Match, _>| record.as_ref().is_ok_and(|one| one.entry_count() == 0);
    let (empty, played): (Vec<_>, Vec<_>) =
        matches.iter().partition(|(_, record)| is_empty(record));
    let view = html! {
        .past data-route=(PAST) {
            .card #matches {
                h1 { "Past matches" }
                @if played.is_empty() { p { "None yet. Every match that you play here is kept in this browser." } }
                ul { @for (id, record) in &played { li { (listed(id, record)) } } }
                .actions {
                    label.button { "Import" input #import type="file" multiple; }
                    button type="button" data-do="export-all" disabled[played.is_empty()] { "Export all" }
                }
                p.faint { "Import takes what Export gives, an Autodarts match, or a table of darts or visits." }
                p #imported role="status" {}
                p #import-error.error role="alert" {}
            }
            @if !played.is_empty() { (players(known, remarks)) }
        }
        @for (id, _) in empty.iter().filter(|(id, _)| id != current) { (keep(&format!("match.{id}"), None)) }
        @if !remarks.is_empty() { (known.keep()) }
    };
    Response::Html(200, shell::page("Past", view))
}

fn listed(id: &str, record: &Result<Match, MatchFileError>) -> Markup {
    let title = record.as_ref().map_or(
        "A match that cannot be read".to_owned(),
        scoreboard::standing,
    );
    let date = record
        .as_ref()
        .ok()
        .and_then(Match::date)
        .unwrap_or_default();
    let day: String = date.chars().take("2026-01-31".len()).collect();
    html! {
        b { (title) }
        small {
            @match record {
                Ok(record) => { @if !day.is_empty() { (day) " · " } (scoreboard::terms(record)) },
                Err(reason) => (reason),
            }
        }
        .actions {
            @if let Ok(record) = record {
                a.button href=(route(REVIEW, id)) { "Review" }
                @if record.winner().is_none() { a.button href=(route(MATCH, id)) { "Go on" } }
            }
            button type="button" data-export=(id) data-name={ "match-" (id) ".toml" } { "Export" }
            button type="button" data-delete=(id) data-question={ "Delete this match for good? " (title) } { "Delete" }
        }
    }
}

fn players(known: &Players, remarks: &[String]) -> Markup {
    html! {
        .card #players {
            h2 { "Players" }
            table {
                thead { tr { th { "Name" } th.figure { "Match average" } } }
                tbody {
                    @for (place, player) in known.0.iter().enumerate() {
                        tr {
                            td { (player.name) @if let Some(remark) = remarks.get(place) { small { (remark) } } }
                            td.figure { (format!("{:.1}", player.match_average)) }
                        }
                    }
                }
            }
            form action=(PAST) { button #refit name="refit" value="1" { "Measure them from their matches" } }
        }
    }
}
