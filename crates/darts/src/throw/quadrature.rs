//! Gauss–Legendre rules.

use std::f64::consts::PI;

/// Nodes on -1..1, each with its weight.
pub(crate) struct GaussLegendre(Vec<(f64, f64)>);

impl GaussLegendre {
    pub(crate) fn new(n: usize) -> Self {
        let root = |index: usize| {
            let mut x = libm::cos(PI * (index as f64 + 0.75) / (n as f64 + 0.5));
            let mut slope = 1.0;
            // Newton's method doubles the digits each time, from a start that has two.
            for _ in 0..5 {
                let (mut lower, mut value) = (1.0, x);
                for degree in (2..=n).map(|degree| degree as f64) {
                    let next = ((2.0 * degree - 1.0) * x * value - (degree - 1.0) * lower) / degree;
                    (lower, value) = (value, next);
                }
                slope = n as f64 * (x * value - lower) / (x * x - 1.0);
                x -= value / slope;
            }
            (x, 2.0 / ((1.0 - x * x) * slope * slope))
        };
        Self((0..n).map(root).collect())
    }

    /// The nodes moved to `low..high`, each with its weight.
    pub(crate) fn over(&self, low: f64, high: f64) -> impl Iterator<Item = (f64, f64)> {
        let (middle, half) = ((low + high) / 2.0, (high - low) / 2.0);
        self.0
            .iter()
            .map(move |&(x, weight)| (middle + half * x, half * weight))
    }
}
