//! Why a goal cannot be met, and from when it could be.

use std::ops::Range;

use jiff::civil::Date;

use super::goal::PlanError;
use super::horizon::{Check, Horizon, Sums, amount};
use crate::long_date;
use crate::words::{during, listed};

/// A limit that keeps a goal from being met.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Obstacle {
    /// The cap on a period's spend.
    Cap,
    /// The size of the packs, which leaves some of the room under the cap unused.
    Step,
    /// A pinned payment.
    Pin,
    /// The tier is wanted at a time that no payment can reach any more.
    Past,
    /// The tier must be held continuously, with a window of one period.
    Continuous,
}

impl Obstacle {
    /// `cap`, `step`, `pin`, `past` or `continuous`.
    pub fn name(self) -> &'static str {
        match self {
            Self::Cap => "cap",
            Self::Step => "step",
            Self::Pin => "pin",
            Self::Past => "past",
            Self::Continuous => "continuous",
        }
    }
}

/// The answer to a goal that cannot be met.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct NoPlan {
    /// What is in the way at the first moment that fails.
    pub obstacles: Vec<Obstacle>,
    /// The first day that, given to [`Goal::with_from`](crate::Goal::with_from), has a plan.
    pub earliest: Option<Date>,
    /// All of that in words.
    pub reason: String,
}

impl Horizon<'_> {
    /// `None` if there is a plan. Paying more never fails a check, so paying the most decides.
    pub(super) fn no_plan(&self) -> Result<Option<NoPlan>, PlanError> {
        let over_cap = |&period: &usize| self.pinned(period) > Some(self.room(period));
        if let Some(period) = self.periods().find(over_cap) {
            return self.pin_over_cap(period).map(Some);
        }
        let most = |period| self.spent[period] + self.most_payable(period);
        let most = Sums::of(self.periods().map(most));
        let mut failed =
            (self.checks()).filter(|check| most.over(&check.window) < self.threshold());
        let Some(first) = failed.next() else {
            return Ok(None);
        };
        let last = failed.last().unwrap_or(first.clone());
        // The period from which a tier is held is not checked before its payment.
        let earliest = Some(last.period + usize::from(!last.before_payment))
            .filter(|period| self.periods().contains(period))
            .map(|period| match period < self.first_payable {
                true => self.program.calendar().first_day(self.period(period)),
                false => self.first_possible_day(period),
            });

        let obstacles = self.obstacles(&first.window);
        let shortfall = self.shortfall(&first, most.over(&first.window), &obstacles)?;
        let (tier, until) = (self.tier.name(), long_date(self.goal.until));
        let outlook = match earliest {
            Some(day) => format!(
                "{tier} can be held from {} at the earliest.",
                long_date(day)
            ),
            None => format!("No later start holds {tier} until {until} either."),
        };
        Ok(Some(NoPlan {
            obstacles,
            earliest,
            reason: format!("{shortfall} {outlook}"),
        }))
    }

    /// As few limits as are enough to make the window fail.
    fn obstacles(&self, window: &Range<usize>) -> Vec<Obstacle> {
        if window.is_empty() {
            return vec![Obstacle::Continuous];
        } else if window.end <= self.first_payable {
            return vec![Obstacle::Past];
        }
        let fails = |payment: &dyn Fn(usize) -> i128| {
            let spend = window
                .clone()
                .map(|period| self.spent[period] + payment(period));
            spend.sum::<i128>() < self.threshold()
        };
        let mut payable = window.start.max(self.first_payable)..window.end;
        if fails(&|period| self.room(period)) {
            vec![Obstacle::Cap]
        } else if payable.all(|period| self.pins[period].is_some()) {
            vec![Obstacle::Pin]
        } else if fails(&|period| self.pinned(period).unwrap_or(self.room(period))) {
            vec![Obstacle::Cap, Obstacle::Pin]
        } else if fails(&|period| self.room_on_step(period)) {
            vec![Obstacle::Cap, Obstacle::Step]
        } else {
            vec![Obstacle::Cap, Obstacle::Step, Obstacle::Pin]
        }
    }

    fn shortfall(
        &self,
        check: &Check,
        most: i128,
        obstacles: &[Obstacle],
    ) -> Result<String, PlanError> {
        let (tier, noun) = (self.tier.name(), self.program.calendar().noun());
        let when = self.during(check.period..check.period + 1);
        if obstacles == [Obstacle::Continuous] {
            return Ok(format!(
                "{tier} cannot be held continuously: with a window of one {noun}, nothing counts {when} until its payment."
            ));
        }
        let moment = if check.before_payment {
            " before its payment"
        } else {
            ""
        };
        let mut needs = format!(
            "{tier} {when}{moment} needs {}",
            self.money(self.threshold())?
        );
        if check.window != (check.period..check.period + 1) {
            needs = format!("{needs} {}", self.during(check.window.clone()));
        }
        let (most, on) = (self.money(most)?, long_date(self.goal.on));
        if obstacles == [Obstacle::Past] {
            return Ok(format!(
                "{needs}, but {most} was spent then, and payments start on {on}."
            ));
        }
        let mut limits = Vec::new();
        if obstacles.contains(&Obstacle::Cap) {
            limits.push(self.cap(&check.window)?);
        }
        if obstacles.contains(&Obstacle::Step) {
            limits.push(format!(
                "packs of {}",
                self.program.unit().grouped(self.goal.step)
            ));
        }
        if obstacles.contains(&Obstacle::Pin) {
            let pins = self.pins[check.window.clone()].iter().flatten().count();
            limits.push(format!(
                "the pinned payment{}",
                if pins == 1 { "" } else { "s" }
            ));
        }
        if check.window.start < self.first_payable {
            limits.push(format!("payments starting on {on}"));
        }
        Ok(format!(
            "{needs}, but that can reach only {most} with {}.",
            listed(&limits)
        ))
    }

    fn pin_over_cap(&self, period: usize) -> Result<NoPlan, PlanError> {
        let pin = self.money(self.pinned(period).unwrap_or_default())?;
        let run = period..period + 1;
        let (cap, when) = (self.cap(&run)?, self.during(run));
        Ok(NoPlan {
            obstacles: vec![Obstacle::Cap, Obstacle::Pin],
            earliest: None,
            reason: format!("The payment of {pin} pinned {when} does not fit under {cap}."),
        })
    }

    fn cap(&self, run: &Range<usize>) -> Result<String, PlanError> {
        let cap = self
            .program
            .unit()
            .grouped(self.program.cap().unwrap_or_default());
        let cap = format!("the cap of {cap} a {}", self.program.calendar().noun());
        let (now, spent) = (self.first_payable, self.spent[self.first_payable]);
        if !run.contains(&now) || spent <= 0 {
            return Ok(cap);
        }
        let (spent, when) = (self.money(spent)?, self.during(now..now + 1));
        Ok(format!("{cap} ({spent} is already spent {when})"))
    }

    fn during(&self, run: Range<usize>) -> String {
        during(
            self.program.calendar(),
            self.period(run.start),
            self.period(run.end - 1),
        )
    }

    fn money(&self, units: i128) -> Result<String, PlanError> {
        Ok(self.program.unit().grouped(amount(units)?))
    }
}
