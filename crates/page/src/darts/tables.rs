//! What is worked out once and reused between taps.

use std::sync::Arc;

use chalker_answers::Recent;
use chalker_answers::darts::tables::Pairing;
use chalker_darts::{Dart, Duel, Game, Position, Router, Skill, Solo, StrategyError, Turn};
use maud::Markup;

use super::settings::Player;
use crate::fields::{Beside, Refusal};
use crate::limits;

type Routed = Result<Arc<Router>, Refusal>;
type Solved = Result<Arc<Solo>, StrategyError>;

/// The host's two-player tables.
pub trait Duels: Send + Sync {
    /// Answers at once, and starts the solve if it can.
    fn ask(&self, pairing: &Pairing) -> Table;
}

#[derive(Clone)]
pub enum Table {
    Ready(Arc<Duel>),
    /// The percentage that is done.
    Solving(u32),
    /// Another pairing is being solved.
    Waiting,
    Failed(String),
}

/// All that the best aim depends on.
#[derive(Clone, PartialEq)]
pub(super) struct Throw {
    pub game: Game,
    pub skill: Skill,
    pub turn: Turn,
    pub against: Option<(Skill, Position)>,
}

pub struct Tables {
    pub(super) duels: Box<dyn Duels>,
    pub(super) aims: Recent<Throw, Markup>,
    routers: Recent<(Game, Skill, Vec<Dart>), Routed>,
    solos: Recent<(Game, Skill, u32), Solved>,
}

impl Tables {
    pub fn new(duels: impl Duels + 'static) -> Self {
        Self {
            duels: Box::new(duels),
            aims: Recent::new(limits::AIMS_KEPT),
            routers: Recent::new(limits::ROUTERS_KEPT),
            solos: Recent::new(limits::SOLOS_KEPT),
        }
    }

    pub(super) fn router(&self, game: &Game, player: &Player) -> Routed {
        let key = (game.clone(), player.skill, player.preferred.clone());
        self.routers.get(&key, || {
            let router = Router::new(game, player.skill).prefer(&player.preferred);
            router.map(Arc::new).beside("prefer")
        })
    }

    /// The best play of a player alone, from `start` down.
    pub(super) fn solo(&self, game: &Game, skill: Skill, start: u32) -> Solved {
        let solve = || Solo::solve(game, skill, game.start(start)).map(Arc::new);
        self.solos.get(&(game.clone(), skill, start), solve)
    }
}
