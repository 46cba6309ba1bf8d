//! Parallelograms of aims that lean as the scatter does.

use std::ops::Range;

use crate::throw::{Frame, Sharpening, aims_at};
use crate::vector::LANES;

/// How far apart the outermost aims of a cell may be, in sigmas. At 0.63 the centre of a cell can
/// lie in the hollow of a ring-shaped ridge, as round the bull, and hide the aims on the ridge.
const WIDEST: f64 = 0.5;
/// Times a cell's side squared. A quarter would cover a peak that is exactly quadratic.
const SHARPENING: f64 = 0.4;
/// Times the fourth power of a cell's side: covers a shallow dip between two peaks in one cell.
const DIP: f64 = 0.004;

/// The aims (`column` + the lean at `row`, rounded, `row`).
#[derive(Clone, Debug)]
pub(super) struct Cell {
    pub(super) columns: Range<i32>,
    pub(super) rows: Range<i32>,
}

impl Cell {
    /// The width and height of the largest cell that one sharpened aim can stand for.
    pub(super) fn largest(frame: Frame) -> (i32, i32) {
        let side = |sigma: f64| (WIDEST * sigma) as i32 + 1;
        (side(frame.sigma_across), side(frame.sigma_up))
    }

    pub(super) fn fits_a_node(&self) -> bool {
        self.columns.len() * self.rows.len() <= LANES
    }

    /// The x of its aims at height `y`.
    pub(super) fn aims_at(&self, frame: Frame, y: i32) -> Range<i32> {
        let (shift, all) = ((frame.lean * f64::from(y)).round() as i32, aims_at(y));
        (self.columns.start + shift).max(*all.start())
            ..(self.columns.end + shift).min(all.end() + 1)
    }

    pub(super) fn has_aims(&self, frame: Frame) -> bool {
        self.rows
            .clone()
            .any(|y| !self.aims_at(frame, y).is_empty())
    }

    /// Its middle, as x and y.
    pub(super) fn centre(&self, frame: Frame) -> (f64, f64) {
        let middle = |range: &Range<i32>| f64::from(range.start + range.end - 1) / 2.0;
        let y = middle(&self.rows);
        (middle(&self.columns) + frame.lean * y, y)
    }

    /// Its sides in sigmas. Rounding the lean widens it by a millimetre.
    fn sides(&self, frame: Frame) -> (f64, f64) {
        let width = self.columns.len() + usize::from(frame.lean != 0.0);
        (
            width as f64 / frame.sigma_across,
            self.rows.len() as f64 / frame.sigma_up,
        )
    }

    /// Enough that its centre scores at least as much as a peak anywhere in it.
    pub(super) fn sharpening(&self, frame: Frame) -> Sharpening {
        let (across, up) = self.sides(frame);
        Sharpening {
            across: SHARPENING * across * across,
            up: SHARPENING * up * up,
        }
    }

    /// What sharpening can miss, as a share of the range of the outcomes' values.
    pub(super) fn margin(&self, frame: Frame) -> f64 {
        let (across, up) = self.sides(frame);
        DIP * ((across * across + up * up) / 2.0).powi(2)
    }

    /// Cuts it `across` by `up`, and keeps the parts that have aims, row by row.
    pub(super) fn cut(&self, frame: Frame, across: usize, up: usize) -> Vec<Self> {
        let part = |range: &Range<i32>, index: usize, parts: usize| {
            let edge = |index: usize| range.start + (range.len() * index / parts) as i32;
            edge(index)..edge(index + 1)
        };
        let cells = (0..across * up).map(|index| Self {
            columns: part(&self.columns, index % across, across),
            rows: part(&self.rows, index / across, up),
        });
        cells.filter(|cell| cell.has_aims(frame)).collect()
    }

    /// Cuts it into at most a node's worth of parts: few if they then fit a node, else compact.
    pub(super) fn split(&self, frame: Frame) -> Vec<Self> {
        let (width, height) = (self.columns.len(), self.rows.len());
        let cost = |&(across, up): &(usize, usize)| {
            let (width, height) = (width.div_ceil(across), height.div_ceil(up));
            let diagonal = (width as f64 / frame.sigma_across).powi(2)
                + (height as f64 / frame.sigma_up).powi(2);
            let fits = width * height <= LANES;
            let parts = if fits { (across * up + 2) as f64 } else { 1.0 };
            (!fits, (diagonal * parts).to_bits())
        };
        let cuts = (1..=LANES).flat_map(|across| (1..=LANES / across).map(move |up| (across, up)));
        let (across, up) = cuts.min_by_key(cost).expect("there are cuts");
        self.cut(frame, across, up)
    }
}
