//! The rule of one period: a rise while it runs, and a review at its close.

use crate::{Amount, Length, Period, Program};

/// What a customer has earned and not yet lost. Under `applies` and `grace` it shows later.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Holding {
    pub level: usize,
    /// The period at whose close the level is next reviewed.
    pub review: Option<Period>,
}

impl Holding {
    /// The holding in a period that has this window total.
    #[inline]
    pub fn during(self, program: &Program, period: Period, total: Amount) -> Self {
        let level = program.level_for(total);
        match program.terms().hold {
            Some(_) if level <= self.level => self,
            hold => Self {
                level,
                review: hold.and_then(|hold| hold.shift(period, 1)),
            },
        }
    }

    /// What the holding [`during`](Self::during) a period leaves to the next.
    #[inline]
    pub fn after(self, program: &Program, period: Period, total: Amount) -> Self {
        if self.review != Some(period) {
            return self;
        }
        let terms = program.terms();
        let level = match self.passes(program, total) {
            true => self.level,
            false => {
                let lowest = terms.fall.map_or(0, |fall| self.level.saturating_sub(fall));
                lowest.max(program.level_for(total))
            }
        };
        let review = terms
            .hold
            .filter(|_| level > 0)
            .and_then(|hold| hold.shift(period, 1));
        Self { level, review }
    }

    /// Whether this window total would pass a review.
    #[inline]
    pub fn passes(self, program: &Program, total: Amount) -> bool {
        (program.tier_at(self.level)).is_none_or(|tier| total.max(Amount::ZERO) >= tier.keep())
    }

    /// The holding once it has passed every review before `period`.
    pub fn passing_until(mut self, program: &Program, period: Period) -> Self {
        while let Some(review) = self.review.filter(|&review| review < period) {
            self.review = match program.terms().hold {
                Some(Length::Periods(count)) => {
                    let terms = (period.since(review) as u64).div_ceil(count as u64);
                    Some(review.plus(terms as i64 * count as i64))
                }
                hold => hold.and_then(|hold| hold.shift(review, 1)),
            };
        }
        self
    }
}
