//! The tier part of the way through a period, as it looked before later purchases were known.
//!
//! Earlier periods do not depend on later ones, so one timeline serves every day. The exception is
//! a backdated refund, which rewrites the past: each of those costs a new timeline.

use super::daily::{Day, by_period};
use crate::standing::{Holding, Timeline};
use crate::{Amount, Period, Program, Refunds};

/// One customer's past, to be asked about in order of period.
pub(super) struct Walk<'a> {
    /// The net of each period, if refunds can rewrite the past. Otherwise it is empty.
    nets: Vec<(Period, Amount)>,
    timeline: Timeline<'a>,
    /// How many periods of spend the timeline has.
    known: usize,
}

/// How a period opens.
pub(super) struct Opening<'w> {
    walk: &'w Walk<'w>,
    period: Period,
    /// How many earlier periods have spend.
    closed: usize,
    holding: Holding,
    total: Amount,
}

impl<'a> Walk<'a> {
    pub fn new(program: &'a Program, days: &[Day]) -> Self {
        let is_rewritten = program.terms().refunds == Refunds::Backdated
            && days.iter().any(|day| day.amount < Amount::ZERO);
        let (nets, spend) = match is_rewritten {
            true => (by_period(days), Vec::new()),
            false => (Vec::new(), by_period(days)),
        };
        let (known, timeline) = (spend.len(), Timeline::new(program, spend));
        Self {
            nets,
            timeline,
            known,
        }
    }

    /// A timeline that is right from the end of so many periods of spend until the next begins.
    pub fn after(&mut self, closed: usize) -> &Timeline<'a> {
        if closed > self.known {
            let later = self.nets[closed..].iter();
            self.known = closed + later.take_while(|(_, net)| *net >= Amount::ZERO).count();
            self.timeline = Timeline::new(self.timeline.program, self.nets[..self.known].to_vec());
        }
        &self.timeline
    }

    /// Opens a period that has `closed` periods of spend before it.
    #[inline]
    pub fn open(&mut self, period: Period, closed: usize) -> Opening<'_> {
        let timeline = self.after(closed);
        let own = (timeline.spend().get(closed)).filter(|&&(when, _)| when == period);
        let total = timeline.total_in(period).units() - own.map_or(0, |(_, net)| net.units());
        let holding = match timeline.program.terms().hold {
            Some(_) => timeline.holding_after(period.plus(-1)),
            None => Holding::default(),
        };
        Opening {
            walk: self,
            period,
            closed,
            holding,
            total: Amount::from_units(total),
        }
    }
}

impl Opening<'_> {
    /// The level once the period's net spend has come to `so_far` units.
    #[inline]
    pub fn level(&self, so_far: i64, in_grace: bool) -> usize {
        let (period, program) = (self.period, self.walk.timeline.program);
        let with_grace = |timeline: &Timeline, level: usize| match in_grace {
            true => level.max(timeline.level_in(period.plus(-1))),
            false => level,
        };
        if so_far < 0 && !self.walk.nets.is_empty() {
            let refund = [(period, Amount::from_units(so_far))];
            let rewritten = [&self.walk.nets[..self.closed], &refund].concat();
            let rewritten = Timeline::new(program, rewritten);
            return with_grace(&rewritten, rewritten.level_in(period));
        }
        let total = Amount::from_units(self.total.units() + so_far);
        let level = match program.terms().delay() {
            0 => self.holding.during(program, period, total).level,
            _ => self.walk.timeline.level_in(period),
        };
        with_grace(&self.walk.timeline, level)
    }
}
