//! What is worked out once and reused between taps.

use std::sync::Arc;

use chalker_darts::{Dart, Game, Router, Skill};

use super::memo::Memo;
use super::settings::{Ability, Player, Settings};
use crate::serve::fields::{Beside, Refusal};
use crate::serve::lane::{Failure, Lane};
use crate::serve::limits;

type Routed = Result<Arc<Router>, Refusal>;

pub struct Tables {
    pub taps: Lane,
    pub solves: Lane,
    routers: Memo<(Game, Ability, Vec<Dart>), Routed>,
}

impl Tables {
    pub fn new() -> Self {
        Self {
            taps: Lane::new(limits::TAPS),
            solves: Lane::new(limits::SOLVES),
            routers: Memo::new(limits::PLAYERS_KEPT),
        }
    }

    /// A router for each player, which also holds their skill.
    pub async fn routers(
        &self,
        settings: &Settings,
    ) -> Result<Result<Vec<Arc<Router>>, Refusal>, Failure> {
        let mut routers = Vec::new();
        for player in &settings.players {
            let key = (
                settings.game.clone(),
                player.ability,
                player.preferred.clone(),
            );
            let (game, player) = (settings.game.clone(), player.clone());
            let work = self.solves.run(move || router(&game, &player));
            routers.push(self.routers.get(key, work).await?);
        }
        Ok(routers.into_iter().collect())
    }
}

fn router(game: &Game, player: &Player) -> Routed {
    let skill: Skill = match player.ability {
        Ability::Scatter(skill) => skill,
        Ability::Average { .. } => Router::default_skill(),
    };
    let router = Router::new(game, skill).prefer(&player.preferred);
    router.map(Arc::new).beside("prefer")
}
