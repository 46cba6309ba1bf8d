//! The values of the beds, as a search reads them.

use fearless_simd::{f32x16, prelude::*};

use crate::vector::LANES;

/// A power of two above the outcomes of any board, so that a look-up needs no check.
const SLOTS: usize = 128;

/// What each bed is worth more than a miss.
pub(super) struct Gains {
    by_outcome: [f32; SLOTS],
    pub(super) highest: f32,
    /// How much the gains differ around a good aim, at most; never 0.
    pub(super) scale: f32,
}

impl Gains {
    #[inline(always)]
    pub(super) fn new<S: Simd>(simd: S, values: &[f64]) -> Self {
        let mut by_outcome = [0.0; SLOTS];
        let miss = values[values.len() - 1];
        for (gain, value) in by_outcome.iter_mut().zip(values) {
            *gain = (value - miss) as f32;
        }
        let mut highest = f32x16::splat(simd, 0.0);
        for chunk in by_outcome.as_chunks::<LANES>().0 {
            highest = highest.max(f32x16::load_array_ref(simd, chunk));
        }
        Self {
            by_outcome,
            highest: highest.reduce_max(),
            scale: 1.0,
        }
    }

    #[inline(always)]
    pub(super) fn of(&self, outcome: u8) -> f32 {
        self.by_outcome[usize::from(outcome) % SLOTS]
    }
}
