//! The most likely round scatter, and its interval.

use std::ops::RangeInclusive;

use super::likelihood::Likelihood;
use super::optimise::root;
use super::scatter::{Symmetric, Whitening};
use crate::skill::Skill;

/// The range is scanned in this many steps, in case the likelihood has several peaks.
const SCAN_STEPS: u32 = 12;
/// 95% of a normal distribution lies within this many standard deviations.
pub(super) const NORMAL_95: f64 = 1.959_963_984_540_054;

pub(super) fn ln_limits() -> [f64; 2] {
    <[f64; 2]>::from(Skill::AXIS_RANGE.into_inner()).map(libm::log)
}

/// Whether an axis is at an end of [`Skill::AXIS_RANGE`], as nearly as the search gets.
pub(super) fn at_limit(sigma: f64) -> bool {
    (ln_limits().into_iter()).any(|limit| (libm::log(sigma) - limit).abs() < 1e-4)
}

pub(super) struct Round {
    ln_sigma: f64,
    pub(super) ln_likelihood: f64,
}

fn covariance([ln_sigma]: [f64; 1]) -> Symmetric {
    Symmetric::round(libm::exp(ln_sigma))
}

/// The sigma of a logarithm, exact at the limits.
fn sigma_of(ln_sigma: f64) -> f64 {
    match ln_limits() {
        [least, _] if ln_sigma <= least + 1e-12 => *Skill::AXIS_RANGE.start(),
        [_, most] if ln_sigma >= most - 1e-12 => *Skill::AXIS_RANGE.end(),
        _ => libm::exp(ln_sigma),
    }
}

impl Round {
    pub(super) fn fit(likelihood: &Likelihood) -> Self {
        let [least, most] = ln_limits();
        let slope = |ln_sigma| likelihood.by(covariance, [ln_sigma]).1[0];
        let scan: Vec<(f64, f64)> = (0..=SCAN_STEPS)
            .map(|step| least + (most - least) * f64::from(step) / f64::from(SCAN_STEPS))
            .map(|ln_sigma| (ln_sigma, slope(ln_sigma)))
            .collect();
        let peaks = scan
            .windows(2)
            .filter(|pair| pair[0].1 > 0.0 && pair[1].1 <= 0.0)
            .map(|pair| root(slope, pair[0], pair[1]));
        // Of equals the last wins, so a plateau from the limit gives the limit.
        (peaks.chain([most, least]))
            .map(|ln_sigma| Self {
                ln_sigma,
                ln_likelihood: likelihood.at(covariance([ln_sigma])).0,
            })
            .max_by(|a, b| a.ln_likelihood.total_cmp(&b.ln_likelihood))
            .expect("the limits are candidates")
    }

    pub(super) fn sigma(&self) -> f64 {
        sigma_of(self.ln_sigma)
    }

    /// The sigmas that a likelihood-ratio test at 5% does not reject.
    pub(super) fn interval(&self, likelihood: &Likelihood) -> RangeInclusive<f64> {
        let allowed = self.allowed_root(likelihood);
        // The root of the ratio is nearly a straight line, which suits false position.
        let excess = |ln_sigma| {
            let fall = self.ln_likelihood - likelihood.at(covariance([ln_sigma])).0;
            (2.0 * fall.max(0.0)).sqrt() - allowed
        };
        let [low, high] = ln_limits().map(|limit| match excess(limit) {
            beyond if beyond > 0.0 => root(excess, (limit, beyond), (self.ln_sigma, -allowed)),
            _ => limit,
        });
        sigma_of(low)..=sigma_of(high)
    }

    /// The root of the likelihood ratio at which the test rejects. An oval scatter or heavy tails
    /// raise the ratio by the variance of the slope over the information. A few far darts decide
    /// that variance, so it takes Student's t, with Satterthwaite's degrees of freedom.
    fn allowed_root(&self, likelihood: &Likelihood) -> f64 {
        let [[information]] = likelihood.information(covariance, [self.ln_sigma]);
        let frame = Whitening::new(covariance([self.ln_sigma]));
        let (mut squares, mut fourths) = (0.0, 0.0);
        for group in &likelihood.groups {
            let gradient = group.chance(frame).gradient;
            let square = (2.0 * (gradient.xx + gradient.yy)).powi(2);
            squares += group.count as f64 * square;
            fourths += group.count as f64 * square * square;
        }
        if at_limit(self.sigma()) || information <= 0.0 || squares <= 0.0 {
            return NORMAL_95;
        }
        let per_degree = (fourths / squares / squares - 1.0 / likelihood.darts as f64) / 2.0;
        let student = NORMAL_95 * (1.0 + per_degree * (NORMAL_95 * NORMAL_95 + 1.0) / 4.0);
        (student * (squares / information).sqrt()).max(NORMAL_95)
    }
}
