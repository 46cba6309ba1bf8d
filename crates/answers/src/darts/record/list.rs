//! One player's legs as a plain list of visit totals or of beds.

use anyhow::{Context, Result, bail};
use chalker_darts::{Entry, Match, MatchEntry, MatchPlayer};

use super::form::Lines;
use super::scorer;
use super::setup::{Setup, UNNAMED};
use crate::darts::typed::{is_bounce_out, words};

const TABLE: &str = "a match needs a header, such as player,leg,hit or player,leg,score";

/// A bare number is a visit's total, and a new leg follows each finish.
pub fn read(lines: Lines, setup: &Setup) -> Result<Match> {
    let players = vec![MatchPlayer::new(UNNAMED, setup.start_of(0))];
    let mut play = Match::new(&setup.game, players, None)?;
    for (line, text) in lines {
        for word in words(&text) {
            let entry = match word.parse::<Entry>() {
                _ if is_bounce_out(&word) => MatchEntry::BOUNCE_OUT,
                Err(_) if play.entry_count() == 0 => {
                    bail!("line {line}: {word:?} is neither a total nor a dart; {TABLE}")
                }
                entry => entry.with_context(|| format!("line {line}"))?.into(),
            };
            if play.leg().winner().is_some() {
                play.next_leg()?;
            }
            scorer::enter(&mut play, 0, entry).with_context(|| format!("line {line}"))?;
        }
    }
    Ok(play)
}
