//! Reads a status off a customer's timeline.

use jiff::civil::Date;

use super::answer::{NextTier, Status, TierDrop, TierRise};
use crate::standing::{Step, Timeline};
use crate::{Account, Amount, Period, Refunds};

impl<'a> Account<'a> {
    /// Where the customer stands on a day. Later periods are ignored. To ignore the rest of the
    /// day's own period too, read the ledger [`until`](crate::LedgerOptions::until) that day.
    pub fn status(&self, on: Date) -> Status<'a> {
        let program = self.ledger.program();
        let now = program.calendar().period_of(on);
        let so_far: Vec<_> = self
            .spend()
            .take_while(|&(period, _)| period <= now)
            .collect();
        let refund = match so_far.last() {
            Some(&(period, net))
                if period == now && program.terms().refunds == Refunds::Backdated =>
            {
                -net.units().min(0)
            }
            _ => 0,
        };
        let unrefunded =
            (refund > 0).then(|| Timeline::new(program, so_far[..so_far.len() - 1].to_vec()));
        let timeline = Timeline::new(program, so_far);
        let level = timeline.level_on(on);
        let forecast = Forecast {
            timeline,
            on,
            now,
            level,
            refund,
            unrefunded,
        };
        Status {
            on,
            window_total: forecast.timeline.total_in(now),
            tier: program.tier_at(level),
            next: program.tier_at(level + 1).map(|tier| NextTier {
                tier,
                short_by: forecast.short_of(tier.from(), now),
            }),
            drop: forecast.drop(),
            rise: forecast.rise(),
            program,
        }
    }
}

struct Forecast<'a> {
    timeline: Timeline<'a>,
    on: Date,
    now: Period,
    level: usize,
    /// This period's negative net, if that is backdated. More spend in the period undoes it first.
    refund: i64,
    /// The timeline without that refund.
    unrefunded: Option<Timeline<'a>>,
}

impl<'a> Forecast<'a> {
    /// How much of the backdated refund came off spend outside a period's window.
    fn refund_beyond(&self, period: Period) -> i64 {
        let within = |unrefunded: &Timeline| unrefunded.total_in(period).units();
        (self.refund - self.unrefunded.as_ref().map_or(0, within)).max(0)
    }

    /// The spend in a period that brings its window total to `target`. Any total reaches zero.
    fn short_of(&self, target: Amount, period: Period) -> Amount {
        if target == Amount::ZERO {
            return target;
        }
        // The ledger has checked that this cannot overflow.
        let short = (target.units() - self.timeline.total_in(period).units()).max(0);
        let undone = if period == self.now && short > 0 {
            self.refund_beyond(period)
        } else {
            0
        };
        Amount::from_units(short + undone)
    }

    fn rise(&self) -> Option<TierRise<'a>> {
        let (program, next) = (self.timeline.program, self.now.plus(1));
        let level = self.timeline.level_in(next);
        let is_earned = program.terms().delay() > 0 && level > self.level;
        Some(TierRise {
            to: program.tier_at(level).filter(|_| is_earned)?,
            on: program.calendar().checked_first_day(next)?,
        })
    }

    fn drop(&self) -> Option<TierDrop<'a>> {
        let (timeline, program) = (&self.timeline, self.timeline.program);
        let (calendar, tier) = (program.calendar(), program.tier_at(self.level)?);
        let later = timeline.changes().filter(|&(period, _)| period > self.now);
        // In a time of grace, this period's own level may be the lower one.
        let mut levels = [(self.now, timeline.level_in(self.now))]
            .into_iter()
            .chain(later);
        let (lower_in, lower) = levels.find(|&(_, level)| level < self.level)?;
        calendar.checked_first_day(lower_in)?;
        let on = program.grace_ends(lower_in);

        // A review that is still to come can be passed. Otherwise the tier must be earned again.
        let unearned = lower_in.plus(-program.terms().delay());
        let review = unearned.plus(-1);
        let (deciding, target) = if program.terms().has_reviews() && review >= self.now {
            let reviewed = program.tier_at(timeline.holding_during(review).level)?;
            // Undoing a backdated refund can move the review, so only earning the tier is sure.
            let is_sure = self.refund == 0 || review > self.now;
            (
                review,
                if is_sure {
                    reviewed.keep().min(tier.from())
                } else {
                    tier.from()
                },
            )
        } else {
            (unearned, tier.from())
        };
        let to_keep = self.short_of(target, deciding);
        let first = program.first_counted_day(self.first_sure_period(deciding, to_keep));
        let days = (first.max(self.on), calendar.last_day(deciding).min(on));
        Some(TierDrop {
            on,
            to: program.tier_at(lower),
            to_keep,
            window_starts: calendar.first_day(program.window_start(deciding)),
            keep_days: Some(days).filter(|(first, last)| first <= last),
        })
    }

    /// The period from which spending `to_keep` at any time until `deciding` keeps the tier.
    fn first_sure_period(&self, deciding: Period, to_keep: Amount) -> Period {
        let (timeline, program) = (&self.timeline, self.timeline.program);
        let mut first = program.window_start(deciding).max(self.now);
        let has_reviews = program.terms().has_reviews();
        if self.refund > 0
            && deciding > self.now
            && (has_reviews || self.refund_beyond(deciding) > 0)
        {
            first = first.max(self.now.plus(1));
        }
        // A higher tier, if its own review comes no later than this one, may be lost altogether.
        let Some(hold) = program.terms().hold.filter(|_| has_reviews) else {
            return first;
        };
        let is_higher = |step: &Step| {
            let total = step.total.checked_add(to_keep).unwrap_or(step.total);
            program.level_for(total).max(step.holding.level) > self.level
        };
        let ends = timeline.steps().iter().skip(1).map(|step| step.period);
        let mut term_starts = hold.shift(deciding, -1).unwrap_or(first);
        while hold
            .shift(term_starts, 1)
            .is_some_and(|review| review <= deciding)
        {
            term_starts = term_starts.plus(1);
        }
        (timeline.steps().iter().zip(ends.chain([term_starts])))
            .filter(|(step, _)| step.period < term_starts && is_higher(step))
            .fold(first, |first, (_, end)| first.max(end.min(term_starts)))
    }
}
