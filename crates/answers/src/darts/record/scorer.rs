//! Entering a record that says who threw, and naming the place where it breaks the rules.

use anyhow::{Context, Result, bail};
use chalker_darts::{Dart, Match, MatchEntry};

use crate::darts::words::darts_in_words;

/// Enters one dart or total. Darts after a bust by the same player fill that visit.
pub fn enter(play: &mut Match, player: usize, entry: MatchEntry) -> Result<()> {
    let leg = play.leg();
    let is_again = leg
        .played()
        .last()
        .is_some_and(|last| last.player == player);
    if player != play.thrower() && is_again && leg.has_bust_to_fill() && entry.dart().is_some() {
        return judge(play, MatchEntry::AFTER_BUST);
    }
    if player != play.thrower() && leg.winner().is_none() {
        require_closed_visit(play)?;
        let name = play.players()[player].name();
        bail!(
            "{}: this is {name}'s, out of turn; give every visit in the order thrown, and 0 for one that scored nothing",
            play.place()
        );
    }
    judge(play, entry)
}

/// Enters the darts of one visit, which may go on being written after it has ended.
pub fn enter_visit(
    play: &mut Match,
    player: usize,
    darts: impl IntoIterator<Item = MatchEntry>,
) -> Result<()> {
    require_closed_visit(play)?;
    for (thrown, dart) in darts.into_iter().enumerate() {
        if thrown == 0 || play.side().is_mid_visit() {
            enter(play, player, dart)?;
        } else if play.leg().has_bust_to_fill() {
            judge(play, MatchEntry::AFTER_BUST)?;
        } else if play.leg().winner().is_none() {
            bail!(
                "{}: the visit before this one has more than 3 darts",
                play.place()
            );
        } else if dart.dart() != Some(Dart::MISS) {
            judge(play, dart)?;
        }
    }
    Ok(())
}

fn require_closed_visit(play: &Match) -> Result<()> {
    if let Some(open) = play.side().visits().last().filter(|visit| visit.is_open()) {
        let darts = darts_in_words(open.darts_thrown());
        bail!(
            "{} has only {darts}; write MISS for each that scored nothing",
            play.place()
        );
    }
    Ok(())
}

fn judge(play: &mut Match, entry: MatchEntry) -> Result<()> {
    let entered = play.enter(entry).map(drop);
    entered.with_context(|| format!("{} ({})", play.place(), entry.entry()))
}
