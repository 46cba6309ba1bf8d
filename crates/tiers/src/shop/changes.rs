//! The days on which tiers changed.

use jiff::civil::Date;

use super::daily::{Daily, Day, periods};
use super::walk::Walk;
use crate::{Account, Calendar, Period, Program, Tier};

/// A day that ended on another tier than the day before.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Change<'a> {
    /// The first day in the new tier.
    pub on: Date,
    /// The tier before. A customer has none before their first purchase.
    pub from: Option<&'a Tier>,
    /// The new tier.
    pub to: Option<&'a Tier>,
}

impl<'a> Daily<'a> {
    /// A customer's changes up to `until`, from the earliest. Each day's tier is as a
    /// [status](Account::status) gave it then, so a backdated refund shows on its own day.
    pub fn changes(&self, account: &Account, until: Date) -> Vec<Change<'a>> {
        let mut held = None;
        let change = |(on, level)| {
            let to = self.program.tier_at(level);
            let from = std::mem::replace(&mut held, to);
            Change { on, from, to }
        };
        let levels = levels(self.program, &self.days(account, until), until);
        levels.into_iter().map(change).collect()
    }

    /// The customers at each level at the end of each of `days`, which must be in order: no tier
    /// first, then each tier from the lowest. A customer counts from their first row on.
    pub fn headcounts(&self, days: &[Date]) -> Vec<Vec<u64>> {
        let Some(&until) = days.last() else {
            return Vec::new();
        };
        let width = self.program.tiers().len() + 1;
        let shares = self.ledger.share_out(|accounts| {
            let mut gains = vec![vec![0_i64; width]; days.len()];
            for account in accounts {
                let own = self.days(&account, until);
                let joins = own.first().map(|day| (date_of(day), 0));
                let mut held = None;
                for (on, level) in joins.into_iter().chain(levels(self.program, &own, until)) {
                    let gains = &mut gains[days.partition_point(|&day| day < on)];
                    gains[level] += 1;
                    if let Some(left) = held.replace(level) {
                        gains[left] -= 1;
                    }
                }
            }
            gains
        });
        let mut counts = vec![0_u64; width];
        let headcount = |index: usize| {
            for (level, count) in counts.iter_mut().enumerate() {
                let gain = shares.iter().map(|gains| gains[index][level]).sum();
                *count = count.saturating_add_signed(gain);
            }
            counts.clone()
        };
        (0..days.len()).map(headcount).collect()
    }
}

fn date_of(day: &Day) -> Date {
    Calendar::Days.first_day(day.number)
}

/// Each day that ended on a new level, with that level.
#[derive(Default)]
struct Diary(Vec<(Date, usize)>);

impl Diary {
    fn held(&self) -> usize {
        self.0.last().map_or(0, |&(_, level)| level)
    }

    /// Of several levels on one day, the last counts.
    #[inline]
    fn note(&mut self, level: usize, day: impl FnOnce() -> Date) {
        if level != self.held() {
            let day = day();
            self.0.pop_if(|&mut (last, _)| last == day);
            if level != self.held() {
                self.0.push((day, level));
            }
        }
    }
}

/// The days up to `until` that ended on a new level, with that level.
pub(super) fn levels(program: &Program, days: &[Day], until: Date) -> Vec<(Date, usize)> {
    let (calendar, terms) = (program.calendar(), program.terms());
    let (mut walk, mut diary) = (Walk::new(program, days), Diary::default());
    let mut visit = |walk: &mut Walk, period: Period, closed: usize, days: &[Day]| {
        let (opening, first_day) = (walk.open(period, closed), || calendar.first_day(period));
        let grace_ends = || program.grace_ends(period);
        let (mut so_far, mut in_grace) = (0, terms.grace.is_some());
        if closed > 0 {
            diary.note(opening.level(0, in_grace), first_day);
        }
        for (index, day) in days.iter().enumerate() {
            if in_grace && !day.place.in_grace && closed + index > 0 {
                diary.note(opening.level(so_far, false), grace_ends);
            }
            (so_far, in_grace) = (so_far + day.amount.units(), day.place.in_grace);
            diary.note(opening.level(so_far, in_grace), || date_of(day));
        }
        if in_grace {
            diary.note(opening.level(so_far, false), grace_ends);
        }
    };

    let (end, mut idle) = (calendar.period_of(until).plus(1), Vec::new());
    let mut all = periods(days).enumerate().peekable();
    while let Some((closed, days)) = all.next() {
        let period = days[0].place.period;
        visit(&mut walk, period, closed, days);
        let next = all.peek().map_or(end, |(_, days)| days[0].place.period);
        if next.since(period) == 1 {
            continue;
        }
        // Until the next purchase, the level can change only where the timeline's does.
        let steps = walk.after(closed + 1).steps();
        let shows_in = |step: usize| steps[step].period.plus(terms.delay());
        let first = steps.partition_point(|step| step.period.plus(terms.delay()) <= period);
        let is_new =
            |&step: &usize| step == 0 || steps[step].holding.level != steps[step - 1].holding.level;
        let between = (first..steps.len()).take_while(|&step| shows_in(step) < next);
        idle.extend(between.filter(is_new).map(shows_in));
        for period in idle.drain(..) {
            visit(&mut walk, period, closed + 1, &[]);
        }
    }
    diary.0.retain(|&(day, _)| day <= until);
    diary.0
}
