//! A root in one dimension, and a summit in three.

/// Where `f` is zero between two places, each given with its value. The values differ in sign.
///
/// The Illinois form of false position, to within `tolerance`.
pub(super) fn root(
    f: impl Fn(f64) -> f64,
    mut kept: (f64, f64),
    mut last: (f64, f64),
    tolerance: f64,
) -> f64 {
    for _ in 0..100 {
        if last.1 == 0.0 || (last.0 - kept.0).abs() < tolerance {
            break;
        }
        let place = last.0 - last.1 * (last.0 - kept.0) / (last.1 - kept.1);
        let value = f(place);
        if (value > 0.0) == (last.1 > 0.0) {
            kept.1 /= 2.0;
        } else {
            kept = last;
        }
        last = (place, value);
    }
    last.0
}

pub(super) type Vector = [f64; 3];

/// A local maximum of `f` and its value, by BFGS. `f` gives its gradient too, and its second
/// derivatives are expected to be about `curvature`.
pub(super) fn climb(
    f: impl Fn(Vector) -> (f64, Vector),
    mut place: Vector,
    curvature: f64,
) -> (Vector, f64) {
    const LONGEST_STEP: f64 = 0.3;
    let mut inverse =
        [0, 1, 2].map(|row| [0, 1, 2].map(|column| f64::from(row == column) / curvature));
    let (mut value, mut gradient) = f(place);
    for _ in 0..200 {
        let direction = inverse.map(|row| dot(row, gradient));
        let promise = dot(direction, gradient);
        if promise < 1e-12 * curvature {
            break;
        }
        let longest = (LONGEST_STEP / dot(direction, direction).sqrt()).min(1.0);
        let mut lengths =
            std::iter::successors(Some(longest), |length| Some(length / 3.0)).take(12);
        let Some((step, (higher, slope))) = lengths.find_map(|length| {
            let step = direction.map(|part| part * length);
            let there = f(plus(place, 1.0, step));
            (there.0 >= value + 1e-4 * length * promise).then_some((step, there))
        }) else {
            break;
        };
        let fall = plus(gradient, -1.0, slope);
        let bend = dot(step, fall);
        if bend > 0.0 {
            let image = inverse.map(|row| dot(row, fall));
            let weight = 1.0 + dot(image, fall) / bend;
            for (index, row) in inverse.iter_mut().enumerate() {
                *row = plus(*row, (weight * step[index] - image[index]) / bend, step);
                *row = plus(*row, -step[index] / bend, image);
            }
        } else {
            // The slope is steepening, so the steps are too timid.
            inverse = inverse.map(|row| row.map(|entry| 2.0 * entry));
        }
        (place, value, gradient) = (plus(place, 1.0, step), higher, slope);
    }
    (place, value)
}

fn dot(a: Vector, b: Vector) -> f64 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

fn plus(a: Vector, scale: f64, b: Vector) -> Vector {
    [0, 1, 2].map(|index| a[index] + scale * b[index])
}
