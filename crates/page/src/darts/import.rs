//! Takes in matches from a file, for the script to store.

use anyhow::{Context, Result};
use chalker_darts::Match;
use maud::{Markup, html};

use super::players::Players;
use super::stored::{Backup, keep, keep_match, new_id};
use crate::exchange::{Request, Response};

pub fn import(request: &Request) -> Response {
    match read(request) {
        Ok(kept) => Response::Html(200, kept),
        Err(error) => Response::Html(422, html! { p { (format!("{error:#}")) } }),
    }
}

fn read(request: &Request) -> Result<Markup> {
    let (file, id) = (
        request.file.as_deref().context("no file came")?,
        new_id(request),
    );
    let Some(backup) = Backup::read(file)? else {
        let record = Match::from_toml(&String::from_utf8_lossy(file))?;
        return Ok(html! { p { "1 match" } (keep_match(&id, &record)) });
    };
    let mut known = Players::sent(&request.fields);
    for player in Players::read(&backup.players.unwrap_or_default()).0 {
        if known.find(&player.name).is_none() {
            known.0.push(player);
        }
    }
    let count = backup.matches.len();
    Ok(html! {
        p { (count) @if count == 1 { " match" } @else { " matches" } }
        // Under new ids, so that nothing played since the export is replaced.
        @for (place, file) in backup.matches.values().enumerate() { (keep(&format!("match.{id}-{place:05}"), Some(file))) }
        (known.keep())
    })
}
