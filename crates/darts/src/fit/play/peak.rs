//! The peak of a curve over ln sigma, from few of its values, since each takes milliseconds.

use crate::fit::round::ln_limits;

/// A peak is found when it lies between two places no farther than this from it.
const NEAR: f64 = 0.08;

/// Places with their values, in ascending order.
pub(super) struct Curve(Vec<(f64, f64)>);

impl Curve {
    /// The peak near the best of some sigmas that span those of real players.
    pub(super) fn scan(value: impl Fn(f64) -> f64) -> f64 {
        let places = [9.0, 14.0, 21.0, 32.0, 48.0].map(libm::log);
        Self(places.map(|place| (place, value(place))).into()).peak(value)
    }

    /// The peak that is uphill from `place`.
    pub(super) fn climb(value: impl Fn(f64) -> f64, place: f64) -> f64 {
        Self(vec![(place, value(place))]).peak(value)
    }

    fn peak(mut self, value: impl Fn(f64) -> f64) -> f64 {
        let [least, most] = ln_limits();
        loop {
            let known = &self.0;
            let top = (0..known.len()).max_by(|&a, &b| known[a].1.total_cmp(&known[b].1));
            let top = top.expect("a curve has a place");
            let at = known[top].0;
            let (below, above) = (known[..top].last(), known.get(top + 1));
            let stride = (known[known.len() - 1].0 - known[0].0).clamp(0.9 * NEAR, 0.4);
            let next = match (below, above) {
                (None, _) if at > least => (at - stride).max(least),
                (_, None) if at < most => (at + stride).min(most),
                (Some(below), _) if at - below.0 > NEAR => at - 0.35 * (at - below.0),
                (_, Some(above)) if above.0 - at > NEAR => at + 0.35 * (above.0 - at),
                (Some(&below), Some(&above)) => return vertex(below, known[top], above),
                _ => return at,
            };
            let place = known.partition_point(|&(other, _)| other < next);
            self.0.insert(place, (next, value(next)));
        }
    }
}

/// Of the parabola through three points, of which the middle one is the highest.
fn vertex(below: (f64, f64), top: (f64, f64), above: (f64, f64)) -> f64 {
    let rise = (top.1 - below.1) / (top.0 - below.0);
    let fall = (top.1 - above.1) / (above.0 - top.0);
    (below.0 + top.0 + (above.0 - below.0) * rise / (rise + fall).max(1e-300)) / 2.0
}
