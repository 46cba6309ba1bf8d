//! The half blur along one axis, in lattice steps.

use std::f64::consts::PI;
use std::sync::LazyLock;

use crate::vector::{LANES, Lanes};

/// The lattice step in sigmas. Sampling two half blurs this finely errs by 2 exp(-π² / 2 STEP²),
/// or 4e-8.
pub(super) const STEP: f64 = 0.527;
/// The nodes that a half blur reaches: six of its sigmas each way.
pub(super) const TAPS: usize = LANES;

/// The half blur is proportional to exp(-DECAY × steps²).
const DECAY: f64 = STEP * STEP;

static BEND: LazyLock<f64> = LazyLock::new(|| bend(1.0));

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

/// A mix of the blur and its second and fourth derivatives, taken in sigmas.
#[derive(Clone, Copy)]
pub(super) struct Filter(pub(super) [f64; 3]);

impl Filter {
    pub(super) const BLUR: Self = Self([1.0, 0.0, 0.0]);
}

/// The weights of the nodes around a position.
pub(super) struct Window {
    pub(super) first: usize,
    pub(super) weights: Lanes,
}

impl Window {
    /// The first node of the window. It stays among the `nodes`, beyond which every chance is 0.
    pub(super) fn first(position: f64, nodes: usize) -> usize {
        ((position + 1.0 - (TAPS / 2) as f64) as usize).min(nodes - TAPS)
    }

    /// The first node, and how far that is from `position`.
    fn place(position: f64, nodes: usize) -> (usize, f64) {
        let (first, far) = (Self::first(position, nodes), 2.0 * TAPS as f64);
        (first, (first as f64 - position).clamp(-far, far))
    }

    pub(super) fn new(position: f64, Filter(mix): Filter, nodes: usize) -> Self {
        let (first, offset) = Self::place(position, nodes);
        let mut heights = bell(offset, 1.0, *BEND);
        let heights: [f64; TAPS] = std::array::from_fn(|_| heights.next().unwrap_or_default());
        let weights = std::array::from_fn(|tap| {
            let square = 4.0 * DECAY * (offset + tap as f64).powi(2);
            let (second, fourth) = (square - 2.0, square * (square - 12.0) + 12.0);
            let height = if heights[tap] > 1e-10 {
                heights[tap]
            } else {
                0.0
            };
            (height * (mix[0] + mix[1] * second + mix[2] * fourth)) as f32
        });
        Self {
            first,
            weights: Lanes(weights),
        }
    }
}

/// The half blur of `line` at `position`.
pub(super) fn smoothed(line: &[f64], position: f64) -> f64 {
    let (first, offset) = Window::place(position, line.len());
    let heights = bell(offset, 1.0, *BEND);
    let taps = line[first..first + TAPS].iter().zip(heights);
    taps.map(|(value, height)| value * height).sum()
}

/// Adds to `values` the half blur of `line` at the positions `start`, `start + pitch` ….
#[cfg(test)]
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
