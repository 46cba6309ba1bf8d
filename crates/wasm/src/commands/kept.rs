//! The solved tables that later calls reuse. One from a higher score serves every lower one.

use std::sync::{Arc, LazyLock};

use chalker_answers::Recent;
use chalker_answers::darts::tables::{Afresh, Pairing, Tables};
use chalker_darts::{Duel, Game, Position, Race, Skill, Solo, StrategyError};

use crate::duels;

const SOLOS_KEPT: usize = 8;
const RACES_KEPT: usize = 4;

type Alone = (Game, Skill, Position);

static SOLOS: LazyLock<Recent<Alone, Arc<Solo>>> = LazyLock::new(|| Recent::new(SOLOS_KEPT));
static RACES: LazyLock<Recent<Pairing, Race>> = LazyLock::new(|| Recent::new(RACES_KEPT));

pub struct Kept;

impl Tables for Kept {
    /// Gives up if the table is yet to be solved, so that the script can do that in steps.
    fn duel(&self, pairing: &Pairing) -> Result<Arc<Duel>, StrategyError> {
        if let Some(duel) = duels::solved(pairing) {
            return Ok(duel);
        }
        // Another call may be waiting for the table that is under way.
        if duels::progress().is_none() {
            duels::want(pairing, &Afresh.race(pairing)?);
        }
        Err(StrategyError::Cancelled)
    }

    fn duel_at_hand(&self, pairing: &Pairing) -> Option<Arc<Duel>> {
        duels::solved(pairing)
    }

    fn race(&self, pairing: &Pairing) -> Result<Race, StrategyError> {
        let covers = |known: &Pairing, race: &Race| {
            known.has_players_of(pairing) && race.covers(pairing.starts)
        };
        if let Some(race) = RACES.find_where(covers) {
            return Ok(race);
        }
        let race = Afresh.race(pairing)?;
        Ok(RACES.get(pairing, || race))
    }

    fn solo(&self, game: &Game, skill: Skill, start: Position) -> Result<Arc<Solo>, StrategyError> {
        let covers = |known: &Alone, solo: &Arc<Solo>| {
            (&known.0, known.1) == (game, skill) && solo.expected_visits(start).is_ok()
        };
        if let Some(solo) = SOLOS.find_where(covers) {
            return Ok(solo);
        }
        let solo = Afresh.solo(game, skill, start)?;
        Ok(SOLOS.get(&(game.clone(), skill, start), || solo))
    }
}
