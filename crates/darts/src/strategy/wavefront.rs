//! The order in which a two-player table is filled.
//!
//! A pair of scores depends only on pairs where one of them is lower. So the table is solved in
//! square blocks, and the blocks of one anti-diagonal are independent. Equal players share one set
//! of columns, which folds the table along its diagonal and halves the work.

use std::sync::Arc;

use super::moves::Moves;
use super::pair::Column;
use super::player::Player;
use crate::parallel;

/// The side of a block, small enough that the states of its columns stay in cache.
const BLOCK: usize = 8;

pub(super) struct Wavefront {
    /// Each side's columns, or the one set that equal players share.
    sets: Vec<Vec<Column>>,
    /// Each side's positions.
    counts: [usize; 2],
    /// The blocks in the order of their solving, each as its places in the first set and the last.
    blocks: Vec<(usize, usize)>,
    solved: usize,
}

impl Wavefront {
    pub(super) fn new(players: [Arc<Player>; 2]) -> Self {
        let counts = players
            .each_ref()
            .map(|player| player.moves.positions().count());
        let (higher, lower) = if counts[0] < counts[1] {
            (1, 0)
        } else {
            (0, 1)
        };
        let is_folded = players[0].skill == players[1].skill
            && players[higher].moves.covers(players[lower].moves.start());
        let columns = |side: usize, facing: usize| -> Vec<Column> {
            let positions = players[facing].moves.positions();
            positions
                .map(|facing| Column::new(&players[side], facing))
                .collect()
        };
        let sets = if is_folded {
            vec![columns(higher, higher)]
        } else {
            vec![columns(0, 1), columns(1, 0)]
        };
        let [across, down] = [0, sets.len() - 1].map(|set| sets[set].len().div_ceil(BLOCK));
        let mut blocks: Vec<_> = (0..across)
            .flat_map(|first| (0..down).map(move |second| (first, second)))
            .filter(|&(first, second)| {
                !is_folded || (second <= first && second * BLOCK < counts[lower])
            })
            .collect();
        blocks.sort_by_key(|&(first, second)| first + second);
        Self {
            sets,
            counts,
            blocks,
            solved: 0,
        }
    }

    /// Solves up to `most` blocks of one anti-diagonal.
    pub(super) fn advance(&mut self, most: usize) {
        let mut diagonals = self.blocks[self.solved..].chunk_by(|a, b| a.0 + a.1 == b.0 + b.1);
        let blocks = diagonals.next().unwrap_or_default().iter().take(most);
        let (last, lower) = (self.sets.len() - 1, self.counts[0].min(self.counts[1]));
        let mut free: Vec<Vec<_>> = (self.sets.iter_mut())
            .map(|set| set.chunks_mut(BLOCK).map(Some).collect())
            .collect();
        let jobs =
            blocks.map(|&(first, second)| (free[0][first].take(), free[last][second].take()));
        let done = parallel::map(jobs.collect(), |job| match job {
            (Some(first), Some(second)) => fill_block(first, second, lower),
            (Some(both), None) => fill_triangle(both, lower),
            (None, _) => unreachable!("the blocks of a diagonal share no columns"),
        });
        self.solved += done.len();
    }

    pub(super) fn is_done(&self) -> bool {
        self.solved == self.blocks.len()
    }

    pub(super) fn progress(&self) -> f64 {
        // Scores from which a visit can bust take most of the time.
        let weight = |block: usize| if block * BLOCK < 150 { 6.0 } else { 1.0 };
        let effort = |blocks: &[(usize, usize)]| -> f64 {
            blocks.iter().fold(0.0, |sum, &(first, second)| {
                sum + weight(first) + weight(second)
            })
        };
        effort(&self.blocks[..self.solved]) / effort(&self.blocks)
    }

    /// For each side, the chance to win after its visit: by the other's position, then its own.
    pub(super) fn into_tables(self) -> [Vec<Vec<f64>>; 2] {
        [0, 1].map(|side| {
            let columns = &self.sets[side % self.sets.len()][..self.counts[1 - side]];
            columns
                .iter()
                .map(|column| column.worth[..self.counts[side]].to_vec())
                .collect()
        })
    }
}

fn fill_block(first: &mut [Column], second: &mut [Column], lower: usize) {
    for column in first {
        for other in second.iter_mut() {
            if faces_below(column, lower) || faces_below(other, lower) {
                column.meet(other);
            }
        }
    }
}

/// A block on the fold.
fn fill_triangle(columns: &mut [Column], lower: usize) {
    for index in 0..columns.len() {
        let (before, rest) = columns.split_at_mut(index);
        fill_block(&mut rest[..1], before, lower);
        if faces_below(&rest[0], lower) {
            rest[0].meet_itself();
        }
    }
}

fn faces_below(column: &Column, index: usize) -> bool {
    Moves::index(column.facing) < index
}
