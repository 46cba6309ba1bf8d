//! The rules worked out one day at a time, with no period numbers and nothing skipped.

use std::fmt::Write;

use chalker_tiers::{Amount, Ledger, Program, Tier};
use jiff::civil::{Date, Weekday, date};
use jiff::{Span, ToSpan};
use rand::Rng;
use rand::rngs::SmallRng;
use rand::seq::IndexedRandom;

pub type Purchases = Vec<(Date, i64)>;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Long {
    Periods(i64),
    Months(i64),
    Unlimited,
}

#[derive(Clone, Debug)]
pub struct Rules {
    pub period: &'static str,
    pub first_month: i8,
    pub window: Long,
    pub hold: Option<Long>,
    pub fall: Option<usize>,
    pub next_period: bool,
    pub grace: Option<Span>,
    pub backdated: bool,
    pub starts: Option<Date>,
    pub cap: Option<i64>,
    /// `from` and `keep`. The tiers are called 1, 2, 3.
    pub tiers: Vec<(i64, i64)>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Row {
    pub period: Date,
    pub spend: i64,
    pub total: i64,
    pub level: usize,
}

/// Days from here cross the ends of a long month and of a leap February.
pub const EPOCH: Date = date(2024, 1, 28);

pub fn level(tier: Option<&Tier>) -> usize {
    tier.map_or(0, |tier| tier.name().parse().unwrap())
}

pub fn ledger(program: &Program, purchases: &[(Date, i64)]) -> Ledger {
    let rows = purchases
        .iter()
        .map(|&(day, units)| ("", day, Amount::from_units(units)));
    Ledger::from_purchases(program, rows).unwrap()
}

impl Rules {
    /// Thresholds are at most `2 * scale` apart.
    pub fn random(rng: &mut SmallRng, scale: i64) -> Self {
        let periods = ["day", "day", "week", "month", "quarter", "half", "year"];
        let period = *periods.choose(rng).unwrap();
        let mut long = || match rng.random_range(0..8) {
            0 => Long::Unlimited,
            1..=3 if period == "day" => Long::Months(rng.random_range(1..=2)),
            1..=3 => Long::Periods(1),
            _ => Long::Periods(rng.random_range(1..=4)),
        };
        let (window, hold) = (long(), long());
        let hold = rng.random_bool(0.6).then_some(hold);
        let has_reviews = hold.is_some_and(|hold| hold != Long::Unlimited);
        let mut from = -1;
        let tiers = (0..rng.random_range(1..=3)).map(|_| {
            from += rng.random_range(1..=2 * scale + i64::from(from < 0));
            let is_easier = has_reviews && rng.random_bool(0.4);
            (
                from,
                if is_easier {
                    rng.random_range(0..=from)
                } else {
                    from
                },
            )
        });
        let tiers = tiers.collect();
        let mut rules = Self {
            period,
            first_month: rng.random_range(1..=12),
            window,
            hold,
            fall: (has_reviews && rng.random_bool(0.4)).then(|| rng.random_range(1..=2)),
            next_period: rng.random_bool(0.3),
            grace: None,
            backdated: rng.random_bool(0.3),
            starts: None,
            cap: None,
            tiers,
        };
        if period != "day" && rng.random_bool(0.3) {
            let is_month = rules.months() > 1 && rng.random();
            rules.grace = Some(if is_month {
                1.month()
            } else {
                rng.random_range(1..7).days()
            });
        }
        if rng.random_bool(0.2) {
            let period = rng.random_range(-1..4);
            rules.starts = Some(rules.any_day(rng, period));
        }
        rules
    }

    pub fn program(&self) -> Program {
        let mut file = format!("name = 'Club'\nperiod = '{}'\n", self.period);
        let mut line = |key: &str, value: Option<String>| {
            value.inspect(|value| writeln!(file, "{key} = {value}").unwrap());
        };
        let long = |long, unlimited: &str| match long {
            Long::Periods(count) => count.to_string(),
            Long::Months(count) => format!("'{count} months'"),
            Long::Unlimited => format!("'{unlimited}'"),
        };
        let month = date(2024, self.first_month, 1).strftime("'%B'").to_string();
        line("year_starts", (self.months() > 1).then_some(month));
        line("window", Some(long(self.window, "all")));
        line("hold", self.hold.map(|hold| long(hold, "forever")));
        line("fall", self.fall.map(|fall| fall.to_string()));
        line("applies", self.next_period.then(|| "'next period'".into()));
        let grace = self.grace.map(|grace| match grace.get_days() {
            0 => "'1 month'".to_owned(),
            days => format!("'{days} days'"),
        });
        line("grace", grace);
        line("refunds", self.backdated.then(|| "'backdated'".into()));
        line("starts", self.starts.map(|day| day.to_string()));
        line("cap", self.cap.map(|cap| cap.to_string()));
        for (name, (from, keep)) in (1..).zip(&self.tiers) {
            line("[[tier]]\nname", Some(format!("'{name}'")));
            line("from", Some(from.to_string()));
            line("keep", (keep != from).then(|| keep.to_string()));
        }
        Program::from_toml(&file).unwrap()
    }

    fn months(&self) -> i64 {
        let months = [("month", 1), ("quarter", 3), ("half", 6), ("year", 12)];
        months
            .iter()
            .find(|(name, _)| *name == self.period)
            .map_or(0, |found| found.1)
    }

    /// The first day of the period that holds `day`.
    pub fn period_of(&self, day: Date) -> Date {
        let starts_period = |day: &Date| match self.period {
            "day" => true,
            "week" => day.weekday() == Weekday::Monday,
            _ => i64::from(day.month() - self.first_month) % self.months() == 0,
        };
        match self.months() {
            0 => day.series(-1.day()).find(starts_period),
            _ => day.first_of_month().series(-1.month()).find(starts_period),
        }
        .unwrap()
    }

    pub fn shift(&self, day: Date, periods: i64) -> Date {
        match self.period {
            "day" => day + periods.days(),
            "week" => day + periods.weeks(),
            _ => day + (periods * self.months()).months(),
        }
    }

    fn moved(&self, day: Date, long: Long, sign: i64) -> Option<Date> {
        match long {
            Long::Periods(count) => Some(self.shift(day, sign * count)),
            Long::Months(count) => Some(day + (sign * count).months()),
            Long::Unlimited => None,
        }
    }

    /// The first and last day of the period so many after that of [`EPOCH`].
    pub fn days_of(&self, period: i64) -> (Date, Date) {
        let first = self.shift(self.period_of(EPOCH), period);
        (first, self.shift(first, 1) - 1.day())
    }

    pub fn any_day(&self, rng: &mut SmallRng, period: i64) -> Date {
        let (first, last) = self.days_of(period);
        let later = rng.random_range(0..=(last - first).get_days());
        first + [0, later.min(8), later].choose(rng).unwrap().days()
    }

    pub fn counts(&self, day: Date) -> bool {
        self.starts.is_none_or(|starts| day >= starts)
    }

    pub fn earned(&self, total: i64) -> usize {
        self.tiers
            .iter()
            .filter(|tier| total.max(0) >= tier.0)
            .count()
    }

    fn spend_by_period(&self, purchases: &[(Date, i64)]) -> Purchases {
        let mut spend = std::collections::BTreeMap::new();
        for &(day, amount) in purchases.iter().filter(|(day, _)| self.counts(*day)) {
            *spend.entry(self.period_of(day)).or_insert(0) += amount;
        }
        let mut spend: Purchases = spend.into_iter().collect();
        for later in (0..spend.len()).rev() {
            if self.backdated && spend[later].1 < 0 {
                let refund = std::mem::take(&mut spend[later].1);
                if later > 0 {
                    spend[later - 1].1 += refund;
                }
            }
        }
        spend
    }

    /// From the first purchase that counts to the period of `until`.
    pub fn replay(&self, purchases: &[(Date, i64)], until: Date) -> Vec<Row> {
        let spend = self.spend_by_period(purchases);
        let (mut rows, mut level, mut review, mut before) = (Vec::new(), 0, None, 0);
        let mut period = spend.first().map_or(Date::MAX, |first| first.0);
        while period <= until {
            let sum_after = |too_old: Option<Date>| -> i64 {
                let counted = spend
                    .iter()
                    .filter(|(when, _)| too_old < Some(*when) && *when <= period);
                counted.map(|(_, amount)| amount).sum()
            };
            let total = sum_after(self.moved(period, self.window, -1));
            let earned = self.earned(total);
            let next_review = || self.hold.and_then(|hold| self.moved(period, hold, 1));
            if self.hold.is_none() || earned > level {
                (level, review) = (earned, next_review());
            }
            rows.push(Row {
                period,
                spend: sum_after(period.yesterday().ok()),
                total,
                level: if self.next_period { before } else { level },
            });
            before = level;
            if review == Some(period) {
                if level > 0 && total.max(0) < self.tiers[level - 1].1 {
                    level = earned.max(level.saturating_sub(self.fall.unwrap_or(level)));
                }
                review = next_review();
            }
            period = self.shift(period, 1);
        }
        rows
    }

    /// The level at the end of `day`, read off rows that reach that far.
    pub fn level_among(&self, rows: &[Row], day: Date) -> usize {
        let rows = &rows[..rows.partition_point(|row| row.period <= day)];
        let Some(last) = rows.last() else {
            return if self.next_period { 0 } else { self.earned(0) };
        };
        match self.grace.filter(|&grace| day < last.period + grace) {
            Some(_) => rows
                .iter()
                .rev()
                .take(2)
                .map(|row| row.level)
                .max()
                .unwrap(),
            None => last.level,
        }
    }

    /// The level at the end of `day`, when later purchases are not known yet.
    pub fn level_on(&self, purchases: &[(Date, i64)], day: Date) -> usize {
        let known: Purchases = purchases
            .iter()
            .copied()
            .filter(|row| row.0 <= day)
            .collect();
        self.level_among(&self.replay(&known, day), day)
    }
}
