//! The chances to win at one pair of positions, when all lower pairs are known.

use std::sync::Arc;

use super::player::Player;
use super::visit::{Line, Visits};
use crate::game::Position;

/// In chance to win, for each dart.
const TOLERANCE: f64 = 5e-7;
/// The value of a policy that is this near its fixed point changes by far less in another round.
const SETTLED: f64 = 1e-4;
const MOST_ROUNDS: usize = 100;

/// One player's progress through their positions, against one position of the other's.
pub(super) struct Column {
    player: Arc<Player>,
    pub(super) facing: Position,
    table: Visits,
    /// The chance to win on ending a visit at each position so far.
    pub(super) worth: Vec<f64>,
    /// The last of them that was solved.
    guess: f64,
}

impl Column {
    pub(super) fn new(player: &Arc<Player>, facing: Position) -> Self {
        Self {
            player: player.clone(),
            facing,
            table: Visits::new(player, 1.0, TOLERANCE),
            worth: Vec::new(),
            guess: 0.5,
        }
    }

    /// Solves the next position of each column, which is the one that the other faces.
    pub(super) fn meet(&mut self, other: &mut Self) {
        // The higher score hardly ever goes back, so its value is near the truth at the first try.
        if self.facing.score() > other.facing.score() {
            return other.meet(self);
        }
        let positions = [other.facing, self.facing];
        let mut columns = [self, other];
        let can_end = (0..2).all(|side| columns[side].player.moves.is_sound(positions[side]));
        let worths = can_end.then(|| {
            fixed_point(columns[0].guess, |side, back| {
                columns[side].whole(positions[side], back)
            })
        });
        for (side, column) in columns.iter_mut().enumerate() {
            column.record(positions[side], worths.map(|worths| worths[side]));
        }
    }

    /// Solves the position that it faces, against an equal player.
    pub(super) fn meet_itself(&mut self) {
        let position = self.facing;
        let worths = (self.player.moves.is_sound(position))
            .then(|| fixed_point(self.guess, |_, back| self.whole(position, back)));
        self.record(position, worths.map(|worths| worths[0]));
    }

    fn whole(&mut self, start: Position, back: f64) -> Line {
        self.table.whole(&self.player, start, back)
    }

    /// There is no `worth` where a leg might not end.
    fn record(&mut self, position: Position, worth: Option<f64>) {
        self.worth.push(worth.unwrap_or(0.0));
        if let Some(worth) = worth {
            self.table.settle(position.score(), worth, 0.0);
            self.guess = worth;
        }
    }
}

/// Policy iteration for what it is worth to each side to go back, from a `guess` for side 0.
///
/// `best_visit` gives a side's best policy for a worth of going back.
fn fixed_point(guess: f64, mut best_visit: impl FnMut(usize, f64) -> Line) -> [f64; 2] {
    let first = best_visit(0, guess);
    let mut tried = [guess, 1.0 - first.at(guess)];
    let mut lines = [first, best_visit(1, tried[1])];
    let mut worth = tried;
    for round in 0..MOST_ROUNDS {
        // Going back hands the throw over, so each side's worth is 1 less the other's value.
        let [own, other] = lines;
        let neither_moves = (own.stay * other.stay).min(1.0 - 1e-12);
        worth[0] = ((1.0 - other.at(1.0 - own.base)) / (1.0 - neither_moves)).clamp(0.0, 1.0);
        worth[1] = (1.0 - own.at(worth[0])).clamp(0.0, 1.0);
        let is_stale = |&side: &usize| {
            let drop = tried[side] - worth[side];
            drop.abs() > SETTLED && (drop < 0.0 || drop * lines[side].stay > TOLERANCE)
        };
        let Some(side) = [round % 2, 1 - round % 2].into_iter().find(is_stale) else {
            break;
        };
        tried[side] = worth[side];
        lines[side] = best_visit(side, worth[side]);
    }
    worth
}
