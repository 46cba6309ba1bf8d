//! One player's leg across the range of skills, and the two-player table.

use std::ops::ControlFlow;

use chalker_darts::{Duel, Game, Position, Side, Skill, Solo, Turn};
use divan::Bencher;

fn main() {
    divan::main();
}

fn solve_duel(sigmas: [f64; 2]) -> Duel {
    let skills = sigmas.map(|sigma| Skill::round(sigma).unwrap());
    let go_on = |_| ControlFlow::Continue(());
    Duel::solve(&Game::default(), skills, [Position::on(501); 2], go_on).unwrap()
}

#[divan::bench(sample_count = 10, args = [
    [15.0, 15.0, 0.0], [4.0, 4.0, 0.0], [150.0, 150.0, 0.0], [4.0, 30.0, 0.0], [106.0, 106.0, 0.9985],
])]
fn solo_501([x, y, rho]: [f64; 3]) -> f64 {
    let (skill, start) = (Skill::new(x, y, rho).unwrap(), Position::on(501));
    let solo = Solo::solve(&Game::default(), skill, start).unwrap();
    solo.advise(Turn::new(start)).unwrap().best().value
}

#[divan::bench(sample_count = 1, args = [[15.0, 15.0], [15.0, 20.0], [40.0, 60.0]])]
fn duel_501(sigmas: [f64; 2]) -> Duel {
    solve_duel(sigmas)
}

#[divan::bench(sample_count = 10)]
fn advice_from_a_stored_duel(bencher: Bencher) {
    let (bytes, start) = (solve_duel([15.0; 2]).to_bytes(), Position::on(501));
    bencher.bench(|| {
        let duel = Duel::from_bytes(&Game::default(), [Skill::round(15.0).unwrap(); 2], &bytes);
        duel.unwrap()
            .advise(Side::Player, Turn::new(start), start)
            .unwrap()
            .best()
    });
}
