//! Works backwards from what was observed to what can have been spent.

mod baekjoon;
mod conflict;
mod evidence;
mod history;
mod question;
mod table;

use crate::words::counted;
use crate::{Amount, Program, Unit};
pub use baekjoon::{BaekjoonError, BaekjoonInput, BaekjoonProblem};
pub use conflict::Conflict;
pub use evidence::{Evidence, Fact};
pub use history::{HistoryError, TierNameError};
use question::Question;
pub use table::{CellProblem, EvidenceError, EvidenceOptions, EvidenceTable};

/// Many members are solved about this many periods at a time, to bound the answers held.
const BATCH_PERIODS: usize = 1 << 18;

/// What is assumed of the time before the first period.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Prior {
    /// Nothing was spent.
    #[default]
    Zero,
    /// Anything within the cap may have been spent. It is not counted in the total.
    Unknown,
}

impl Prior {
    /// A sentence that states all that [`bounds`] assumes under this prior.
    pub fn assumptions(self, program: &Program) -> String {
        let noun = program.calendar().noun();
        let earlier = match self {
            Self::Zero => format!("nothing spent before the first {noun}"),
            Self::Unknown => format!("any spend before the first {noun} (not counted)"),
        };
        let cap = program.cap().map_or("no cap".to_owned(), |cap| {
            format!("at most {} a {noun}", program.unit().grouped(cap))
        });
        format!("Assumes {earlier}, {cap}, and no refunds.")
    }
}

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

    /// Under [`Prior::Unknown`], the spend of the `window - 1` periods before those, oldest first.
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

/// Why evidence is refused. Evidence that is merely impossible gets a [`Conflict`] instead.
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
}

/// The exact bounds on spend that the evidence sets, or the conflict that makes it impossible.
///
/// Takes `O(periods × window²)` time at worst and `O(periods × window)` memory.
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
    let longest = questions
        .iter()
        .map(|one| one.earlier + one.evidence.periods);
    let batch = BATCH_PERIODS / longest.fold(1, usize::max);
    let batch = batch.max(crate::parallel::threads());
    Ok((0..questions.len()).step_by(batch).flat_map(move |start| {
        crate::parallel::map(questions[start..].iter().take(batch), Question::bounds)
    }))
}
