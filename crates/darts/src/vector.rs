//! The vector kernels. Instructions are chosen at run time.

use fearless_simd::prelude::*;
use fearless_simd::{Level, dispatch, f32x16};

pub(crate) const LANES: usize = 16;

/// One cache line of numbers.
#[derive(Clone, Copy, Debug, Default)]
#[repr(align(64))]
pub(crate) struct Lanes(pub(crate) [f32; LANES]);

impl Lanes {
    pub(crate) const ZERO: Self = Self([0.0; LANES]);

    #[inline(always)]
    pub(crate) fn load<S: Simd>(&self, simd: S) -> f32x16<S> {
        f32x16::load_array_ref(simd, &self.0)
    }
}

/// The widest instructions that this processor has.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Vectors(pub(crate) Level);

impl Vectors {
    pub(crate) fn detect() -> Self {
        Self(Level::new())
    }

    /// Adds to `out[i]` the sum of `weights[tap] × source[i + tap × stride]`.
    pub(crate) fn blend(self, out: &mut [Lanes], source: &[Lanes], stride: usize, weights: &Lanes) {
        dispatch!(self.0, simd => blend(simd, out, source, stride, weights));
    }

    /// Adds `scale × up[row] × across[column]` to a square at the start of `plane`.
    pub(crate) fn stamp(
        self,
        plane: &mut [f32],
        stride: usize,
        scale: f32,
        across: &Lanes,
        up: &Lanes,
    ) {
        dispatch!(self.0, simd => stamp(simd, plane, stride, scale, across, up));
    }
}

#[inline(always)]
fn blend<S: Simd>(simd: S, out: &mut [Lanes], source: &[Lanes], stride: usize, weights: &Lanes) {
    let taps: [&[Lanes]; LANES] = std::array::from_fn(|tap| &source[tap * stride..][..out.len()]);
    for (index, out) in out.iter_mut().enumerate() {
        let mut sums = [out.load(simd), f32x16::splat(simd, 0.0)];
        for tap in 0..LANES {
            sums[tap % 2] = taps[tap][index]
                .load(simd)
                .mul_add(weights.0[tap], sums[tap % 2]);
        }
        (sums[0] + sums[1]).store_array(&mut out.0);
    }
}

#[inline(always)]
fn stamp<S: Simd>(
    simd: S,
    plane: &mut [f32],
    stride: usize,
    scale: f32,
    across: &Lanes,
    up: &Lanes,
) {
    let across = across.load(simd) * scale;
    for (row, weight) in up.0.into_iter().enumerate() {
        let cells = &mut plane[row * stride..][..LANES];
        across
            .mul_add(weight, f32x16::from_slice(simd, cells))
            .store_slice(cells);
    }
}
