//! Turns evidence into limits on a band.

use super::evidence::{Evidence, Fact, Prior};
use crate::band::{Band, HEAVIEST_PATH, Limit};
use crate::words::counted;
use crate::{Amount, Program};

pub(super) const MAX_PERIODS: usize = 10_000_000;
const MAX_WIDTH: usize = 1_500;
/// Each takes 16 bytes.
const MAX_PERIODS_TIMES_WIDTH: usize = 40_000_000;

/// Why evidence is refused. Evidence that is merely impossible gets a [`Conflict`](crate::Conflict) instead.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BoundsError {
    /// The history is too long for its window.
    #[error(
        "the history has {}, and the limit with this window is {}",
        counted(*periods, "period"),
        counted(*limit, "period")
    )]
    #[non_exhaustive]
    TooManyPeriods {
        /// How many periods it has.
        periods: usize,
        /// How many it may have.
        limit: usize,
    },
    /// The window is too long.
    #[error("the window is too long for bounds; the limit is {}", counted(*limit, "period"))]
    #[non_exhaustive]
    WindowTooLong {
        /// The longest window.
        limit: usize,
    },
    /// A sum could overflow.
    #[error(
        "the amounts are too large to solve exactly; the facts and every period's cap may add up to {limit}"
    )]
    #[non_exhaustive]
    AmountsTooLarge {
        /// What they may add up to, written for a person.
        limit: String,
    },
    /// A fact has a level that the program lacks, or a range that runs backwards.
    #[error("a fact about period {} has no such tier, or a range that runs backwards", period + 1)]
    #[non_exhaustive]
    MalformedFact {
        /// Its period, from 0.
        period: usize,
    },
    /// One customer's evidence is refused.
    #[error("customer {0}: {1}")]
    OfCustomer(String, Box<BoundsError>),
    /// The program has this key.
    #[error("bounds cannot follow this program's `{0}`")]
    Rule(&'static str),
}

/// Evidence that is well formed and small enough to solve.
pub(crate) struct Question<'a> {
    pub(super) program: &'a Program,
    pub(super) evidence: &'a Evidence,
    /// How many periods the band has before the first of the evidence.
    pub(super) earlier: usize,
    /// For each of the band's limits, which of the evidence's facts it is.
    pub(super) fact_indices: Vec<usize>,
    pub(super) band: Band,
}

impl<'a> Question<'a> {
    pub fn new(
        program: &'a Program,
        evidence: &'a Evidence,
        prior: Prior,
    ) -> Result<Self, BoundsError> {
        if let Some(key) = program.unsolved_key() {
            return Err(BoundsError::Rule(key));
        }
        let earlier = match prior {
            Prior::Zero => 0,
            Prior::Unknown => program.window() - 1,
        };
        let periods = evidence.periods.saturating_add(earlier);
        let width = program.window().min(periods).max(1);
        if width > MAX_WIDTH {
            return Err(BoundsError::WindowTooLong { limit: MAX_WIDTH });
        }
        let limit = MAX_PERIODS.min(MAX_PERIODS_TIMES_WIDTH / width);
        if evidence.periods > limit {
            let periods = evidence.periods;
            return Err(BoundsError::TooManyPeriods { periods, limit });
        }

        let mut fact_indices: Vec<usize> = (0..evidence.facts.len()).collect();
        // A period's spend costs least to add before its window ties it to other periods.
        fact_indices.sort_by_key(|&index| {
            let (period, fact) = evidence.facts[index];
            (period, !matches!(fact, Fact::Spend(..)))
        });
        let mut limits = Vec::with_capacity(fact_indices.len());
        for &index in &fact_indices {
            let (period, fact) = evidence.facts[index];
            let limit = limit_of(program, earlier + period, fact);
            limits.push(limit.ok_or(BoundsError::MalformedFact { period })?);
        }
        let band = Band::new(periods, program.cap().map(Amount::units), limits);
        let band = band.ok_or_else(|| BoundsError::AmountsTooLarge {
            limit: program.unit().grouped(Amount::from_units(HEAVIEST_PATH)),
        })?;
        Ok(Self {
            program,
            evidence,
            earlier,
            fact_indices,
            band,
        })
    }
}

/// `None` for a level that the program lacks, or a range that runs backwards.
fn limit_of(program: &Program, period: usize, fact: Fact) -> Option<Limit> {
    let units = |amount: Option<Amount>| amount.map(Amount::units);
    let (length, least, most) = match fact {
        Fact::Spend(least, most) => (1, units(least), units(most)),
        Fact::WindowTotal(least, most) => (program.window(), units(least), units(most)),
        Fact::Tier(level) => {
            let (reached, above) = program.tiers().split_at_checked(level)?;
            let least = reached.last().map(|tier| tier.from().units());
            let most = above.first().map(|tier| tier.from().units() - 1);
            (program.window(), least, most)
        }
    };
    if least.zip(most).is_some_and(|(least, most)| least > most) {
        return None;
    }
    let end = period + 1;
    Some(Limit {
        start: end.saturating_sub(length),
        end,
        least: least.unwrap_or(most.unwrap_or(0).min(0)),
        most,
    })
}
