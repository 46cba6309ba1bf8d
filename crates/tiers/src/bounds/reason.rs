//! Why some facts cannot all be true, in words.

use std::ops::Range;

use super::evidence::Fact;
use super::question::Question;
use crate::band::{Band, Link};
use crate::words::{counted, during, listed};
use crate::{Amount, long_date};

/// A sentence spells out at most this many claims on each side.
pub(super) const CLAIMS_SHOWN: usize = 4;

fn runs(mut periods: Vec<usize>) -> Vec<Range<usize>> {
    periods.sort_unstable();
    (periods.chunk_by(|earlier, later| earlier + 1 == *later))
        .map(|run| run[0]..run[0] + run.len())
        .collect()
}

/// Periods here are those that are solved, limits are the band's, and facts are the evidence's.
pub(super) struct Words<'a>(pub &'a Question<'a>);

impl Words<'_> {
    fn fact(&self, index: usize) -> Fact {
        self.0.evidence.facts[index].1
    }

    fn money(&self, units: i64) -> String {
        self.0.program.unit().grouped(Amount::from_units(units))
    }

    /// The reason, and a sentence on where it rests on there being no refund.
    pub fn of_cycle(&self, band: &Band, cycle: &[Link]) -> (String, Option<String>) {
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
        let least = |limit: usize| band.limit(limit).least;
        let most = |limit: usize| band.limit(limit).most.unwrap_or_default();
        let mut allowed = self.claims(&allows, "allows at most", "allow at most", most);
        if !capped.is_empty() {
            allowed.push(self.cap_claim(&runs(capped)));
        }
        let allowed = self.side(allowed);
        if needs.is_empty() {
            return (self.below_zero(self.0.fact_indices[allows[0]]), None);
        }
        let needed = self.side(self.claims(&needs, "needs at least", "need at least", least));
        let reason = self.opening(
            self.0.fact_indices[needs[0]],
            format!("{needed}, but {allowed}."),
        );
        (
            reason,
            (!unrefunded.is_empty()).then(|| self.no_refunds(&runs(unrefunded))),
        )
    }

    /// The reason when one fact alone asks for less than nothing.
    fn below_zero(&self, fact: usize) -> String {
        let (subject, lowest) = (self.subject(fact), self.0.program.tiers()[0].name());
        let why = match self.fact(fact) {
            Fact::Tier(_) => format!("cannot happen, as every total earns at least {lowest}"),
            _ => "is a refund, and bounds take spend to be zero or more. For evidence without \
                  refunds, replay the ledger with refunds = \"backdated\" in the program"
                .to_owned(),
        };
        self.opening(fact, format!("{subject} {why}."))
    }

    /// The reason when a fact is about a time in which no spend counts.
    pub fn unfounded(&self, fact: usize) -> String {
        let (noun, starts) = (self.noun(), self.0.program.terms().starts);
        let started = |&day: &_| {
            self.0.program.calendar().period_of(day) >= self.0.period(0) || self.0.skipped > 0
        };
        let why = match starts
            .filter(|_| self.0.evidence.first.is_some())
            .filter(started)
        {
            Some(day) => format!("only spend from {} counts", long_date(day)),
            None => format!("a tier is earned in the {noun} before, when nothing was spent"),
        };
        self.opening(
            fact,
            format!("{} cannot happen, as {why}.", self.subject(fact)),
        )
    }

    pub fn under_hold(&self, facts: &[usize]) -> String {
        let program = self.0.program;
        let asks_too_little = |fact| match self.fact(fact) {
            Fact::Tier(level) => level == 0,
            Fact::Spend(_, most) | Fact::WindowTotal(_, most) => {
                most.is_some_and(|most| most < Amount::ZERO)
            }
        };
        let shown = if facts.len() > CLAIMS_SHOWN {
            CLAIMS_SHOWN - 1
        } else {
            facts.len()
        };
        let mut subjects: Vec<String> = facts[..shown]
            .iter()
            .map(|&fact| self.subject(fact))
            .collect();
        subjects.extend((shown < facts.len()).then(|| counted(facts.len() - shown, "more fact")));
        let verdict = match *facts {
            [only] if asks_too_little(only) => return self.below_zero(only),
            [_] => "cannot happen",
            [_, _] => "cannot both be true",
            _ => "cannot all be true",
        };
        let hold = program
            .terms()
            .hold
            .and_then(|hold| hold.in_words(program.calendar()));
        let hold = hold.map_or("held for ever".to_owned(), |hold| {
            format!("held for {hold} and then reviewed")
        });
        let cap = program.cap().map(|cap| {
            format!(
                ", and a {} costs at most {}",
                self.noun(),
                self.money(cap.units())
            )
        });
        let (subjects, cap) = (listed(&subjects), cap.unwrap_or_default());
        self.opening(
            facts[0],
            format!("{subjects} {verdict} where a tier is {hold}{cap}."),
        )
    }

    /// Gives a sentence about a fact its capital, unless it opens with the user's own spelling.
    fn opening(&self, fact: usize, mut sentence: String) -> String {
        if !matches!(self.fact(fact), Fact::Tier(1..)) {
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
            let (fact, money) = (self.0.fact_indices[index], self.money(amount(index)));
            let limit = self.0.limit(fact);
            let mut claim = format!("{} {verb} {money}", self.subject(fact));
            if limit.start + self.0.skipped != self.0.evidence.facts[fact].0 + self.0.earlier {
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

    fn subject(&self, fact: usize) -> String {
        let range = |least: Option<Amount>, most: Option<Amount>| match [least, most]
            .map(|end| end.map(|end| self.money(end.units())))
        {
            [Some(least), Some(most)] if least == most => least,
            [Some(least), Some(most)] => format!("{least} to {most}"),
            [Some(least), None] => format!("{least} or more"),
            [None, most] => format!("{} or less", most.unwrap_or_default()),
        };
        let what = match self.fact(fact) {
            Fact::Tier(0) => "having no tier".to_owned(),
            tier @ Fact::Tier(_) => tier.cell(self.0.program),
            Fact::Spend(least, most) => format!("a spend of {}", range(least, most)),
            Fact::WindowTotal(least, most) => format!("a window total of {}", range(least, most)),
        };
        let (evidence, period) = (self.0.evidence, self.0.evidence.facts[fact].0);
        let when = match evidence.first.map(|first| first.plus(period as i64)) {
            Some(period) => during(self.0.program.calendar(), period, period),
            None => self.during(period + self.0.earlier..period + self.0.earlier + 1),
        };
        format!("{what} {when}")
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
        if self.0.evidence.first.is_some() {
            let period = |index| self.0.period(index);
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
