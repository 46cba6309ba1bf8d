//! Sixteen aims whose values are computed at once.

use std::sync::OnceLock;

use fearless_simd::prelude::*;
use fearless_simd::{f32x16, mask32x16};

use super::cell::Cell;
use super::gains::Gains;
use crate::throw::{MOST_CHUNKS, Sharpening, Thrower};
use crate::vector::{LANES, Lanes};

/// Beds are summed this many at a time, so that each product need not wait for the last.
const UNROLL: usize = 4;
const MOST_BEDS: usize = MOST_CHUNKS * LANES;
/// A sharpened aim ignores beds whose chance is below this share of its margin.
const SLIGHT: f32 = 0.1;
/// A real aim ignores beds that it is less likely to hit.
const NEGLIGIBLE: f32 = 2e-9;

/// Either real aims, or sharpened ones that each stand for a cell.
pub(super) struct Node {
    /// The beds within reach, and each lane's chance of them.
    beds: [[u8; UNROLL]; MOST_BEDS / UNROLL],
    chances: Box<[[Lanes; UNROLL]]>,
    /// How many of those are real. The rest pad the last [`UNROLL`] with bed 0 and no chance.
    reach: usize,
    pub(super) lanes: usize,
    /// What a lane's value may fall short of its cell's, as a share of [`Gains::scale`].
    pub(super) margin: f32,
    /// The x and y of real aims.
    pub(super) aims: [[i16; 2]; LANES],
    /// Empty when the aims are real.
    cells: Box<[(Cell, OnceLock<Node>)]>,
}

impl Node {
    /// Real aims, as (x, y).
    pub(super) fn of_aims(thrower: &Thrower, aims: &[(i32, i32)]) -> Self {
        let mut samples = [Lanes::ZERO; LANES * MOST_CHUNKS];
        let mut lanes = 0;
        for row in aims.chunk_by(|a, b| (a.0 + 1, a.1) == *b) {
            let xs: [f64; LANES] = std::array::from_fn(|index| f64::from(row[0].0) + index as f64);
            let out = &mut samples[lanes * thrower.chunks()..];
            thrower.sample(
                &xs[..row.len()],
                row[0].1.into(),
                Sharpening::default(),
                out,
            );
            lanes += row.len();
        }
        let mut node = Self::transposed(&samples, thrower.chunks(), lanes, NEGLIGIBLE);
        for (aim, &(x, y)) in node.aims.iter_mut().zip(aims) {
            *aim = [x as i16, y as i16];
        }
        node
    }

    /// A sharpened aim for each of `cells`, which come row by row.
    pub(super) fn of_cells(thrower: &Thrower, cells: Vec<Cell>) -> Self {
        let frame = thrower.frame();
        let mut samples = [Lanes::ZERO; LANES * MOST_CHUNKS];
        let (mut lanes, mut margin) = (0, 0.0);
        for row in cells.chunk_by(|a, b| a.rows == b.rows) {
            let xs: Vec<f64> = row.iter().map(|cell| cell.centre(frame).0).collect();
            let widest = row
                .iter()
                .max_by_key(|cell| cell.columns.len())
                .unwrap_or(&row[0]);
            let out = &mut samples[lanes * thrower.chunks()..];
            thrower.sample(&xs, widest.centre(frame).1, widest.sharpening(frame), out);
            lanes += row.len();
            margin = f32::max(margin, widest.margin(frame) as f32);
        }
        Self {
            margin,
            cells: cells
                .into_iter()
                .map(|cell| (cell, OnceLock::new()))
                .collect(),
            ..Self::transposed(&samples, thrower.chunks(), lanes, margin * SLIGHT)
        }
    }

    /// Turns chances by aim into chances by bed.
    fn transposed(samples: &[Lanes], chunks: usize, lanes: usize, negligible: f32) -> Self {
        let mut beds = [[0; UNROLL]; MOST_BEDS / UNROLL];
        let mut count = 0;
        for chunk in 0..chunks {
            let mut matters = [false; LANES];
            for aim in samples.chunks(chunks).take(lanes) {
                for (matters, chance) in matters.iter_mut().zip(aim[chunk].0) {
                    *matters |= chance.abs() > negligible;
                }
            }
            for (index, _) in matters
                .into_iter()
                .enumerate()
                .filter(|&(_, matters)| matters)
            {
                beds.as_flattened_mut()[count] = (chunk * LANES + index) as u8;
                count += 1;
            }
        }
        let mut chances = vec![[Lanes::ZERO; UNROLL]; count.div_ceil(UNROLL)];
        for (row, &bed) in chances
            .as_flattened_mut()
            .iter_mut()
            .zip(&beds.as_flattened()[..count])
        {
            let (chunk, index) = (usize::from(bed) / LANES, usize::from(bed) % LANES);
            row.0 = std::array::from_fn(|lane| samples[lane * chunks + chunk].0[index]);
        }
        Self {
            beds,
            chances: chances.into(),
            reach: count,
            lanes,
            margin: 0.0,
            aims: [[0; 2]; LANES],
            cells: Box::default(),
        }
    }

    pub(super) fn is_real(&self) -> bool {
        self.cells.is_empty()
    }

    /// The node for the cell of `lane`, built on first use.
    #[inline]
    pub(super) fn child(&self, thrower: &Thrower, lane: usize) -> &Self {
        let (cell, child) = &self.cells[lane];
        child.get_or_init(|| {
            let frame = thrower.frame();
            if !cell.fits_a_node() {
                return Self::of_cells(thrower, cell.split(frame));
            }
            let row = |y| cell.aims_at(frame, y).map(move |x| (x, y));
            let aims: Vec<_> = cell.rows.clone().flat_map(row).collect();
            Self::of_aims(thrower, &aims)
        })
    }

    /// The expected gain of each lane, with its margin.
    #[inline(always)]
    pub(super) fn values<S: Simd>(&self, simd: S, gains: &Gains) -> f32x16<S> {
        let mut sums = [f32x16::splat(simd, 0.0); UNROLL];
        let used = mask32x16::from_bitmask(simd, (1 << self.lanes) - 1);
        sums[0] = used.select(
            f32x16::splat(simd, self.margin * gains.scale),
            f32x16::splat(simd, f32::NEG_INFINITY),
        );
        for (beds, chances) in self.beds.iter().zip(&self.chances) {
            for index in 0..UNROLL {
                sums[index] = chances[index]
                    .load(simd)
                    .mul_add(gains.of(beds[index]), sums[index]);
            }
        }
        (sums[0] + sums[1]) + (sums[2] + sums[3])
    }

    /// Each bed within reach of `lane`, with its chance.
    #[inline]
    pub(super) fn chances(&self, lane: usize) -> impl Iterator<Item = (usize, f32)> {
        let rows = self
            .beds
            .as_flattened()
            .iter()
            .zip(self.chances.as_flattened());
        rows.take(self.reach)
            .map(move |(&bed, row)| (bed.into(), row.0[lane % LANES]))
    }
}
