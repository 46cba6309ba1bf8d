//! Fitting 6,000 darts: `cargo bench -p chalker-darts --bench fit`.

use std::f64::consts::TAU;

use chalker_darts::{Game, Point, Throws};
use divan::Bencher;
use rand::prelude::*;

fn main() {
    divan::main();
}

/// Darts of a wide oval scatter, shared among the highest `targets` beds.
fn throws(targets: usize, has_positions: bool) -> Throws {
    let game = Game::default();
    let (layout, mut throws) = (game.layout().unwrap(), Throws::new(&game).unwrap());
    let mut random = SmallRng::seed_from_u64(0);
    for &target in game.beds()[..targets].iter().cycle().take(6000) {
        let sigmas = (-2.0 * (1.0 - random.random::<f64>()).ln()).sqrt();
        let error = Point::polar(sigmas, TAU * random.random::<f64>());
        let mut position = layout.middle(target).unwrap();
        position.x += 35.0 * error.x;
        position.y += 50.0 * error.y;
        let added = match has_positions {
            true => throws.add_position(target, position),
            false => throws.add_hits(target, layout.bed_at(position), 1),
        };
        added.unwrap();
    }
    throws
}

#[divan::bench(args = [1, 62], sample_count = 10)]
fn beds_by_number_of_targets(bencher: Bencher, targets: usize) {
    let throws = throws(targets, false);
    bencher.bench(|| throws.fit());
}

#[divan::bench(sample_count = 10)]
fn positions(bencher: Bencher) {
    let throws = throws(1, true);
    bencher.bench(|| throws.fit());
}
