//! The expected value of any aim, for one set of values of the beds.

use super::aims::AIM_RADIUS;
use super::thrower::{Frame, Thrower};
use super::window::{self, STEP, Window};

#[derive(Clone, Debug)]
pub(crate) struct Surface {
    frame: Frame,
    columns: usize,
    /// For each height from the bottom: where x = 0 lies among the columns.
    middles: Vec<f64>,
    /// For each height, the lattice's columns with the upward blur done.
    lines: Vec<f64>,
}

impl Surface {
    /// `gains` are the values of the beds, when a miss has 0.
    pub(crate) fn new(thrower: &Thrower, gains: &[f64]) -> Self {
        let (nodes, columns) = (thrower.nodes(gains), thrower.columns);
        let heights = (-AIM_RADIUS..=AIM_RADIUS).map(f64::from);
        let middles: Vec<f64> = heights.clone().map(|y| thrower.column(0.0, y)).collect();
        let mut lines = vec![0.0; middles.len() * columns];
        for (y, line) in heights.zip(lines.chunks_mut(columns)) {
            let up = Window::new(thrower.row(y), thrower.rows);
            for (row, weight) in nodes.chunks(columns).skip(up.first).zip(up.weights.0) {
                for (sum, value) in line.iter_mut().zip(row) {
                    *sum += f64::from(weight) * value;
                }
            }
        }
        Self {
            frame: thrower.frame(),
            columns,
            middles,
            lines,
        }
    }

    pub(crate) fn frame(&self) -> Frame {
        self.frame
    }

    /// `y` is within [`AIM_RADIUS`] of 0.
    pub(crate) fn at(&self, x: i32, y: i32) -> f64 {
        let (line, middle, pitch) = self.line(y);
        window::smoothed(line, middle + f64::from(x) * pitch)
    }

    /// The line at height `y`, with the place in it of x = 0 and the length of a millimetre.
    pub(super) fn line(&self, y: i32) -> (&[f64], f64, f64) {
        let row = (y + AIM_RADIUS) as usize;
        let pitch = 1.0 / (self.frame.sigma_across * STEP);
        let line = &self.lines[row * self.columns..][..self.columns];
        (line, self.middles[row], pitch)
    }
}
