//! The skill that makes a player's darts most likely.

mod likelihood;
mod misfit;
mod outline;
mod oval;
mod round;
mod scatter;
mod search;
mod throws;
mod words;

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use crate::board::Point;
use crate::dart::Dart;
use crate::skill::Skill;
use likelihood::{Group, Likelihood};
use misfit::Wild;
use oval::Oval;
use round::Round;
use scatter::Symmetric;
pub use throws::{FitError, Throws};

/// Fewer darts are thin data, and always get a round scatter.
const FEWEST_DARTS: u64 = 30;
/// Data is thin too when the top of sigma's interval is over this many times the bottom.
const WIDEST_INTERVAL: f64 = 2.0;
/// 95% of a normal distribution lies within this many standard deviations.
const NORMAL_95: f64 = 1.959_963_984_540_054;

fn ln_limits() -> [f64; 2] {
    <[f64; 2]>::from(Skill::AXIS_RANGE.into_inner()).map(libm::log)
}

/// Whether an axis is at an end of [`Skill::AXIS_RANGE`], as nearly as the search gets.
fn at_limit(sigma: f64) -> bool {
    (ln_limits().into_iter()).any(|limit| (libm::log(sigma) - limit).abs() < 1e-4)
}

/// A maximum-likelihood skill, and how far to trust it. It displays as a few lines for the player.
#[derive(Clone, Debug, PartialEq)]
pub struct Fit {
    skill: Skill,
    sigma: f64,
    sigma_interval: RangeInclusive<f64>,
    /// Sigma across, sigma up and the correlation.
    oval_intervals: Option<[RangeInclusive<f64>; 3]>,
    /// The narrowest and the widest.
    axes: [f64; 2],
    darts: u64,
    targets: BTreeSet<Dart>,
    wild: Option<WildDarts>,
    drift: Option<Point>,
}

#[derive(Clone, Debug, PartialEq)]
struct WildDarts {
    count: u64,
    farthest: String,
    sigma_without: f64,
    interval_without: RangeInclusive<f64>,
}

impl Throws {
    /// The most likely skill with both axes in [`Skill::AXIS_RANGE`]. It fails only with no darts.
    ///
    /// The skill is round unless there are 30 darts or more, a likelihood-ratio test at 1% prefers
    /// a full covariance, and it still does without the [wild darts](Fit::wild_darts).
    pub fn fit(&self) -> Result<Fit, FitError> {
        let groups = Group::all(self);
        if groups.is_empty() {
            return Err(FitError::NoDarts);
        }
        let all = Likelihood::new(groups.iter().collect());
        let round = Round::fit(&all);
        let covariance = |oval: &Option<Oval>| {
            (oval.as_ref()).map_or(Symmetric::round(round.sigma()), |oval| oval.covariance)
        };
        let mut oval = Oval::supported(&all, &round);
        let wild = Wild::find(&all, covariance(&oval)).map(|Wild { farthest, rest }| {
            let without = Round::fit(&rest);
            // One wild dart would otherwise stretch the scatter towards itself.
            oval.take_if(|_| Oval::supported(&rest, &without).is_none());
            WildDarts {
                count: all.darts - rest.darts,
                farthest: farthest.to_string(),
                sigma_without: without.sigma(),
                interval_without: without.interval(&rest),
            }
        });
        let covariance = covariance(&oval);
        Ok(Fit {
            skill: covariance.skill(),
            sigma: round.sigma(),
            sigma_interval: round.interval(&all),
            oval_intervals: oval.and_then(|oval| oval.intervals),
            axes: covariance.eigenvalues().map(f64::sqrt),
            darts: all.darts,
            targets: groups.iter().map(|group| group.target).collect(),
            wild,
            drift: misfit::drift(&all, covariance),
        })
    }
}

impl Fit {
    /// The skill to play by: the full covariance where the darts support one, and else round.
    pub fn skill(&self) -> Skill {
        self.skill
    }

    /// The most likely round sigma, in millimetres, whether or not the skill is round.
    ///
    /// For an oval skill fitted from beds or scores, it may differ from [`Skill::sigma`].
    pub fn sigma(&self) -> f64 {
        self.sigma
    }

    /// A 95% confidence interval for [`Fit::sigma`], cut off at [`Skill::AXIS_RANGE`].
    pub fn sigma_interval(&self) -> RangeInclusive<f64> {
        self.sigma_interval.clone()
    }

    /// A 95% interval for the skill's sigma across, unless the skill is round or at a limit.
    pub fn sigma_x_interval(&self) -> Option<RangeInclusive<f64>> {
        self.oval_intervals.clone().map(|[x, _, _]| x)
    }

    /// A 95% interval for the skill's sigma up, unless the skill is round or at a limit.
    pub fn sigma_y_interval(&self) -> Option<RangeInclusive<f64>> {
        self.oval_intervals.clone().map(|[_, y, _]| y)
    }

    /// A 95% interval for the skill's correlation, unless the skill is round or at a limit.
    pub fn rho_interval(&self) -> Option<RangeInclusive<f64>> {
        self.oval_intervals.clone().map(|[_, _, rho]| rho)
    }

    /// How many darts were fitted.
    pub fn darts_thrown(&self) -> u64 {
        self.darts
    }

    /// Whether there are under 30 darts, or the top of sigma's interval is over twice the
    /// bottom even without the wild darts.
    pub fn is_thin(&self) -> bool {
        let interval =
            (self.wild.as_ref()).map_or(&self.sigma_interval, |wild| &wild.interval_without);
        self.darts < FEWEST_DARTS || *interval.end() > WIDEST_INTERVAL * interval.start()
    }

    /// Whether an axis stopped at an end of [`Skill::AXIS_RANGE`], so the truth may lie beyond.
    pub fn is_at_limit(&self) -> bool {
        self.axes.into_iter().any(at_limit)
    }

    /// How many darts are too far from their aim for the scatter to explain. The fit includes them.
    pub fn wild_darts(&self) -> u64 {
        self.wild.as_ref().map_or(0, |wild| wild.count)
    }
}
