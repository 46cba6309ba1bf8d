//! Rules out whole nodes, sixteen at a time, by the least and greatest chance of each bed in them.

use fearless_simd::f32x16;
use fearless_simd::prelude::*;

use super::gains::Gains;
use super::node::Node;
use crate::vector::{LANES, Lanes};

pub(super) struct Group {
    pub(super) nodes: Vec<Node>,
    /// The outcomes within reach, each with its least and its greatest chance in each node.
    outcomes: Vec<u8>,
    extremes: Vec<[Lanes; 2]>,
    margins: Lanes,
}

impl Group {
    /// `miss` is the index of a miss among the outcomes, which follows the beds.
    pub(super) fn new(nodes: Vec<Node>, miss: usize) -> Self {
        let mut extremes = vec![[Lanes::ZERO; 2]; miss + 1];
        let mut margins = Lanes([f32::NEG_INFINITY; LANES]);
        for (index, node) in nodes.iter().enumerate() {
            margins.0[index] = node.margin;
            for lane in 0..node.lanes {
                let mut widen = |outcome: usize, chance: f32| {
                    let [least, most] = extremes[outcome].each_mut().map(|row| &mut row.0[index]);
                    *least = if lane == 0 { chance } else { least.min(chance) };
                    *most = if lane == 0 { chance } else { most.max(chance) };
                };
                let mut missed = 1.0;
                for (bed, chance) in node.chances(lane) {
                    widen(bed, chance);
                    missed -= f64::from(chance);
                }
                widen(miss, missed as f32);
            }
        }
        let within_reach =
            |(_, rows): &(u8, [Lanes; 2])| rows.iter().any(|row| row.0 != [0.0; LANES]);
        let (outcomes, extremes) = (0..).zip(extremes).filter(within_reach).unzip();
        Self {
            nodes,
            outcomes,
            extremes,
            margins,
        }
    }

    /// A bit for each node that may have a lane worth more than `bar`.
    #[inline(always)]
    pub(super) fn promising<S: Simd>(&self, simd: S, gains: &Gains, bar: f32) -> u64 {
        let mut sums = [
            self.margins.load(simd) * gains.scale,
            f32x16::splat(simd, 0.0),
        ];
        for (&outcome, extremes) in self.outcomes.iter().zip(&self.extremes) {
            let excess = gains.of(outcome) - bar;
            let chances = extremes[usize::from(excess > 0.0)].load(simd);
            sums = [sums[1], chances.mul_add(excess, sums[0])];
        }
        (sums[0] + sums[1]).simd_gt(0.0).to_bitmask()
    }
}
