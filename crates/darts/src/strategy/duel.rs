//! Two players: the chance to win from every pair of scores, both playing their best.
//!
//! A pair of scores depends only on pairs where one of them is lower. So the table is solved in
//! square blocks, and the blocks of one anti-diagonal are independent.

use std::ops::ControlFlow;

use super::player::Moves;
use super::visit::Visits;
use super::{AimAdvice, Solo, StrategyError, Turn};
use crate::game::{Game, Position};
use crate::parallel;
use crate::skill::Skill;

/// In chance to win, for each dart.
const TOLERANCE: f64 = 5e-7;
/// The value of a policy that is this near its fixed point changes by far less in another round.
const SETTLED: f64 = 1e-4;
const MOST_ROUNDS: usize = 100;
/// The side of a block, small enough that the states of its columns stay in cache.
const BLOCK: usize = 8;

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

/// One player's progress through their positions, against one position of the other's.
struct Column<'a> {
    facing: Position,
    table: Visits<'a>,
    /// The chance to win on ending a visit at each position so far.
    worth: Vec<f64>,
    /// The last of them that was solved.
    guess: f64,
}

impl Duel {
    /// Solves the leg in the caller's thread pool, which takes seconds from 501.
    ///
    /// `progress` gets the share that is done, on the calling thread, and may break to cancel.
    pub fn solve(
        game: &Game,
        skills: [Skill; 2],
        starts: [Position; 2],
        mut progress: impl FnMut(f64) -> ControlFlow<()>,
    ) -> Result<Self, StrategyError> {
        let solos = both(|side| Solo::solve(game, skills[side], starts[side]))?;
        let mut columns = [0, 1].map(|side| {
            let column = |facing| Column {
                facing,
                table: Visits::new(&solos[side].player, 1.0, TOLERANCE),
                worth: Vec::new(),
                guess: 0.5,
            };
            solos[1 - side]
                .player
                .moves
                .positions()
                .map(column)
                .collect::<Vec<_>>()
        });
        let [across, down] = columns
            .each_ref()
            .map(|columns| columns.len().div_ceil(BLOCK));
        let effort = |diagonal: usize| {
            // Scores from which a visit can bust take most of the time.
            let weight = |block: usize| if block * BLOCK < 150 { 6.0 } else { 1.0 };
            let blocks = diagonal.saturating_sub(down - 1)..across.min(diagonal + 1);
            blocks
                .map(|block| weight(block) + weight(diagonal - block))
                .sum::<f64>()
        };
        let (total, mut done): (f64, f64) = ((0..across + down - 1).map(effort).sum(), 0.0);
        for diagonal in 0..across + down - 1 {
            if progress(done / total).is_break() {
                return Err(StrategyError::Cancelled);
            }
            let [mine, theirs] = &mut columns;
            let mine = mine.chunks_mut(BLOCK).take(diagonal + 1).rev();
            let theirs = theirs
                .chunks_mut(BLOCK)
                .skip(diagonal.saturating_sub(across - 1));
            parallel::map(mine.zip(theirs).collect(), |(mine, theirs)| {
                for mine in mine {
                    for theirs in theirs.iter_mut() {
                        solve_pair(
                            [mine, theirs],
                            solos.each_ref().map(|solo| &solo.player.moves),
                        );
                    }
                }
            });
            done += effort(diagonal);
        }
        let after_visit = columns.map(|side| side.into_iter().map(|column| column.worth).collect());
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

/// `work` for each side, at the same time.
pub(super) fn both<T: Send>(
    work: impl Fn(usize) -> Result<T, StrategyError> + Sync + Send,
) -> Result<[T; 2], StrategyError> {
    let mut results = parallel::map(vec![0, 1], work).into_iter();
    let mut next = || results.next().expect("there are two sides");
    Ok([next()?, next()?])
}

/// Solves the next position of each column, which is the one that the other faces.
fn solve_pair(mut columns: [&mut Column; 2], moves: [&Moves; 2]) {
    let positions = [columns[1].facing, columns[0].facing];
    if !(0..2).all(|side| moves[side].is_sound(positions[side])) {
        return columns.iter_mut().for_each(|column| column.worth.push(0.0));
    }
    // The higher score hardly ever goes back, so its value is near the truth at the first try.
    let first = usize::from(positions[1].score() > positions[0].score());
    let second = 1 - first;
    let mut tried = [0.0; 2];
    let mut lines = [Default::default(); 2];
    tried[first] = columns[first].guess;
    lines[first] = columns[first].table.whole(positions[first], tried[first]);
    tried[second] = 1.0 - lines[first].at(tried[first]);
    lines[second] = columns[second]
        .table
        .whole(positions[second], tried[second]);

    let mut worth = tried;
    for round in 0..MOST_ROUNDS {
        // Going back hands the throw over, so each side's worth is 1 less the other's value.
        let (own, other) = (lines[first], lines[second]);
        let neither_moves = (own.stay * other.stay).min(1.0 - 1e-12);
        worth[first] = ((1.0 - other.at(1.0 - own.base)) / (1.0 - neither_moves)).clamp(0.0, 1.0);
        worth[second] = (1.0 - own.at(worth[first])).clamp(0.0, 1.0);
        let is_stale = |&side: &usize| {
            let drop = tried[side] - worth[side];
            drop.abs() > SETTLED && (drop < 0.0 || drop * lines[side].stay > TOLERANCE)
        };
        let order = if round % 2 == 0 {
            [first, second]
        } else {
            [second, first]
        };
        let Some(side) = order.into_iter().find(is_stale) else {
            break;
        };
        tried[side] = worth[side];
        lines[side] = columns[side].table.whole(positions[side], worth[side]);
    }
    for (side, column) in columns.into_iter().enumerate() {
        column
            .table
            .settle(positions[side].score(), worth[side], 0.0);
        column.worth.push(worth[side]);
        column.guess = worth[side];
    }
}
