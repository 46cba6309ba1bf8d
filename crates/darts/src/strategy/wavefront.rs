//! The order in which a two-player table is filled.
//!
//! A pair of scores depends only on pairs where one of them is lower. So the table is solved in
//! square blocks, and the blocks of one anti-diagonal are independent. Equal players share one set
//! of columns, which folds the table along its diagonal and halves the work.

use std::ops::ControlFlow;

use super::error::StrategyError;
use super::pair::Column;
use super::player::{Moves, Player};
use crate::parallel;

/// The side of a block, small enough that the states of its columns stay in cache.
const BLOCK: usize = 8;

/// For each side, the chance to win after its visit: by the other's position, then its own.
pub(super) fn solve(
    players: [&Player; 2],
    progress: impl FnMut(f64) -> ControlFlow<()>,
) -> Result<[Vec<Vec<f64>>; 2], StrategyError> {
    let counts = players.map(|player| player.moves.positions().count());
    let [higher, lower] = if counts[0] < counts[1] {
        [1, 0]
    } else {
        [0, 1]
    };
    let is_folded = players[0].skill == players[1].skill
        && players[higher].moves.covers(players[lower].moves.start());
    let columns = |side: usize, facing: usize| -> Vec<Column> {
        let positions = players[facing].moves.positions();
        positions
            .map(|facing| Column::new(players[side], facing))
            .collect()
    };
    let mut sets = if is_folded {
        vec![columns(higher, higher)]
    } else {
        vec![columns(0, 1), columns(1, 0)]
    };
    fill(&mut sets, counts[lower], progress)?;
    Ok([0, 1].map(|side| {
        let columns = &sets[side % sets.len()][..counts[1 - side]];
        columns
            .iter()
            .map(|column| column.worth[..counts[side]].to_vec())
            .collect()
    }))
}

/// Has each column of the first set meet each of the last, unless both face beyond `lower`.
fn fill(
    sets: &mut [Vec<Column>],
    lower: usize,
    mut progress: impl FnMut(f64) -> ControlFlow<()>,
) -> Result<(), StrategyError> {
    let last = sets.len() - 1;
    let [across, down] = [0, last].map(|set| sets[set].len().div_ceil(BLOCK));
    let blocks = |diagonal: usize| {
        let blocks = (0..across.min(diagonal + 1)).map(move |first| (first, diagonal - first));
        blocks.filter(move |&(first, second)| {
            second < down && (last == 1 || (second <= first && second * BLOCK < lower))
        })
    };
    let effort = |diagonal: usize| -> f64 {
        // Scores from which a visit can bust take most of the time.
        let weight = |block: usize| if block * BLOCK < 150 { 6.0 } else { 1.0 };
        blocks(diagonal)
            .map(|(first, second)| weight(first) + weight(second))
            .sum()
    };
    let diagonals = 0..across + down - 1;
    let (total, mut done): (f64, f64) = (diagonals.clone().map(effort).sum(), 0.0);
    for diagonal in diagonals {
        if progress(done / total).is_break() {
            return Err(StrategyError::Cancelled);
        }
        let mut free: Vec<Vec<_>> = (sets.iter_mut())
            .map(|set| set.chunks_mut(BLOCK).map(Some).collect())
            .collect();
        let jobs = blocks(diagonal)
            .map(|(first, second)| (free[0][first].take(), free[last][second].take()));
        parallel::map(jobs.collect(), |job| match job {
            (Some(first), Some(second)) => fill_block(first, second, lower),
            (Some(both), None) => fill_triangle(both, lower),
            (None, _) => unreachable!("the blocks of a diagonal share no columns"),
        });
        done += effort(diagonal);
    }
    Ok(())
}

fn fill_block<'a>(first: &mut [Column<'a>], second: &mut [Column<'a>], lower: usize) {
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
