//! Whose answer is being written, and what their periods and facts are called.

use std::fmt;

use chalker_tiers::{Evidence, Fact, Program, long_date};
use jiff::civil::Date;
use serde::{Serialize, Serializer};

#[derive(Clone, Copy)]
pub struct Subject<'a> {
    pub program: &'a Program,
    pub evidence: &'a Evidence,
}

pub enum PeriodLabel {
    Number(usize),
    FirstDay(Date),
}

impl Subject<'_> {
    pub fn label(self, period: usize) -> PeriodLabel {
        let first_day = self.evidence.first_day(self.program, period);
        first_day.map_or(PeriodLabel::Number(period + 1), PeriodLabel::FirstDay)
    }

    /// `tier Silver`, or `spend 10..50`.
    pub fn name_of(self, fact: &Fact) -> String {
        format!("{} {}", fact.column(), fact.cell(self.program))
    }
}

impl PeriodLabel {
    pub fn for_a_person(&self) -> String {
        match *self {
            Self::Number(number) => number.to_string(),
            Self::FirstDay(day) => long_date(day),
        }
    }
}

impl fmt::Display for PeriodLabel {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Number(number) => number.fmt(f),
            Self::FirstDay(day) => day.fmt(f),
        }
    }
}

impl Serialize for PeriodLabel {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Number(number) => number.serialize(serializer),
            Self::FirstDay(day) => serializer.collect_str(day),
        }
    }
}
