//! The half blur along one axis, in lattice steps.

use std::f64::consts::PI;

use crate::vector::{LANES, Lanes};

/// The lattice step in sigmas. Sampling two half blurs this finely errs by 2 exp(-π² / 2 STEP²),
/// or 4e-8.
pub(super) const STEP: f64 = 0.527;
/// The nodes that a half blur reaches: six of its sigmas each way.
pub(super) const TAPS: usize = LANES;

/// The half blur is proportional to exp(-DECAY × steps²).
const DECAY: f64 = STEP * STEP;

/// The half blur at `offset`, `offset + pitch`, `offset + 2 pitch` …, by two products each.
fn bell(offset: f64, pitch: f64, bend: f64) -> impl Iterator<Item = f64> {
    let mut height = (DECAY / PI).sqrt() * libm::exp(-DECAY * offset * offset);
    let mut ratio = libm::exp(-DECAY * pitch * (2.0 * offset + pitch));
    std::iter::repeat_with(move || {
        let current = height;
        height *= ratio;
        ratio *= bend;
        current
    })
}

/// What the ratio of neighbouring heights is multiplied by from one to the next.
fn bend(pitch: f64) -> f64 {
    libm::exp(-2.0 * DECAY * pitch * pitch)
}

/// The weights of the nodes around a position.
pub(super) struct Window {
    pub(super) first: usize,
    pub(super) weights: Lanes,
}

impl Window {
    /// The window stays among the `nodes`, beyond which every chance is 0.
    pub(super) fn new(position: f64, sharpening: f64, nodes: usize) -> Self {
        let first = ((position + 1.0 - (TAPS / 2) as f64) as usize).min(nodes - TAPS);
        let offset = first as f64 - position;
        let mut weights = Lanes::ZERO;
        if offset.abs() < 2.0 * TAPS as f64 {
            let heights = bell(offset, 1.0, bend(1.0));
            for ((tap, weight), height) in (0..).zip(&mut weights.0).zip(heights) {
                let curvature = 4.0 * DECAY * (offset + f64::from(tap)).powi(2) - 2.0;
                if height > 1e-10 {
                    *weight = (height * (1.0 - sharpening * curvature)) as f32;
                }
            }
        }
        Self { first, weights }
    }
}

/// Adds to `values` the half blur of `line` at the positions `start`, `start + pitch` ….
pub(super) fn add_smoothed(line: &[f64], start: f64, pitch: f64, values: &mut [f64]) {
    let (reach, bend) = ((TAPS / 2) as f64, bend(pitch));
    for (node, &value) in line.iter().enumerate() {
        let centre = node as f64 - start;
        let index = |position: f64| ((position / pitch).ceil() as usize).min(values.len());
        let (from, to) = (index(centre - reach), index(centre + reach));
        if from < to {
            let heights = bell(from as f64 * pitch - centre, pitch, bend);
            for (sum, height) in values[from..to].iter_mut().zip(heights) {
                *sum += value * height;
            }
        }
    }
}
