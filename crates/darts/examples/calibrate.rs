//! Prints the curve from sigma to whole-leg average that `Skill::from_average` reads.
//!
//! `cargo run --release --example calibrate > curve.txt`, then move it to `src/strategy/average/`.

use chalker_darts::{Game, Position, Skill, Solo};

/// A point of the curve: sigma, and the average.
type Knot = (f64, f64);

const FIRST_STEPS: u32 = 32;
/// How far the solver may be from the line between two knots, halfway along it.
const NEAR: f64 = 0.04;

fn knot(sigma: f64) -> Knot {
    let (sigma, start) = ((sigma * 1e4).round() / 1e4, Position::on(501));
    let skill = Skill::round(sigma).expect("sigma is in range");
    let darts =
        Solo::solve(&Game::default(), skill, start).and_then(|solo| solo.expected_darts(start));
    (sigma, 3.0 * 501.0 / darts.expect("the leg can be played"))
}

/// Prints the knots after `low` up to `high`, closing in on any jump between them.
fn fill(low: Knot, high: Knot) {
    let middle = knot((low.0 * high.0).sqrt());
    let can_split = low.0 < middle.0 && middle.0 < high.0;
    if can_split && (middle.1 - (low.1 * high.1).sqrt()).abs() > NEAR {
        fill(low, middle);
        fill(middle, high);
    } else {
        println!("{} {:.3}", high.0, high.1);
    }
}

fn main() {
    let (least, most) = Skill::AXIS_RANGE.into_inner();
    let mut low = knot(least);
    println!("{} {:.3}", low.0, low.1);
    for step in 1..=FIRST_STEPS {
        let high = knot(least * (most / least).powf(f64::from(step) / f64::from(FIRST_STEPS)));
        fill(low, high);
        low = high;
    }
}
