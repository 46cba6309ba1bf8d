//! Routes from nothing: every timing includes the hit chances.

use chalker_darts::{Board, Game, Position, Route, RouteAdvice, Router, Skill, Solo, Turn};
use divan::{Bencher, black_box};

fn main() {
    divan::main();
}

fn whole_chart(game: &Game, sigma: f64) -> Vec<Route> {
    let router = Router::new(black_box(game), Skill::round(sigma).unwrap());
    router.chart(3).unwrap()
}

#[divan::bench(args = [3.0, 10.0, 15.0, 30.0, 150.0])]
fn chart(bencher: Bencher, sigma: f64) {
    let game = Game::default();
    bencher.bench(|| whole_chart(&game, sigma));
}

/// What `darts aim 501` works out, as the yardstick for a chart.
#[divan::bench(args = [10.0, 15.0, 30.0], max_time = 2)]
fn aim_501(bencher: Bencher, sigma: f64) {
    let (game, start) = (Game::default(), Position::on(501));
    bencher.bench(|| {
        let solo = Solo::solve(black_box(&game), Skill::round(sigma).unwrap(), start);
        solo.unwrap().advise(Turn::new(start)).unwrap()
    });
}

#[divan::bench]
fn chart_without_radii(bencher: Bencher) {
    let game = Game::new(Board::built_in("quadro").unwrap());
    bencher.bench(|| whole_chart(&game, 10.0));
}

#[divan::bench(args = [40, 121, 190, 340, 501, 10_001])]
fn checkout(bencher: Bencher, score: u32) {
    let game = Game::default();
    bencher.bench(|| -> RouteAdvice {
        let router = Router::new(black_box(&game), Router::default_skill());
        router.advise(Position::on(score), 3).unwrap()
    });
}

#[divan::bench(args = [3.0, 10.0])]
fn hit_chances_alone(bencher: Bencher, sigma: f64) {
    let game = Game::default();
    bencher.bench(|| Router::new(black_box(&game), Skill::round(sigma).unwrap()));
}
