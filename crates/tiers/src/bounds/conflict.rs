//! Facts that cannot all be true.

use super::evidence::{Fact, Prior};
use super::held::Held;
use super::question::Question;
use super::reason::{CLAIMS_SHOWN, Words};
use crate::band::{Band, Link};

/// Facts that cannot all be true, although without any one of them the rest can.
///
/// The cap, that spend is not negative, and the [`Prior`] are background, and not among the facts.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Conflict {
    facts: Vec<(usize, Fact)>,
    reason: String,
    background: Option<String>,
    possible_with_unknown_prior: bool,
}

impl Conflict {
    /// The facts with their periods, counted from 0, oldest first.
    pub fn facts(&self) -> &[(usize, Fact)] {
        &self.facts
    }

    /// One sentence, such as "Silver in month 1 needs at least 30, but Bronze in month 2 allows at
    /// most 29 over months 1 and 2." Of many facts it names a few and sums the others.
    pub fn reason(&self) -> &str {
        &self.reason
    }

    /// Whether the facts are so few that the [`reason`](Self::reason) surely names them all.
    pub fn is_brief(&self) -> bool {
        self.facts.len() <= CLAIMS_SHOWN
    }

    /// A sentence that says where a refund would be needed, if the reason rests on there being none.
    pub fn background(&self) -> Option<&str> {
        self.background.as_deref()
    }

    /// Whether the whole evidence, impossible under [`Prior::Zero`], fits [`Prior::Unknown`].
    pub fn possible_with_unknown_prior(&self) -> bool {
        self.possible_with_unknown_prior
    }

    pub(super) fn of_cycle(question: &Question, band: &Band, cycle: &[Link]) -> Self {
        let limits = cycle.iter().filter_map(Link::limit);
        let (reason, background) = Words(question).of_cycle(band, cycle);
        let mut limits: Vec<usize> = limits.collect();
        limits.sort_unstable();
        let facts = limits
            .iter()
            .map(|&limit| question.fact_indices[limit])
            .collect();
        Self {
            background,
            ..Self::new(question, facts, |_| reason)
        }
    }

    pub(super) fn unfounded(question: &Question, fact: usize) -> Self {
        Self::new(question, vec![fact], |_| Words(question).unfounded(fact))
    }

    pub(super) fn under_hold(question: &Question, facts: Vec<usize>) -> Self {
        Self::new(question, facts, |facts| Words(question).under_hold(facts))
    }

    /// `facts` are indices into the evidence.
    fn new(
        question: &Question,
        mut facts: Vec<usize>,
        reason: impl FnOnce(&[usize]) -> String,
    ) -> Self {
        let Question {
            program,
            evidence,
            prior,
            ..
        } = *question;
        facts.sort_by_key(|&index| evidence.facts[index].0);
        let is_possible = |relaxed: Question| match &relaxed.band {
            _ if relaxed.unfounded.is_some() => false,
            Some(band) => band.is_possible(),
            None => Held::new(&relaxed).first_failure().is_none(),
        };
        Self {
            facts: facts.iter().map(|&index| evidence.facts[index]).collect(),
            reason: reason(&facts),
            background: None,
            possible_with_unknown_prior: prior == Prior::Zero
                && Question::new(program, evidence, Prior::Unknown).is_ok_and(is_possible),
        }
    }
}
