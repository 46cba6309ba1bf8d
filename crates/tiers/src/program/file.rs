//! Program files. The format is stored by users, so every later release must read it.

use std::ops::Range;

use jiff::civil::{Date, Weekday, date};
use jiff::tz::TimeZone;
use serde::Deserialize;
use toml::{Spanned, Value};

use super::error::{ProgramError, ProgramProblem};
use super::rules::{Program, Tier};
use crate::{Amount, Calendar, Unit};

const VERSION: i64 = 1;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    #[serde(rename = "version")]
    _version: Option<i64>,
    name: String,
    period: Spanned<String>,
    week_starts: Option<Spanned<String>>,
    time_zone: Option<Spanned<String>>,
    window: Spanned<i64>,
    unit: Option<Spanned<Value>>,
    cap: Option<Spanned<Value>>,
    #[serde(default)]
    tier: Vec<FileTier>,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct FileTier {
    name: Spanned<String>,
    from: Spanned<Value>,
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
        let file: File = chalker_toml::parse(self.0, VERSION..=VERSION).map_err(unreadable)?;
        let calendar = self.calendar(&file)?;
        let unit = match &file.unit {
            Some(unit) => {
                (self.written(unit).parse::<Unit>()).map_err(|error| self.at(unit.span(), error))?
            }
            None => Unit::ONE,
        };
        let tiers = (file.tier.iter())
            .map(|tier| {
                Ok(Tier::new(
                    tier.name.get_ref(),
                    self.amount(&tier.from, unit)?,
                ))
            })
            .collect::<Result<_, ProgramError>>()?;
        let cap = file
            .cap
            .as_ref()
            .map(|cap| self.amount(cap, unit))
            .transpose()?;
        let window = usize::try_from(*file.window.get_ref()).unwrap_or(0);
        let program = Program::new(&file.name, calendar, window, tiers)
            .and_then(|program| program.with_unit(unit).with_cap(cap))
            .map_err(|error| match file.place_of(&error.problem) {
                Some(span) => self.at(span, error.problem),
                None => error,
            })?;
        let Some(zone) = file.time_zone else {
            return Ok(program);
        };
        match TimeZone::get(zone.get_ref().trim()) {
            Ok(zone) => Ok(program.with_time_zone(zone)),
            Err(_) => Err(self.at(zone.span(), ProgramProblem::TimeZone(zone.into_inner()))),
        }
    }

    fn calendar(self, file: &File) -> Result<Calendar, ProgramError> {
        let period = file.period.get_ref();
        let calendar = match period.trim().to_lowercase().as_str() {
            "day" | "days" | "daily" => Calendar::Days,
            "week" | "weeks" | "weekly" => Calendar::Weeks(Weekday::Monday),
            "month" | "months" | "monthly" => Calendar::Months,
            _ => return Err(self.at(file.period.span(), ProgramProblem::Period(period.clone()))),
        };
        let Some(start) = &file.week_starts else {
            return Ok(calendar);
        };
        let name = start.get_ref();
        let weeks = match calendar {
            Calendar::Weeks(_) => {
                weekday(name).ok_or_else(|| ProgramProblem::Weekday(name.clone()))
            }
            _ => Err(ProgramProblem::WeekStartsWithoutWeeks),
        };
        weeks
            .map(Calendar::Weeks)
            .map_err(|problem| self.at(start.span(), problem))
    }

    fn amount(self, value: &Spanned<Value>, unit: Unit) -> Result<Amount, ProgramError> {
        unit.parse(&self.written(value))
            .map_err(|error| self.at(value.span(), error))
    }

    /// A value as it was typed, so that `0.1` never passes through a float.
    fn written(self, value: &Spanned<Value>) -> String {
        match value.get_ref() {
            Value::String(text) => text.clone(),
            Value::Integer(number) => number.to_string(),
            _ => self
                .0
                .get(value.span())
                .unwrap_or_default()
                .replace('_', ""),
        }
    }

    fn at(self, span: Range<usize>, problem: impl Into<ProgramProblem>) -> ProgramError {
        ProgramError {
            line: chalker_toml::line_of(self.0, span),
            problem: problem.into(),
        }
    }
}

impl File {
    fn place_of(&self, problem: &ProgramProblem) -> Option<Range<usize>> {
        use ProgramProblem::*;
        match *problem {
            Window => Some(self.window.span()),
            NegativeCap => self.cap.as_ref().map(Spanned::span),
            ReservedName { index, .. } | RepeatedName { index, .. } => {
                Some(self.tier[index].name.span())
            }
            NegativeThreshold { index, .. } | OutOfOrder { index, .. } => {
                Some(self.tier[index].from.span())
            }
            _ => None,
        }
    }
}

fn unreadable(mistake: chalker_toml::Mistake) -> ProgramError {
    let list = "expected a list; start each tier with [[tier]]";
    let message = (mistake.message.replace(" field `", " key `"))
        .replace("expected i64", "expected a whole number")
        .replace("expected a sequence", list);
    let (line, version) = (mistake.line, mistake.version);
    let problem = version.map_or(ProgramProblem::Unreadable(message), ProgramProblem::Version);
    ProgramError { line, problem }
}

/// The weekday with this name, or its first three letters or more.
fn weekday(name: &str) -> Option<Weekday> {
    let name = name.trim().to_lowercase();
    let mut week = (1..=7).map(|day| date(2001, 1, day));
    let day = week.find(|day| {
        let full = day.strftime("%A").to_string();
        name.len() >= 3 && full.to_lowercase().starts_with(&name)
    });
    day.map(Date::weekday)
}
