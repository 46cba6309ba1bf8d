//! What is worked out once and reused between taps.

use std::sync::Arc;

use chalker_darts::{Dart, Game, Position, Router, Skill, Solo, StrategyError, Turn};
use maud::Markup;

use super::duels::Duels;
use super::memo::Memo;
use super::settings::Settings;
use crate::darts::duel::CacheArg;
use crate::serve::fields::{Beside, Refusal};
use crate::serve::lane::{Failure, Lane};
use crate::serve::limits;

type Routed = Result<Arc<Router>, Refusal>;
type Solved = Result<Arc<Solo>, StrategyError>;

/// All that the best aim depends on.
#[derive(Clone, PartialEq)]
pub struct Throw {
    pub game: Game,
    pub skill: Skill,
    pub turn: Turn,
    pub against: Option<(Skill, Position)>,
}

pub struct Tables {
    pub taps: Lane,
    pub solves: Lane,
    pub duels: Duels,
    pub aims: Memo<Throw, Markup>,
    routers: Memo<(Game, Skill, Vec<Dart>), Routed>,
    solos: Memo<(Game, Skill, u32), Solved>,
}

impl Tables {
    pub fn new(cache: CacheArg) -> Self {
        Self {
            taps: Lane::new(limits::TAPS),
            solves: Lane::new(limits::SOLVES),
            duels: Duels::new(cache),
            aims: Memo::new(limits::AIMS_KEPT),
            routers: Memo::new(limits::ROUTERS_KEPT),
            solos: Memo::new(limits::SOLOS_KEPT),
        }
    }

    /// The router of the player at `place`.
    pub async fn router(&self, settings: &Settings, place: usize) -> Result<Routed, Failure> {
        let player = &settings.players[place];
        let key = (
            settings.game.clone(),
            player.skill,
            player.preferred.clone(),
        );
        let (game, skill, preferred) = key.clone();
        let work = move || {
            Router::new(&game, skill)
                .prefer(&preferred)
                .map(Arc::new)
                .beside("prefer")
        };
        self.routers.get(key, self.taps.run(work)).await
    }

    /// The best play of a player alone, from `start` down.
    pub async fn solo(&self, game: &Game, skill: Skill, start: u32) -> Result<Solved, Failure> {
        let (key, game) = ((game.clone(), skill, start), game.clone());
        let work = move || Solo::solve(&game, skill, game.start(start)).map(Arc::new);
        self.solos.get(key, self.solves.run(work)).await
    }
}
