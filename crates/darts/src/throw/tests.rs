//! Hit chances against exact integration.

use rand::prelude::*;

use super::{Surface, Thrower, twin};
use crate::{Game, Point};

#[test]
fn chances_match_exact_integration() {
    let mut random = SmallRng::seed_from_u64(1);
    let game = Game::default();
    let (mut worst, mut worst_relative) = (0.0, 0.0);
    for skill in twin::skills(&mut random, 24) {
        let thrower = Thrower::new(&game, skill).unwrap();
        for _ in 0..25 {
            let aim = Point::polar(
                random.random_range(0.0..225.0),
                random.random_range(0.0..6.3),
            );
            for (fast, exact) in thrower
                .chances(aim)
                .iter()
                .zip(twin::chances(&game, skill, aim))
                .take(62)
            {
                worst = f64::max(worst, (fast - exact).abs());
                if exact > 1e-3 {
                    worst_relative = f64::max(worst_relative, (fast / exact - 1.0).abs());
                }
            }
        }
    }
    assert!(
        worst < 1e-6 && worst_relative < 1e-5,
        "{worst:e} {worst_relative:e}"
    );
}

#[test]
fn a_surface_is_the_chances_times_the_values() {
    let mut random = SmallRng::seed_from_u64(2);
    let game = Game::default();
    let values: Vec<f64> = game.beds().iter().map(|_| random.random()).collect();
    for skill in twin::skills(&mut random, 8) {
        let thrower = Thrower::new(&game, skill).unwrap();
        let (y, surface) = (
            random.random_range(-200..200),
            Surface::new(&thrower, &values),
        );
        for x in -225..=225 {
            let value = surface.at(x, y);
            let chances = thrower.chances(Point {
                x: x.into(),
                y: y.into(),
            });
            let expected: f64 = chances.iter().zip(&values).map(|(p, v)| p * v).sum();
            assert!((value - expected).abs() < 5e-7, "{skill} at {x}, {y}");
        }
    }
}
