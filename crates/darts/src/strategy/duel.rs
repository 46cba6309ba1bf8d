//! Two players: the chance to win from every pair of scores, both playing their best.

use std::ops::ControlFlow;

use super::pair::TOLERANCE;
use super::player::Moves;
use super::{advice::AimAdvice, error::StrategyError, solo::Solo, turn::Turn, wavefront};
use crate::game::{Game, Position};
use crate::parallel;
use crate::skill::Skill;

/// One of the two players of a [`Duel`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Side {
    /// The first of the pair that was solved for.
    Player,
    /// The second.
    Opponent,
}

impl Side {
    /// The other one.
    #[must_use]
    pub fn other(self) -> Self {
        match self {
            Self::Player => Self::Opponent,
            Self::Opponent => Self::Player,
        }
    }
}

/// The best play of two players from their starts, and from all lower scores.
///
/// ```
/// use std::ops::ControlFlow;
/// use chalker_darts::{Duel, Game, Position, Side, Skill};
///
/// let (skill, start) = (Skill::round(15.0)?, Position::on(20));
/// let duel = Duel::solve(&Game::default(), [skill; 2], [start; 2], |_| ControlFlow::Continue(()))?;
/// assert!((duel.win_chance(Side::Player, start, start)? - 0.634981).abs() < 1e-5);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Duel {
    pub(super) solos: [Solo; 2],
    /// For each side, the chance to win after its visit: by the other's position, then its own.
    pub(super) after_visit: [Vec<Vec<f64>>; 2],
}

impl Duel {
    /// Solves the leg in the caller's thread pool, which takes seconds from 501.
    ///
    /// `progress` gets the share that is done, on the calling thread, and may break to cancel.
    pub fn solve(
        game: &Game,
        skills: [Skill; 2],
        starts: [Position; 2],
        progress: impl FnMut(f64) -> ControlFlow<()>,
    ) -> Result<Self, StrategyError> {
        let solve = |side: usize| Solo::solve(game, skills[side], starts[side]);
        let mut solved = parallel::map(vec![0, 1], solve).into_iter();
        let mut next = || solved.next().expect("there are two sides");
        let solos = [next()?, next()?];
        let after_visit = wavefront::solve(solos.each_ref().map(|solo| &solo.player), progress)?;
        Ok(Self { solos, after_visit })
    }

    /// How `side` would play alone.
    pub fn solo(&self, side: Side) -> &Solo {
        &self.solos[side as usize]
    }

    /// Whether the table holds these positions of the player and the opponent.
    pub fn covers(&self, positions: [Position; 2]) -> bool {
        (0..2).all(|side| self.solos[side].player.moves.covers(positions[side]))
    }

    /// The chance that `side`, about to start a visit at `own`, wins against `other`.
    pub fn win_chance(
        &self,
        side: Side,
        own: Position,
        other: Position,
    ) -> Result<f64, StrategyError> {
        self.solo(side.other()).player.moves.check(other)?;
        Ok(1.0 - self.column(side.other(), own)?[Moves::index(other)])
    }

    /// Where `side` should aim for the best chance to win against `other`.
    ///
    /// Among aims within 1e-6 of the best chance, it takes the fewest expected visits.
    pub fn advise(
        &self,
        side: Side,
        turn: Turn,
        other: Position,
    ) -> Result<AimAdvice, StrategyError> {
        let (solo, worth) = (self.solo(side), self.column(side, other)?);
        let chances = turn.outcomes(&solo.player, 1.0, TOLERANCE / 5.0, |index| worth[index])?;
        Ok(AimAdvice::best_chance(
            &solo.player,
            &chances,
            &solo.outcomes(turn)?,
        ))
    }

    fn column(&self, side: Side, facing: Position) -> Result<&[f64], StrategyError> {
        self.solo(side.other()).player.moves.check(facing)?;
        Ok(&self.after_visit[side as usize][Moves::index(facing)])
    }
}
