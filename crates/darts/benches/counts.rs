//! Counting and listing checkouts.

use chalker_darts::{Checkouts, Count, Game};
use divan::{Bencher, black_box};

fn main() {
    divan::main();
}

#[divan::bench]
fn below_100(bencher: Bencher) {
    let game = Game::default();
    bencher.bench(|| Checkouts::new(black_box(&game), 3).count(1..=99).unwrap());
}

fn of_501(bencher: Bencher, darts: u32, ordered: bool) {
    let game = Game::default();
    let checkouts = Checkouts::new(&game, darts).ordered(ordered);
    bencher.bench(|| -> Count { black_box(checkouts).count(501..=501).unwrap() });
}

#[divan::bench(args = [9, 60], max_time = 1)]
fn of_501_ordered(bencher: Bencher, darts: u32) {
    of_501(bencher, darts, true);
}

#[divan::bench(args = [9, 60], max_time = 1)]
fn of_501_unordered(bencher: Bencher, darts: u32) {
    of_501(bencher, darts, false);
}

#[divan::bench(args = [10, 1_000_000], max_time = 2)]
fn list_of_501_in_30_darts(bencher: Bencher, first: usize) {
    let game = Game::default();
    let checkouts = Checkouts::new(&game, 30);
    bencher.bench(|| black_box(checkouts).list(501).unwrap().take(first).last());
}
