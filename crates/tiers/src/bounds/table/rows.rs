//! Reads the cells of a row of evidence.

use chalker_table::{Column, Number, NumberColumn, Problem, Row, parse_date};

use super::columns::{Columns, PeriodColumn, period_number};
use super::error::{CellProblem, EvidenceError};
use crate::bounds::history::TierNames;
use crate::words::excerpt;
use crate::{Amount, Fact, Period, Program};

/// What one row says.
pub struct Observation {
    /// The period's number, or for a date, how far its period is from [`ORIGIN`].
    pub period: i64,
    pub line: u64,
    pub facts: [Option<Fact>; 3],
    pub is_rounded: bool,
}

/// Any period would do.
pub const ORIGIN: Period = Period(0);

pub struct RowReader<'a> {
    pub program: &'a Program,
    pub columns: &'a Columns,
    pub tiers: TierNames<'a>,
}

fn at(row: &Row, column: &Column, problem: CellProblem) -> EvidenceError {
    EvidenceError::Cell(row.line(), column.clone(), problem)
}

fn quoted(row: &Row, column: &Column) -> String {
    excerpt(row.text(column))
}

impl RowReader<'_> {
    pub fn read(&self, row: &Row) -> Result<Observation, EvidenceError> {
        let mut is_rounded = false;
        let period = self.period(row)?;
        let tier = self.level(row)?.map(Fact::Tier);
        let mut range = |column: &Option<NumberColumn>| match column {
            Some(column) => self.range(row, column, &mut is_rounded),
            None => Ok(None),
        };
        let spend = range(&self.columns.spend)?.map(|[least, most]| Fact::Spend(least, most));
        let total = range(&self.columns.window_total)?;
        let total = total.map(|[least, most]| Fact::WindowTotal(least, most));
        Ok(Observation {
            period,
            line: row.line(),
            facts: [tier, spend, total],
            is_rounded,
        })
    }

    pub fn period(&self, row: &Row) -> Result<i64, EvidenceError> {
        let missing = |column| at(row, column, CellProblem::NoPeriod);
        match &self.columns.period {
            PeriodColumn::Numbers(column) => {
                let text = row.filled(column).ok_or_else(|| missing(column))?;
                let number = period_number(self.program, text).filter(|&number| number >= 1);
                number
                    .ok_or_else(|| at(row, column, CellProblem::PeriodNumber(quoted(row, column))))
            }
            PeriodColumn::Dates(dates) => {
                let day = dates.get(row)?.ok_or_else(|| missing(dates.column()))?;
                Ok(self.program.calendar().period_of(day).since(ORIGIN))
            }
            PeriodColumn::Years(column) => {
                let text = row.filled(column).ok_or_else(|| missing(column))?;
                let year =
                    period_number(self.program, text).filter(|year| (1001..=9999).contains(year));
                // A calendar year's period has the year's own number.
                year.ok_or_else(|| at(row, column, CellProblem::PeriodNumber(quoted(row, column))))
            }
            PeriodColumn::YearAndMonth(years, months) => {
                let (year, month) = (
                    row.text(years),
                    row.filled(months).ok_or_else(|| missing(months))?,
                );
                let day = parse_date(&match period_number(self.program, month) {
                    Some(month) => format!("{}-{month}-1", year.trim_end_matches('년')),
                    None => format!("1 {month} {year}"),
                });
                let problem = || CellProblem::YearAndMonth(excerpt(year), excerpt(month));
                let day = day.ok_or_else(|| at(row, months, problem()))?;
                Ok(self.program.calendar().period_of(day).since(ORIGIN))
            }
        }
    }

    fn level(&self, row: &Row) -> Result<Option<usize>, EvidenceError> {
        let Some(column) = &self.columns.tier else {
            return Ok(None);
        };
        match self.tiers.level(row.text(column)) {
            Err(_) if is_unknown(row, column) => Ok(None),
            level => level.map_err(|problem| at(row, column, CellProblem::Tier(problem))),
        }
    }

    fn range(
        &self,
        row: &Row,
        numbers: &NumberColumn,
        is_rounded: &mut bool,
    ) -> Result<Option<[Option<Amount>; 2]>, EvidenceError> {
        let column = numbers.column();
        if is_unknown(row, column) {
            return Ok(None);
        }
        let [least, most] = numbers
            .get_range(row)
            .map_err(|error| match error.problem() {
                Problem::NotANumber(_) => at(row, column, CellProblem::Amount(quoted(row, column))),
                _ => error.into(),
            })?;
        // A ledger reads the plus of `50+` as a sign, but here it means "or more".
        let most = most.filter(|_| !row.text(column).ends_with('+'));
        let mut in_units = |money: Number| {
            let nearest = self.program.unit().nearest(money);
            let (amount, is_exact) =
                nearest.ok_or_else(|| at(row, column, CellProblem::TooLarge))?;
            *is_rounded |= !is_exact;
            Ok::<_, EvidenceError>(amount)
        };
        match [
            least.map(&mut in_units).transpose()?,
            most.map(&mut in_units).transpose()?,
        ] {
            [None, None] => Ok(None),
            [Some(least), Some(most)] if least > most => {
                Err(at(row, column, CellProblem::Backwards(quoted(row, column))))
            }
            range => Ok(Some(range)),
        }
    }
}

/// Whether a cell holds nothing, or what people and programs write for nothing.
pub fn is_unknown(row: &Row, column: &Column) -> bool {
    let is = |word: &&str| row.text(column).eq_ignore_ascii_case(word);
    row.is_missing(column) || ["?", "n/a", "#n/a", "unknown"].iter().any(is)
}
