//! One player: the fewest expected visits from every score.

use std::sync::OnceLock;

use super::player::{Moves, Player};
use super::visit::Visits;
use super::{advice::AimAdvice, error::StrategyError, turn::Turn};
use crate::game::{DARTS_PER_VISIT, Game, Position};
use crate::skill::Skill;

/// In visits, for each dart: about the precision of the chances.
const TOLERANCE: f64 = 1e-7;
/// The value of a policy that is this near its fixed point changes by far less in another round.
const SETTLED: f64 = 1e-5;
const MOST_ROUNDS: usize = 100;

/// A player's three-dart averages under best play on the standard board.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Averages {
    /// Over whole legs of 501, double out, as scoring apps show it. A bust is charged three darts.
    pub leg: f64,
    /// While only scoring: three times the best expected points of one dart.
    pub scoring: f64,
}

/// The best play of one player from a start, and from every lower score.
///
/// ```
/// use chalker_darts::{Game, Position, Skill, Solo, Turn};
///
/// let game = Game::default();
/// let solo = Solo::solve(&game, Skill::round(15.0)?, game.start(501))?;
/// assert!((solo.expected_visits(Position::on(501))? - 9.578933).abs() < 1e-5);
///
/// let advice = solo.advise(Turn::new(Position::on(40)))?;
/// assert_eq!(advice.best().bed.to_string(), "D20");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Solo {
    pub(super) player: Player,
    /// By position; 0 where a leg might not end.
    pub(super) visits: Vec<f64>,
    /// By position, the expected darts still in hand when the leg is won.
    pub(super) spare: Vec<f64>,
    pub(super) averages: OnceLock<Averages>,
}

impl Solo {
    /// Solves the leg, in some hundredths of a second.
    pub fn solve(game: &Game, skill: Skill, start: Position) -> Result<Self, StrategyError> {
        let player = Player::new(game, skill, start)?;
        let (mut visits, mut spare) = (Vec::new(), Vec::new());
        let mut table = Visits::new(&player, 0.0, TOLERANCE);
        let mut guess = -2.0;
        for position in player.moves.positions() {
            let mut solved = (0.0, 0.0);
            if player.moves.is_sound(position) {
                solved = fixed_point(&mut table, position, guess);
                guess = solved.0;
                table.settle(position.score(), solved.0, solved.1);
            }
            visits.push(-solved.0);
            spare.push(solved.1);
        }
        Ok(Self {
            player,
            visits,
            spare,
            averages: OnceLock::new(),
        })
    }

    /// The skill that was solved for.
    pub fn skill(&self) -> Skill {
        self.player.skill
    }

    /// The expected visits to finish from the start of a visit, that one included.
    pub fn expected_visits(&self, position: Position) -> Result<f64, StrategyError> {
        self.player.moves.check(position)?;
        Ok(self.visits[Moves::index(position)])
    }

    /// The expected darts to finish from the start of a visit. A bust is charged three.
    pub fn expected_darts(&self, position: Position) -> Result<f64, StrategyError> {
        let visits = self.expected_visits(position)?;
        Ok(f64::from(DARTS_PER_VISIT) * visits - self.spare[Moves::index(position)])
    }

    /// Where to aim to finish in the fewest expected visits, the current one counted as 1.
    pub fn advise(&self, turn: Turn) -> Result<AimAdvice, StrategyError> {
        let outcomes = self.outcomes(turn)?;
        Ok(AimAdvice::fewest_visits(&self.player, &outcomes))
    }

    /// Minus the visits after this one, for each bed and then a miss.
    pub(super) fn outcomes(&self, turn: Turn) -> Result<Vec<f64>, StrategyError> {
        turn.outcomes(&self.player, 0.0, TOLERANCE, |index| -self.visits[index])
    }
}

/// Policy iteration for the worth of `position`, minus its visits, and its spare darts.
fn fixed_point(table: &mut Visits, position: Position, mut guess: f64) -> (f64, f64) {
    let mut spare = 0.0;
    for _ in 0..MOST_ROUNDS {
        let line = table.whole(position, guess);
        let moves_on = 1.0 - line.stay;
        // Too hopeful a guess makes it best never to score, which has no finite value.
        let worth = ((line.base - 1.0) / moves_on.max(1e-12)).max(4.0 * guess);
        spare = line.spare / moves_on;
        let (change, drop) = ((worth - guess).abs(), guess - worth);
        guess = worth;
        if change <= SETTLED || (drop > 0.0 && drop * line.stay <= TOLERANCE) {
            break;
        }
    }
    (guess, spare)
}
