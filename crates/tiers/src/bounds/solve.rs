//! Solves a question, and turns the answers back into money.

use std::iter::repeat_n;

use super::conflict::Conflict;
use super::error::BoundsError;
use super::evidence::{Evidence, Prior};
use super::held::Held;
use super::question::Question;
use crate::{Amount, Program, Unit, parallel};

/// Many members are solved about this many periods at a time, to bound the answers held.
const BATCH_PERIODS: usize = 1 << 18;

/// The least and the greatest that an amount can be. Both can be reached.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct AmountRange {
    /// The least.
    pub min: Amount,
    /// The greatest, or `None` if nothing limits it.
    pub max: Option<Amount>,
}

impl AmountRange {
    /// The range for a person: `60 to 118`, `exactly 60` or `60 or more`.
    pub fn in_words(&self, unit: Unit) -> String {
        let min = unit.grouped(self.min);
        match self.max {
            Some(max) if max == self.min => format!("exactly {min}"),
            Some(max) => format!("{min} to {}", unit.grouped(max)),
            None => format!("{min} or more"),
        }
    }
}

/// A spend for every period that agrees with all the evidence.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Witness {
    earlier: usize,
    spend: Vec<Amount>,
}

impl Witness {
    /// The spend of each period of the evidence.
    pub fn spend(&self) -> &[Amount] {
        &self.spend[self.earlier..]
    }

    /// Under [`Prior::Unknown`], the spend of the earlier periods that bear on those, oldest first.
    /// Under a window of all spend it may be one amount for all of them.
    pub fn prior(&self) -> &[Amount] {
        &self.spend[..self.earlier]
    }
}

/// What can have been spent.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Bounds {
    /// Over all the periods together.
    pub total: AmountRange,
    /// In each period. Their ends cannot in general be reached together.
    pub periods: Vec<AmountRange>,
    /// Spend that adds up to the least total.
    pub min_witness: Witness,
    /// Spend that adds up to the greatest total, if there is one.
    pub max_witness: Option<Witness>,
}

/// The exact bounds on spend that the evidence sets, or the conflict that makes it impossible.
///
/// Takes `O(periods × window²)` time at worst and `O(periods × window)` memory. A program with a
/// [hold](crate::Terms::hold) is refused unless its window is one period.
///
/// ```
/// use chalker_tiers::{Evidence, Prior, Program, bounds};
///
/// let program = Program::built_in("baekjoon").unwrap();
/// let rising = Evidence::from_history(&program, "BSG")?;
/// let found = bounds(&program, &rising, Prior::Zero)?.unwrap();
/// assert_eq!(found.total.in_words(program.unit()), "60 to 118");
///
/// let falling = Evidence::from_history(&program, "SB")?;
/// let conflict = bounds(&program, &falling, Prior::Zero)?.unwrap_err();
/// assert!(conflict.reason().starts_with("Silver in month 1 needs at least 30, but"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn bounds(
    program: &Program,
    evidence: &Evidence,
    prior: Prior,
) -> Result<Result<Bounds, Conflict>, BoundsError> {
    Ok(Question::new(program, evidence, prior)?.bounds())
}

/// [`bounds`] for each member, in order. All are checked first, and then solved a batch at a time
/// in the caller's thread pool as the iterator runs.
pub fn bounds_of_each<'a>(
    program: &'a Program,
    members: &'a [Evidence],
    prior: Prior,
) -> Result<impl Iterator<Item = Result<Bounds, Conflict>> + 'a, BoundsError> {
    let question = |evidence: &'a Evidence| {
        Question::new(program, evidence, prior).map_err(|error| match evidence.customer() {
            Some(customer) => BoundsError::OfCustomer(customer.to_owned(), Box::new(error)),
            None => error,
        })
    };
    let questions: Vec<Question> = members.iter().map(question).collect::<Result<_, _>>()?;
    let longest = questions.iter().map(|one| one.skipped + one.periods);
    let batch = BATCH_PERIODS / longest.fold(1, usize::max);
    let batch = batch.max(parallel::threads());
    Ok((0..questions.len()).step_by(batch).flat_map(move |start| {
        parallel::map(questions[start..].iter().take(batch), Question::bounds)
    }))
}

impl Question<'_> {
    /// `None` if there is no greatest total.
    pub fn greatest_total(&self) -> Result<Option<Amount>, Conflict> {
        let (Some(band), None) = (&self.band, self.unfounded) else {
            return Ok(self.bounds()?.total.max);
        };
        let solution = band
            .solution()
            .map_err(|cycle| Conflict::of_cycle(self, band, &cycle))?;
        Ok(solution
            .dearest_from(self.earlier)
            .map(|sums| self.total(&sums)))
    }

    pub fn bounds(&self) -> Result<Bounds, Conflict> {
        if let Some(fact) = self.unfounded {
            return Err(Conflict::unfounded(self, fact));
        }
        let (cheapest, dearest, ranges) = match &self.band {
            Some(band) => {
                let solution = band
                    .solution()
                    .map_err(|cycle| Conflict::of_cycle(self, band, &cycle))?;
                (
                    solution.cheapest(),
                    solution.dearest_from(self.earlier),
                    solution.ranges(),
                )
            }
            None => {
                let held = Held::new(self);
                if let Some(period) = held.first_failure() {
                    return Err(Conflict::under_hold(self, held.conflict(period)));
                }
                let outlook = held.outlook(self.periods);
                let cheapest = outlook.extreme(false).expect("no period fails");
                (cheapest, outlook.extreme(true), outlook.ranges())
            }
        };
        let ranges =
            repeat_n((0, Some(0)), self.skipped).chain(ranges.into_iter().skip(self.earlier));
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
        Amount::from_units(sums[self.periods] - sums[self.earlier])
    }

    fn witness(&self, sums: &[i64]) -> Witness {
        let spend = sums
            .windows(2)
            .map(|pair| Amount::from_units(pair[1] - pair[0]));
        Witness {
            earlier: self.earlier,
            spend: repeat_n(Amount::ZERO, self.skipped).chain(spend).collect(),
        }
    }
}
