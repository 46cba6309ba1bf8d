//! Facts that cannot all be true, and the reason in words.

use std::ops::Range;

use super::evidence::{Fact, Prior};
use super::question::Question;
use crate::Amount;
use crate::band::Link;
use crate::words::{counted, during, listed};

/// A sentence spells out at most this many claims on each side.
const CLAIMS_SHOWN: usize = 4;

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

    pub(super) fn new(question: &Question, cycle: &[Link]) -> Self {
        let mut limits: Vec<usize> = cycle.iter().filter_map(Link::limit).collect();
        limits.sort_unstable();
        let words = Words(question);
        let (mut needs, mut allows, mut capped, mut unrefunded) = (vec![], vec![], vec![], vec![]);
        for &link in cycle {
            match link {
                Link::Least(index) => needs.push(index),
                Link::Most(index) => allows.push(index),
                Link::Cap(period) => capped.push(period),
                Link::NotNegative(period) => unrefunded.push(period),
            }
        }
        needs.sort_unstable();
        allows.sort_unstable();
        let Question {
            program, evidence, ..
        } = *question;
        Self {
            facts: limits.iter().map(|&limit| words.fact(limit)).collect(),
            reason: words.reason(&needs, &allows, &runs(capped)),
            background: (!needs.is_empty() && !unrefunded.is_empty())
                .then(|| words.no_refunds(&runs(unrefunded))),
            possible_with_unknown_prior: question.earlier == 0
                && Question::new(program, evidence, Prior::Unknown)
                    .is_ok_and(|relaxed| relaxed.band.is_possible()),
        }
    }
}

fn runs(mut periods: Vec<usize>) -> Vec<Range<usize>> {
    periods.sort_unstable();
    (periods.chunk_by(|earlier, later| earlier + 1 == *later))
        .map(|run| run[0]..run[0] + run.len())
        .collect()
}

/// Periods and limits here are the band's.
struct Words<'a>(&'a Question<'a>);

impl Words<'_> {
    fn fact(&self, limit: usize) -> (usize, Fact) {
        self.0.evidence.facts[self.0.fact_indices[limit]]
    }

    fn money(&self, units: i64) -> String {
        self.0.program.unit().grouped(Amount::from_units(units))
    }

    fn reason(&self, needs: &[usize], allows: &[usize], capped: &[Range<usize>]) -> String {
        let band = &self.0.band;
        let least = |limit: usize| band.limit(limit).least;
        let most = |limit: usize| band.limit(limit).most.unwrap_or_default();
        let mut allowed = self.claims(allows, "allows at most", "allow at most", most);
        if !capped.is_empty() {
            allowed.push(self.cap_claim(capped));
        }
        let allowed = self.side(allowed);
        if needs.is_empty() {
            return self.below_zero(allows[0], &allowed);
        }
        let needed = self.side(self.claims(needs, "needs at least", "need at least", least));
        self.opening(needs[0], format!("{needed}, but {allowed}."))
    }

    /// The reason when one fact alone asks for less than nothing.
    fn below_zero(&self, limit: usize, allowed: &str) -> String {
        let sentence = match self.fact(limit).1 {
            Fact::Tier(_) => {
                let lowest = self.0.program.tiers()[0].name();
                let subject = self.subject(limit);
                format!("{subject} cannot happen, as every total earns at least {lowest}.")
            }
            _ => format!("{allowed}, but spend cannot be negative."),
        };
        self.opening(limit, sentence)
    }

    /// Gives a sentence about `limit` its capital, unless it opens with the user's own spelling.
    fn opening(&self, limit: usize, mut sentence: String) -> String {
        if !matches!(self.fact(limit).1, Fact::Tier(1..)) {
            sentence[..1].make_ascii_uppercase();
        }
        sentence
    }

    fn claims(
        &self,
        limits: &[usize],
        verb: &str,
        plural_verb: &str,
        amount: impl Fn(usize) -> i64,
    ) -> Vec<(String, i64)> {
        let shown = if limits.len() > CLAIMS_SHOWN {
            CLAIMS_SHOWN - 1
        } else {
            limits.len()
        };
        let (shown, others) = limits.split_at(shown);
        let claim = |&index: &usize| {
            let (limit, money) = (self.0.band.limit(index), self.money(amount(index)));
            let mut claim = format!("{} {verb} {money}", self.subject(index));
            if limit.end - limit.start > 1 {
                claim = format!("{claim} {}", self.during(limit.start..limit.end));
            }
            (claim, amount(index))
        };
        let mut claims: Vec<_> = shown.iter().map(claim).collect();
        if !others.is_empty() {
            let sum = others.iter().map(|&index| amount(index)).sum();
            let facts = counted(others.len(), "more fact");
            claims.push((format!("{facts} {plural_verb} {}", self.money(sum)), sum));
        }
        claims
    }

    fn cap_claim(&self, capped: &[Range<usize>]) -> (String, i64) {
        let program = self.0.program;
        let (cap, noun) = (
            program.cap().unwrap_or_default().units(),
            program.calendar().noun(),
        );
        let periods: usize = capped.iter().map(Range::len).sum();
        let sum = cap * periods as i64;
        let subject = match periods {
            1 => "the cap".to_owned(),
            _ => format!("the cap of {} a {noun}", self.money(cap)),
        };
        let (money, during) = (self.money(sum), self.during_runs(capped));
        (format!("{subject} allows at most {money} {during}"), sum)
    }

    fn side(&self, claims: Vec<(String, i64)>) -> String {
        let (claims, amounts): (Vec<String>, Vec<i64>) = claims.into_iter().unzip();
        match claims.split_last() {
            Some((last, rest)) if !rest.is_empty() => {
                let sum = self.money(amounts.iter().sum());
                format!("{}, and {last} ({sum} in all)", rest.join(", "))
            }
            _ => claims.concat(),
        }
    }

    fn subject(&self, limit: usize) -> String {
        let range = |least: Option<Amount>, most: Option<Amount>| match [least, most]
            .map(|end| end.map(|end| self.money(end.units())))
        {
            [Some(least), Some(most)] if least == most => least,
            [Some(least), Some(most)] => format!("{least} to {most}"),
            [Some(least), None] => format!("{least} or more"),
            [None, most] => format!("{} or less", most.unwrap_or_default()),
        };
        let what = match self.fact(limit).1 {
            Fact::Tier(0) => "having no tier".to_owned(),
            tier @ Fact::Tier(_) => tier.cell(self.0.program),
            Fact::Spend(least, most) => format!("a spend of {}", range(least, most)),
            Fact::WindowTotal(least, most) => format!("a window total of {}", range(least, most)),
        };
        let end = self.0.band.limit(limit).end;
        format!("{what} {}", self.during(end - 1..end))
    }

    fn no_refunds(&self, runs: &[Range<usize>]) -> String {
        format!("This assumes no refund {}.", self.during_runs(runs))
    }

    fn during_runs(&self, runs: &[Range<usize>]) -> String {
        if runs.len() > CLAIMS_SHOWN {
            let periods = runs.iter().map(Range::len).sum();
            return format!("in {}", counted(periods, &format!("other {}", self.noun())));
        }
        let runs: Vec<_> = runs.iter().map(|run| self.during(run.clone())).collect();
        listed(&runs)
    }

    fn noun(&self) -> &'static str {
        self.0.program.calendar().noun()
    }

    fn during(&self, run: Range<usize>) -> String {
        let (noun, earlier) = (self.noun(), self.0.earlier);
        if let Some(first) = self.0.evidence.first {
            let period = |index: usize| first.plus(index as i64 - earlier as i64);
            return during(
                self.0.program.calendar(),
                period(run.start),
                period(run.end - 1),
            );
        }
        let before = run.end.min(earlier).saturating_sub(run.start);
        let (first, last) = (
            run.start.saturating_sub(earlier) + 1,
            run.end.saturating_sub(earlier),
        );
        let numbered = match run.len() - before {
            0 => return format!("in {} before {noun} 1", counted(before, noun)),
            1 => format!("{noun} {first}"),
            2 => format!("{noun}s {first} and {last}"),
            _ => format!("{noun}s {first} to {last}"),
        };
        match (run.len(), before) {
            (1, _) if noun == "day" => format!("on {numbered}"),
            (1, _) => format!("in {numbered}"),
            (_, 0) => format!("over {numbered}"),
            (_, 1) => format!("over {numbered} and the {noun} before"),
            _ => format!("over {numbered} and the {} before", counted(before, noun)),
        }
    }
}
