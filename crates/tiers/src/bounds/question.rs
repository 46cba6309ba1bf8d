//! Turns evidence into limits on a band, and the band's answers back into money.

use super::{AmountRange, Bounds, BoundsError, Conflict, Evidence, Fact, Prior, Witness};
use crate::band::{Band, HEAVIEST_PATH, Limit, Solved};
use crate::{Amount, Program};

pub(super) const MAX_PERIODS: usize = 10_000_000;
const MAX_WIDTH: usize = 1_500;
/// Each takes 16 bytes.
const MAX_PERIODS_TIMES_WIDTH: usize = 40_000_000;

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

    fn solve(&self) -> Result<Solved<'_>, Conflict> {
        (self.band.solve()).map_err(|first| Conflict::new(self, &self.band.explain(first)))
    }

    /// `None` if there is no greatest total.
    pub fn greatest_total(&self) -> Result<Option<Amount>, Conflict> {
        let sums = self.solve()?.dearest_from(self.earlier);
        Ok(sums.map(|sums| self.total(&sums)))
    }

    pub fn bounds(&self) -> Result<Bounds, Conflict> {
        let solved = self.solve()?;
        let (cheapest, dearest) = (solved.cheapest(), solved.dearest_from(self.earlier));
        let ranges = solved.ranges().into_iter().skip(self.earlier);
        let range = |(least, most): (i64, Option<i64>)| AmountRange {
            min: Amount::from_units(least),
            max: most.map(Amount::from_units),
        };
        Ok(Bounds {
            total: AmountRange {
                min: self.total(&cheapest),
                max: dearest.as_ref().map(|sums| self.total(sums)),
            },
            periods: ranges.map(range).collect(),
            min_witness: self.witness(&cheapest),
            max_witness: dearest.map(|sums| self.witness(&sums)),
        })
    }

    fn total(&self, sums: &[i64]) -> Amount {
        Amount::from_units(-sums[self.earlier])
    }

    fn witness(&self, sums: &[i64]) -> Witness {
        let spend = |pair: &[i64]| Amount::from_units(pair[1] - pair[0]);
        Witness {
            earlier: self.earlier,
            spend: sums.windows(2).map(spend).collect(),
        }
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
