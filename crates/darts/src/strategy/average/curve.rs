//! The whole-leg average of round skills, as the `calibrate` example gets it from the solver.
//!
//! Best play takes the fewest visits, not darts, so the average jumps where a route changes. The
//! curve has knots on both sides of each jump, and is a line in logarithms between knots.

use std::sync::LazyLock;

/// Knots that are nearer than this, in millimetres, stand either side of a jump.
const JUMP: f64 = 0.00015;
/// Far enough from a jump that rounding cannot change the route.
const CLEAR: f64 = 0.0005;

#[derive(Clone, Copy)]
struct Knot {
    sigma: f64,
    average: f64,
}

static KNOTS: LazyLock<Vec<Knot>> = LazyLock::new(|| {
    let numbers = include_str!("curve.txt").split_whitespace();
    let numbers: Vec<f64> = numbers
        .map(|text| text.parse().expect("a number"))
        .collect();
    let knots = numbers.as_chunks().0.iter();
    knots
        .map(|&[sigma, average]| Knot { sigma, average })
        .collect()
});

/// The first knot that `is_beyond`, or else the last, and the knot before it.
fn around(is_beyond: impl Fn(&Knot) -> bool) -> (Knot, Knot) {
    let before = KNOTS[1..]
        .iter()
        .position(is_beyond)
        .unwrap_or(KNOTS.len() - 2);
    (KNOTS[before], KNOTS[before + 1])
}

fn interpolate(x: f64, xs: [f64; 2], ys: [f64; 2]) -> f64 {
    let share = libm::log(x / xs[0]) / libm::log(xs[1] / xs[0]);
    ys[0] * libm::pow(ys[1] / ys[0], share)
}

pub(super) fn average(sigma: f64) -> f64 {
    let (low, high) = around(|knot| knot.sigma >= sigma);
    interpolate(sigma, [low.sigma, high.sigma], [low.average, high.average])
}

/// The least sigma with this average, or the nearer side of a jump over it.
pub(super) fn sigma(average: f64) -> f64 {
    let (low, high) = around(|knot| knot.average <= average);
    if high.sigma - low.sigma > JUMP {
        interpolate(
            average,
            [low.average, high.average],
            [low.sigma, high.sigma],
        )
    } else if low.average - average < average - high.average {
        low.sigma - CLEAR
    } else {
        high.sigma + CLEAR
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{Game, Position, Skill, Solo, parallel};

    fn leg_average(skill: Skill) -> f64 {
        let solo = Solo::solve(&Game::default(), skill, Position::on(501)).unwrap();
        3.0 * 501.0 / solo.expected_darts(Position::on(501)).unwrap()
    }

    #[test]
    fn the_solver_follows_the_curve_between_its_knots() {
        let spans = KNOTS
            .array_windows()
            .filter(|[low, high]| high.sigma - low.sigma > 0.01);
        let sigmas = spans.map(|[low, high]| 0.6 * low.sigma + 0.4 * high.sigma);
        parallel::map(sigmas.collect(), |sigma| {
            let solved = leg_average(Skill::round(sigma).unwrap());
            assert!(
                (solved - average(sigma)).abs() < 0.1,
                "{solved} at {sigma}; run `calibrate`"
            );
        });
    }

    #[test]
    fn a_skill_from_an_average_plays_to_it() {
        // No sigma gives an average between 120.03 and 120.61.
        for average in [2.8, 12.0, 45.0, 101.0, 120.2, 120.45, 145.2] {
            let skill = Skill::from_average(average).unwrap();
            assert!((leg_average(skill) - average).abs() < 0.2, "{average}");
        }
    }
}
