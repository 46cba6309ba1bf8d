//! Hit chances the slow way, for tests: exact along rays from the centre, Simpson's rule across.

use std::f64::consts::PI;

use rand::prelude::*;

use super::window::{DECAY, TAPS};
use super::{AIM_RADIUS, Surface, Thrower, aims_at};
use crate::{Game, Point, Skill};

/// The chance of each of the game's beds, then of a miss.
pub(crate) fn chances(game: &Game, skill: Skill, aim: Point) -> Vec<f64> {
    let (sx, sy, rho) = (skill.sigma_x(), skill.sigma_y(), skill.rho());
    let form = |p: Point, q: Point| {
        let cross = rho * (p.x * q.y + p.y * q.x) / (sx * sy);
        (p.x * q.x / (sx * sx) + p.y * q.y / (sy * sy) - cross) / (1.0 - rho * rho)
    };
    let density = 1.0 / (2.0 * PI * sx * sy * (1.0 - rho * rho).sqrt());
    let mut chances = vec![0.0; game.beds().len()];
    for patch in game.layout().unwrap().patches() {
        let bed = game
            .beds()
            .iter()
            .position(|&bed| bed == patch.bed)
            .unwrap();
        let steps =
            2 * (patch.sweep * (30.0 + 16.0 * patch.outer / skill.minor_axis())) as usize + 2;
        for step in 0..=steps {
            let turn = patch.sweep / steps as f64;
            let ray = Point::polar(1.0, patch.angle - patch.sweep / 2.0 + turn * step as f64);
            let a = form(ray, ray);
            let m = form(aim, ray) / a;
            let primitive = |radius: f64| {
                let z = (radius - m) * (a / 2.0).sqrt();
                -(-z * z).exp() / a + m * (PI / (2.0 * a)).sqrt() * libm::erf(z)
            };
            let simpson = if step == 0 || step == steps {
                1
            } else {
                2 + 2 * (step % 2)
            };
            chances[bed] += simpson as f64 * turn / 3.0
                * density
                * (-(form(aim, aim) - a * m * m) / 2.0).exp()
                * (primitive(patch.outer) - primitive(patch.inner));
        }
    }
    chances.push(1.0 - chances.iter().sum::<f64>());
    chances
}

/// Every aim, with its expected gain over a miss.
pub(crate) fn every_aim(
    thrower: &Thrower,
    gains: &[f64],
) -> impl Iterator<Item = ((i32, i32), f64)> {
    let surface = Surface::new(thrower, gains);
    (-AIM_RADIUS..=AIM_RADIUS).flat_map(move |y| {
        let (line, middle, pitch) = surface.line(y);
        let mut row = vec![0.0; aims_at(y).count()];
        let left = middle + f64::from(*aims_at(y).start()) * pitch;
        add_smoothed(line, left, pitch, &mut row);
        aims_at(y).map(move |x| (x, y)).zip(row)
    })
}

/// Adds to `values` the half blur of `line` at the positions `start`, `start + pitch` ….
fn add_smoothed(line: &[f64], start: f64, pitch: f64, values: &mut [f64]) {
    let (reach, bend) = ((TAPS / 2) as f64, libm::exp(-2.0 * DECAY * pitch * pitch));
    for (node, &value) in line.iter().enumerate() {
        let centre = node as f64 - start;
        let index = |position: f64| ((position / pitch).ceil() as usize).min(values.len());
        let (from, to) = (index(centre - reach), index(centre + reach));
        let offset = from as f64 * pitch - centre;
        let mut height = (DECAY / PI).sqrt() * libm::exp(-DECAY * offset * offset);
        let mut ratio = libm::exp(-DECAY * pitch * (2.0 * offset + pitch));
        for sum in &mut values[from..to] {
            *sum += value * height;
            (height, ratio) = (height * ratio, ratio * bend);
        }
    }
}

/// The greatest expected gain over a miss, by trying every aim.
pub(crate) fn best_of_every_aim(thrower: &Thrower, gains: &[f64]) -> f64 {
    every_aim(thrower, gains).fold(
        f64::MIN,
        |best, (_, gain)| if gain > best { gain } else { best },
    )
}

/// The skill with these principal axes, the first of them `tilt` radians from the horizontal.
pub(crate) fn tilted(first: f64, second: f64, tilt: f64) -> Skill {
    let (sin, cos) = tilt.sin_cos();
    let (sx, sy) = (
        (first * cos).hypot(second * sin),
        (first * sin).hypot(second * cos),
    );
    Skill::new(
        sx,
        sy,
        (first * first - second * second) * sin * cos / (sx * sy),
    )
    .unwrap()
}

/// The corners of the range of skills, then random ones: round, oval and needle-like in turn.
pub(crate) fn skills(random: &mut SmallRng, count: usize) -> Vec<Skill> {
    let mut skills = vec![
        Skill::round(3.0).unwrap(),
        Skill::round(150.0).unwrap(),
        tilted(150.0, 3.0, 0.5),
        tilted(150.0, 3.0, -0.03),
    ];
    for index in skills.len()..count {
        let mut axis = || 3.0 * 50f64.powf(random.random());
        let (first, other) = (axis(), axis());
        let second = [first, (first * first * other).cbrt(), other][index % 3];
        skills.push(tilted(first, second, random.random_range(0.0..PI)));
    }
    skills
}
