//! Program files. The format is stored by users, so every later release must read it.

use std::ops::Range;

use jiff::tz::TimeZone;
use serde::Deserialize;
use toml::{Spanned, Value};

use super::error::{ProgramError, ProgramProblem};
use super::rules::Program;
use super::terms::Terms;
use super::tier::{Reward, Tier};
use super::{unreadable, values};
use crate::{Calendar, Unit};

const VERSION: i64 = 1;

/// A value of any type, so that a wrong one can be answered with what to write.
type Typed = Spanned<Value>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    #[serde(rename = "version")]
    _version: Option<i64>,
    name: String,
    period: Typed,
    week_starts: Option<Typed>,
    year_starts: Option<Typed>,
    time_zone: Option<Typed>,
    window: Typed,
    hold: Option<Typed>,
    fall: Option<Typed>,
    applies: Option<Typed>,
    grace: Option<Typed>,
    refunds: Option<Typed>,
    starts: Option<Typed>,
    unit: Option<Typed>,
    cap: Option<Typed>,
    #[serde(default)]
    tier: Vec<FileTier>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct FileTier {
    name: Spanned<String>,
    from: Typed,
    keep: Option<Typed>,
    reward: Option<Typed>,
}

impl Program {
    /// Reads a program file.
    ///
    /// ```
    /// let program = chalker_tiers::Program::from_toml(
    ///     r#"
    ///     name = "Coffee club"
    ///     period = "week"
    ///     window = 13
    ///     unit = "0.01"
    ///
    ///     [[tier]]
    ///     name = "Silver"
    ///     from = 300
    ///     "#,
    /// )?;
    /// assert_eq!(program.tiers()[0].from().units(), 30_000);
    /// # Ok::<(), chalker_tiers::ProgramError>(())
    /// ```
    pub fn from_toml(text: &str) -> Result<Self, ProgramError> {
        Source(text).program()
    }
}

#[derive(Clone, Copy)]
struct Source<'a>(&'a str);

impl Source<'_> {
    fn program(self) -> Result<Program, ProgramError> {
        let file: File = chalker_toml::parse(self.0, VERSION..=VERSION)
            .map_err(|mistake| unreadable::explain(self.0, mistake))?;
        let calendar = self.calendar(&file)?;
        let window = self.read(&file.window, |text| {
            values::length("window", "all", text, calendar)
        })?;
        let terms = self.terms(&file, calendar)?;
        let unit = self
            .given(&file.unit, str::parse::<Unit>)?
            .unwrap_or(Unit::ONE);
        let tiers = file.tier.iter().map(|tier| self.tier(tier, unit));
        let tiers = tiers.collect::<Result<_, _>>()?;
        let cap = self.given(&file.cap, |text| unit.parse(text))?;
        let program = Program::new(&file.name, calendar, 1, tiers)
            .and_then(|program| program.with_window(window)?.with_terms(terms))
            .and_then(|program| program.with_unit(unit).with_cap(cap))
            .map_err(|error| match file.place_of(&error.problem) {
                Some(span) => self.at(span, error.problem),
                None => error,
            })?;
        let zone = self.given(&file.time_zone, |name| {
            TimeZone::get(name.trim()).map_err(|_| ProgramProblem::TimeZone(name.to_owned()))
        })?;
        Ok(zone.into_iter().fold(program, Program::with_time_zone))
    }

    fn calendar(self, file: &File) -> Result<Calendar, ProgramError> {
        let calendar = self.read(&file.period, values::period)?;
        let weeks = self.given(&file.week_starts, |day| values::week_starts(day, calendar))?;
        let years = self.given(&file.year_starts, |month| {
            values::year_starts(month, calendar)
        })?;
        Ok(weeks.or(years).unwrap_or(calendar))
    }

    fn terms(self, file: &File, calendar: Calendar) -> Result<Terms, ProgramError> {
        Ok(Terms {
            hold: self.given(&file.hold, |text| {
                values::length("hold", "forever", text, calendar)
            })?,
            fall: self.given(&file.fall, values::fall)?,
            applies: self
                .given(&file.applies, values::applies)?
                .unwrap_or_default(),
            grace: self.given(&file.grace, values::grace)?,
            refunds: self
                .given(&file.refunds, values::refunds)?
                .unwrap_or_default(),
            starts: self.given(&file.starts, values::starts)?,
        })
    }

    fn tier(self, tier: &FileTier, unit: Unit) -> Result<Tier, ProgramError> {
        let from = self.read(&tier.from, |text| unit.parse(text))?;
        let keep = self.given(&tier.keep, |text| unit.parse(text))?;
        let reward = self.given(&tier.reward, |text| {
            text.parse::<Reward>().map_err(|error| error.problem)
        })?;
        Ok(Tier::new(tier.name.get_ref(), from)
            .with_keep(keep)
            .with_reward(reward))
    }

    /// Reads a value as it was typed, so that `0.1` never passes through a float.
    fn read<T, E: Into<ProgramProblem>>(
        self,
        value: &Typed,
        parse: impl FnOnce(&str) -> Result<T, E>,
    ) -> Result<T, ProgramError> {
        let text = match value.get_ref() {
            Value::String(text) => text.clone(),
            Value::Integer(number) => number.to_string(),
            _ => (self.0.get(value.span()).unwrap_or_default()).replace('_', ""),
        };
        parse(&text).map_err(|problem| self.at(value.span(), problem.into()))
    }

    fn given<T, E: Into<ProgramProblem>>(
        self,
        value: &Option<Typed>,
        parse: impl FnOnce(&str) -> Result<T, E>,
    ) -> Result<Option<T>, ProgramError> {
        value
            .as_ref()
            .map(|value| self.read(value, parse))
            .transpose()
    }

    fn at(self, span: Range<usize>, problem: ProgramProblem) -> ProgramError {
        let line = chalker_toml::line_of(self.0, span);
        ProgramError { line, problem }
    }
}

impl File {
    fn place_of(&self, problem: &ProgramProblem) -> Option<Range<usize>> {
        use ProgramProblem::*;
        let value = match *problem {
            ReservedName { index, .. } | RepeatedName { index, .. } => {
                return Some(self.tier[index].name.span());
            }
            NegativeThreshold { index, .. } | OutOfOrder { index, .. } => &self.tier[index].from,
            NegativeCap => self.cap.as_ref()?,
            Window | Rule { key: "window", .. } => &self.window,
            Rule { key, tier, .. } => match key {
                "hold" => self.hold.as_ref()?,
                "fall" => self.fall.as_ref()?,
                "grace" => self.grace.as_ref()?,
                _ => self.tier[tier?].keep.as_ref()?,
            },
            _ => return None,
        };
        Some(value.span())
    }
}
