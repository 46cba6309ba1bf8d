//! Finds the best aim for given values of the beds, by branch and bound.
//!
//! The aims are cut into cells about half a sigma wide, and those into smaller ones. A cell is
//! judged by one aim at its centre, thrown by a slightly sharper player: sharpening lifts a value in
//! proportion to the curvature there, which makes up for the distance to a peak in the cell. A best
//! aim is a peak unless it lies on the rim of the aims, so the rim is listed aim by aim. The
//! sharpening is a tested estimate, not a proof; the tests compare it with trying every aim.

mod cell;
mod gains;
mod group;
mod node;

use fearless_simd::prelude::*;
use fearless_simd::{dispatch, f32x16};

use crate::board::{Layout, Point};
use crate::throw::{AIM_RADIUS, Thrower, aims_at};
use crate::vector::{LANES, Vectors};
use crate::{dart::Dart, parallel};
use {cell::Cell, gains::Gains, group::Group, node::Node};

/// A real aim.
#[derive(Clone, Copy)]
pub(crate) struct Found<'a> {
    node: &'a Node,
    lane: usize,
    gain: f32,
}

impl<'a> Found<'a> {
    pub(crate) fn point(self) -> Point {
        let [x, y] = self.node.aims[self.lane].map(f64::from);
        Point { x, y }
    }

    /// Each bed within its reach, with the chance of it.
    #[inline]
    pub(crate) fn chances(self) -> impl Iterator<Item = (usize, f64)> + 'a {
        self.node
            .chances(self.lane)
            .map(|(bed, chance)| (bed, chance.into()))
    }

    #[inline(always)]
    fn improve<S: Simd>(&mut self, node: &'a Node, values: f32x16<S>) {
        if values.simd_gt(self.gain).any_true() {
            let (lane, gain) = highest(values);
            *self = Self { node, lane, gain };
        }
    }
}

#[inline(always)]
fn highest<S: Simd>(values: f32x16<S>) -> (usize, f32) {
    let value = values.reduce_max();
    (
        values.simd_eq(value).to_bitmask().trailing_zeros() as usize,
        value,
    )
}

/// Every aim of one player.
pub(crate) struct AimTree {
    thrower: Thrower,
    vectors: Vectors,
    /// The middles of the beds, which give a first bar to beat.
    seeds: Vec<Node>,
    groups: Vec<Group>,
}

impl AimTree {
    pub(crate) fn new(thrower: Thrower, layout: &Layout, beds: &[Dart]) -> Self {
        let middles = beds.iter().filter_map(|&bed| layout.middle(bed));
        let mut middles: Vec<Point> = middles.collect();
        middles.sort_by(|a, b| a.angle().total_cmp(&b.angle()));
        let middles: Vec<_> = middles
            .iter()
            .map(|at| (at.x as i32, at.y as i32))
            .collect();
        let seeds = middles
            .chunks(LANES)
            .map(|aims| Node::of_aims(&thrower, aims))
            .collect();

        let frame = thrower.frame();
        let mut groups = parallel::map(blocks(&thrower).chunks(LANES).collect(), |blocks| {
            let node = |block: &Cell| Node::of_cells(&thrower, block.cut(frame, 4, 4));
            Group::new(blocks.iter().map(node).collect(), beds.len())
        });
        groups.extend(parallel::map(
            rim().chunks(LANES * LANES).collect(),
            |aims| {
                let nodes = aims.chunks(LANES).map(|aims| Node::of_aims(&thrower, aims));
                Group::new(nodes.collect(), beds.len())
            },
        ));
        Self {
            thrower,
            vectors: Vectors::detect(),
            seeds,
            groups,
        }
    }

    pub(crate) fn thrower(&self) -> &Thrower {
        &self.thrower
    }

    /// An aim within `tolerance` of the best, given the value of each bed and then of a miss.
    pub(crate) fn best(&self, values: &[f64], tolerance: f64) -> Found<'_> {
        dispatch!(self.vectors.0, simd => self.search(simd, values, tolerance as f32))
    }

    #[inline(always)]
    fn search<S: Simd>(&self, simd: S, values: &[f64], tolerance: f32) -> Found<'_> {
        let mut gains = Gains::new(simd, values);
        let mut best = Found {
            node: &self.seeds[0],
            lane: 0,
            gain: f32::NEG_INFINITY,
        };
        for node in &self.seeds {
            best.improve(node, node.values(simd, &gains));
        }
        if best.gain + tolerance >= gains.highest {
            return best;
        }

        gains.scale = gains.highest - best.gain;

        let mut open: Vec<(&Node, f32x16<S>)> = Vec::with_capacity(32);
        let mut leader = (0, f32::NEG_INFINITY);
        for group in &self.groups {
            let mut promising = group.promising(simd, &gains, best.gain + tolerance);
            while promising != 0 {
                let node = &group.nodes[promising.trailing_zeros() as usize];
                promising &= promising - 1;
                let values = node.values(simd, &gains);
                if node.is_real() {
                    best.improve(node, values);
                } else if values.simd_gt(best.gain + tolerance).any_true() {
                    let top = values.reduce_max();
                    if top > leader.1 {
                        leader = (open.len(), top);
                    }
                    open.push((node, values));
                }
            }
        }
        // The likeliest cell goes first, to raise the bar for the rest.
        if let Some(last) = open.len().checked_sub(1) {
            open.swap(leader.0, last);
        }
        while let Some((parent, bounds)) = open.last_mut() {
            let bar = best.gain + tolerance;
            if bounds.simd_gt(bar).all_false() || bar >= gains.highest {
                open.pop();
                continue;
            }

            let (lane, _) = highest(*bounds);
            bounds.as_mut_array()[lane] = f32::NEG_INFINITY;
            let node = parent.child(&self.thrower, lane);
            let values = node.values(simd, &gains);
            if node.is_real() {
                best.improve(node, values);
            } else {
                open.push((node, values));
            }
        }
        best
    }
}

/// Squares of 4 × 4 largest cells that cover the aims, neighbours together.
fn blocks(thrower: &Thrower) -> Vec<Cell> {
    let frame = thrower.frame();
    let (width, height) = Cell::largest(frame);
    let (width, height) = (16 * width, 16 * height);
    let reach = (f64::from(AIM_RADIUS) * (1.0 + frame.lean.powi(2)).sqrt()) as i32 + 2;
    let mut blocks = Vec::new();
    for row in (-AIM_RADIUS..=AIM_RADIUS).step_by(height as usize) {
        for column in (-reach..=reach).step_by(width as usize) {
            let region = Cell {
                columns: column..column + width,
                rows: row..row + height,
            };
            blocks.extend(region.cut(frame, 4, 4));
        }
    }
    blocks
}

/// The aims that lack a neighbour on some side, in order round the board.
fn rim() -> Vec<(i32, i32)> {
    let mut right = Vec::new();
    for y in -AIM_RADIUS..=AIM_RADIUS {
        let (edge, outer_edge) = (*aims_at(y).end(), *aims_at(y.abs() + 1).end());
        let from = if y.abs() == AIM_RADIUS {
            0
        } else {
            edge.min(outer_edge + 1)
        };
        right.extend((from..=edge).map(|x| (x, y)));
    }
    let left: Vec<_> = right.iter().rev().map(|&(x, y)| (-x, y)).collect();
    [right, left].concat()
}

#[cfg(test)]
mod tests {
    use rand::prelude::*;

    use super::*;
    use crate::Game;
    use crate::throw::twin;

    /// Values like those of a leg: a few good beds, a few ruinous ones, or noise on any scale.
    fn values(random: &mut SmallRng, game: &Game) -> Vec<f64> {
        let [good, bad, noise, scoring] = [(); 4].map(|()| random.random::<f64>().powi(4));
        let mut values: Vec<f64> = (game.beds().iter().map(|bed| bed.points()).chain([0]))
            .map(|points| {
                f64::from(random.random_bool(good / 2.0)) - f64::from(random.random_bool(bad))
                    + noise * random.random::<f64>()
                    + scoring * f64::from(points) / 60.0
            })
            .collect();
        let target = random.random_range(0..values.len());
        values[target] += random.random::<f64>();
        values
    }

    #[test]
    fn no_node_is_ruled_out_below_its_best_lane() {
        let game = Game::default();
        let thrower = Thrower::new(&game, crate::Skill::round(12.0).unwrap()).unwrap();
        let tree = AimTree::new(thrower, &game.layout().unwrap(), game.beds());
        for bed in 0..game.beds().len() {
            let mut values = vec![0.0; game.beds().len() + 1];
            values[bed] = 1.0;
            dispatch!(tree.vectors.0, simd => {
                let gains = Gains::new(simd, &values);
                for group in &tree.groups {
                    for (index, node) in group.nodes.iter().enumerate() {
                        let bar = node.values(simd, &gains).reduce_max() - 1e-5;
                        assert!(group.promising(simd, &gains, bar) & 1 << index != 0, "bed {bed}");
                    }
                }
            });
        }
    }

    #[test]
    fn no_aim_beats_the_one_found() {
        let mut random = SmallRng::seed_from_u64(3);
        let game = Game::default();
        for skill in twin::skills(&mut random, 12) {
            let thrower = Thrower::new(&game, skill).unwrap();
            let tree = AimTree::new(thrower, &game.layout().unwrap(), game.beds());
            for _ in 0..40 {
                let values = values(&mut random, &game);
                let gains: Vec<f64> = values[..62]
                    .iter()
                    .map(|value| value - values[62])
                    .collect();
                let found: f64 = tree
                    .best(&values, 0.0)
                    .chances()
                    .map(|(bed, p)| p * gains[bed])
                    .sum();
                let best = twin::best_of_every_aim(&tree.thrower, &gains);
                assert!((found - best).abs() < 2e-6, "{skill}: {found}, not {best}");
            }
        }
    }
}
