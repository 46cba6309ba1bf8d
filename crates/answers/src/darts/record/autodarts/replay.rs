//! An Autodarts match, refereed by its own rules on its own board.

use anyhow::{Result, bail, ensure};
use chalker_darts::{Board, Bull, Game, Layout, Match, MatchEntry, MatchFormat, MatchPlayer, Rule};

use super::log::{Log, Throw, Turn};
use crate::darts::record::scorer;
use crate::darts::record::setup::{Setup, UNNAMED};

/// Autodarts calls a dart a treble from 97 mm and a double from 160 mm, wires included.
const BOARD: &str = r#"
name = "Autodarts"
numbers = [20, 1, 18, 4, 13, 6, 10, 15, 2, 17, 3, 19, 7, 16, 8, 11, 14, 9, 12, 5]
rings = ["double", "treble"]
outer_bull = true
radii = { bullseye = 6.35, outer_bull = 15.9, treble = [97, 107], double = [160, 170] }
"#;

/// `game` on the board by which Autodarts names beds, unless the user chose another.
pub fn on_own_board(game: &Game) -> Game {
    if *game.board() != Board::standard() {
        return game.clone();
    }
    Game::new(Board::from_toml(BOARD).expect("the board is valid"))
        .with_in(game.in_rule())
        .with_out(game.out_rule())
        .with_bull(game.bull())
}

pub fn replay(log: &Log, setup: &Setup) -> Result<Match> {
    if let Some(variant) = log.settings.variant.as_ref().filter(|_| !log.is_x01()) {
        bail!("this is a game of {variant:?}, and only x01 is refereed");
    }
    let (game, turns) = (game(log, setup)?, in_order(log));
    let layout = game.layout()?;
    let order = throwing_order(log, &turns);
    let place_of = |turn: &Turn| order.iter().position(|&id| id == turn.player).unwrap_or(0);
    let names = log.names();
    let player = |(place, &id): (usize, &u8)| {
        let first = turns.iter().find(|turn| turn.player == id);
        let own = first
            .and_then(|turn| start_of(turn))
            .filter(|_| log.is_x01());
        let name = Some(names[usize::from(id)]).filter(|name| !name.is_empty());
        let start = own.or(log.settings.start).unwrap_or(setup.start_of(place));
        MatchPlayer::new(name.unwrap_or(UNNAMED), start)
    };
    let players = order.iter().enumerate().map(player).collect();
    // One player's half of a match may have won any number of legs.
    let format = (log.settings.legs_to_win.filter(|_| order.len() > 1)).and_then(|legs| {
        MatchFormat::first_to(legs, log.settings.sets_to_win.unwrap_or(1).max(1)).ok()
    });
    let mut play = Match::new(&game, players, format)?;

    for (index, turn) in turns.iter().enumerate() {
        let player = place_of(turn);
        let next = turns.get(index + 1).filter(|next| !begins_leg(turn, next));
        let is_new =
            index == 0 || begins_leg(turns[index - 1], turn) || play.leg().winner().is_some();
        if is_new && log.throws_of(turn).is_empty() && index + 1 == turns.len() {
            break;
        }
        let begins_again = start_of(turn) == Some(play.players()[player].start())
            && start_of(turn) != Some(play.leg().sides()[player].position().score());
        if is_new || begins_again {
            play.begin_leg(player)?;
        }
        let (place, before) = (play.place(), play.entry_count());
        let darts = log
            .throws_of(turn)
            .iter()
            .map(|&throw| entry(throw, &layout));
        scorer::enter_visit(&mut play, player, darts)?;
        // A visit that was handed over early is charged in full.
        while next.is_some() && (play.side().is_mid_visit() || play.entry_count() == before) {
            scorer::enter(&mut play, player, MatchEntry::BOUNCE_OUT)?;
        }
        let left = play.leg().sides()[player].position().score();
        if let Some([said, _]) = turn.scores.filter(|_| log.is_x01()) {
            ensure!(
                left == u32::from(said),
                "{place}: its darts leave {left} ({game}), and the file says {said}"
            );
        }
    }
    Ok(log.settings.date.iter().fold(play, Match::with_date))
}

fn game(log: &Log, setup: &Setup) -> Result<Game> {
    let rule = |mode: &Option<String>, otherwise| {
        Ok(
            match mode.as_ref().map(|mode| mode.to_lowercase()).as_deref() {
                None => otherwise,
                Some("straight") => Rule::Straight,
                Some("double") => Rule::Double,
                Some("master") => Rule::Master,
                Some(other) => {
                    bail!("the rule {other:?} is not one of Straight, Double and Master")
                }
            },
        )
    };
    let bull = match log.settings.bull_mode.as_deref() {
        None => setup.game.bull(),
        Some("25/50") => Bull::Split,
        Some("50/50") => Bull::Fat,
        Some(other) => bail!("the `bullMode` {other:?} is neither 25/50 nor 50/50"),
    };
    Ok(on_own_board(&setup.game)
        .with_in(rule(&log.settings.in_mode, setup.game.in_rule())?)
        .with_out(rule(&log.settings.out_mode, setup.game.out_rule())?)
        .with_bull(bull))
}

/// A match in progress lists a leg's turns from the latest back.
fn in_order(log: &Log) -> Vec<&Turn> {
    let mut turns: Vec<&Turn> = log.turns.iter().collect();
    for leg in turns.chunk_by_mut(|a, b| a.list == b.list) {
        if leg.is_sorted_by(|a, b| a.round >= b.round) && leg[0].round > leg[leg.len() - 1].round {
            leg.reverse();
        }
    }
    turns
}

/// The ids of those who threw, turned so that the first of the list `players` leads.
fn throwing_order(log: &Log, turns: &[&Turn]) -> Vec<u8> {
    let mut order = Vec::new();
    for turn in turns {
        if !order.contains(&turn.player) {
            order.push(turn.player);
        }
    }
    let leads = |&id: &u8| {
        (log.listed.first()).is_some_and(|(first, _)| *first == log.ids[usize::from(id)])
    };
    let first = order.iter().position(leads).unwrap_or(0);
    order.rotate_left(first);
    order
}

fn begins_leg(before: &Turn, turn: &Turn) -> bool {
    turn.list != before.list || turn.round < before.round
}

fn start_of(turn: &Turn) -> Option<u32> {
    turn.scores
        .map(|[left, points]| u32::from(left) + u32::from(points))
}

fn entry(throw: Throw, layout: &Layout) -> MatchEntry {
    match (throw.bed, throw.point) {
        (bed, Some(point)) => {
            MatchEntry::from(bed.unwrap_or(layout.bed_at(point))).landed_at(point)
        }
        (Some(bed), None) if !throw.is_unseen => bed.into(),
        _ => MatchEntry::BOUNCE_OUT,
    }
}
