//! Ways in which darts can be unlike a Gaussian scatter around their aim.

use super::likelihood::{Group, Likelihood};
use super::scatter::{Symmetric, Whitening, dot};
use crate::board::Point;

/// How often a player who is just as the model says gets each of these warnings, at most.
const FALSE_ALARMS: f64 = 0.001;

/// Darts farther from their aim than the scatter would put any of so many, and the rest.
pub(super) struct Wild<'a> {
    pub(super) farthest: &'a Group,
    pub(super) rest: Likelihood<'a>,
}

impl<'a> Wild<'a> {
    /// `None` if no dart is wild, or all are.
    pub(super) fn find(likelihood: &Likelihood<'a>, covariance: Symmetric) -> Option<Self> {
        let frame = Whitening::new(covariance);
        let bound = 2.0 * libm::log(likelihood.darts as f64 / FALSE_ALARMS);
        let (wild, rest): (Vec<_>, Vec<_>) = (likelihood.groups.iter())
            .map(|&group| (group.chance(frame).squared_distance, group))
            .partition(|&(squared_distance, _)| squared_distance > bound);
        let (_, farthest) = wild.into_iter().max_by(|a, b| a.0.total_cmp(&b.0))?;
        let rest = Likelihood::new(rest.into_iter().map(|(_, group)| group).collect());
        (rest.darts > 0).then_some(Self { farthest, rest })
    }
}

/// The mean error of the darts that have a position, if it is more than chance.
pub(super) fn drift(likelihood: &Likelihood, covariance: Symmetric) -> Option<Point> {
    let errors = || likelihood.groups.iter().filter_map(|group| group.error());
    let count = errors().count() as f64;
    let mean = Point {
        x: errors().map(|error| error.x / count).sum(),
        y: errors().map(|error| error.y / count).sum(),
    };
    let whitened = Whitening::new(covariance).apply(mean);
    (count * dot(whitened, whitened) > -2.0 * libm::log(FALSE_ALARMS)).then_some(mean)
}
