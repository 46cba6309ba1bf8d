//! Plans against trying every sequence of payments.

use chalker_tiers::{
    Amount, Calendar, Goal, NoPlan, Obstacle, Period, Plan, PlanError, Program, Tier, plan,
};
use jiff::civil::{Date, Weekday, date};
use rand::rngs::SmallRng;
use rand::{Rng, SeedableRng};

fn money(units: i64) -> Amount {
    Amount::from_units(units)
}

fn gold_from(threshold: i64, window: usize, cap: Option<i64>) -> Program {
    let tiers = vec![Tier::new("Gold", money(threshold))];
    let program = Program::new("Club", Calendar::Months, window, tiers).unwrap();
    program.with_cap(cap.map(money)).unwrap()
}

fn through_2026() -> Goal {
    Goal::new(1, date(2026, 1, 1), date(2026, 12, 31))
}

fn months_and_amounts(plan: &Plan) -> Vec<(i8, i64)> {
    plan.payments
        .iter()
        .map(|payment| (payment.on.month(), payment.amount.units()))
        .collect()
}

#[test]
fn a_quarterly_window_is_paid_quarterly() {
    let program = gold_from(600, 3, None);
    let cheapest = plan(&program, [], &through_2026()).unwrap().unwrap();
    assert_eq!(cheapest.total, money(2400));
    assert_eq!(
        months_and_amounts(&cheapest),
        [1, 4, 7, 10].map(|month| (month, 600))
    );

    let continuous = plan(&program, [], &through_2026().with_continuous(true))
        .unwrap()
        .unwrap();
    assert_eq!(continuous.total, money(3600));
}

/// Periods are counted from the start of the ledger.
#[derive(Clone, Debug)]
struct Case {
    program: Program,
    level: usize,
    /// Up to the period in which payments start.
    spent: Vec<i64>,
    from: usize,
    periods: usize,
    step: i64,
    pins: Vec<(usize, i64)>,
    continuous: bool,
}

impl Case {
    fn random(rng: &mut SmallRng) -> Self {
        let calendar = [
            Calendar::Days,
            Calendar::Weeks(Weekday::Thursday),
            Calendar::Months,
        ];
        let lower = rng.random_range(0..=2);
        let tiers = vec![
            Tier::new("Low", money(lower)),
            Tier::new("High", money(lower + rng.random_range(1..=4))),
        ];
        let program = Program::new(
            "Club",
            calendar[rng.random_range(0..3)],
            rng.random_range(1..=4),
            tiers,
        );
        let cap = rng.random_bool(0.7).then(|| money(rng.random_range(0..=5)));
        let spent: Vec<i64> = (0..rng.random_range(1..=4))
            .map(|_| rng.random_range(-2..=3))
            .collect();
        let on = spent.len() - 1;
        let periods = on + rng.random_range(1..=if cap.is_some() { 5 } else { 4 });
        let mut pins = Vec::new();
        for period in on..periods {
            if rng.random_bool(0.15) {
                pins.push((period, rng.random_range(0..=3)));
            }
        }
        Self {
            pins,
            program: program.unwrap().with_cap(cap).unwrap(),
            level: rng.random_range(1..=2),
            from: rng.random_range(on.saturating_sub(2)..periods),
            spent,
            periods,
            step: rng.random_range(1..=3),
            continuous: rng.random_bool(0.4),
        }
    }

    fn on(&self) -> usize {
        self.spent.len() - 1
    }

    fn period(&self, index: usize) -> Period {
        self.program
            .calendar()
            .period_of(date(2023, 12, 28))
            .plus(index as i64)
    }

    /// The second day of a period that has one, so that plans start and end inside periods.
    fn day_in(&self, index: usize) -> Date {
        let (calendar, period) = (self.program.calendar(), self.period(index));
        calendar
            .first_day(period)
            .tomorrow()
            .unwrap()
            .min(calendar.last_day(period))
    }

    fn solve(&self) -> Result<Plan, NoPlan> {
        let goal = Goal::new(
            self.level,
            self.day_in(self.on()),
            self.day_in(self.periods - 1),
        )
        .with_from(self.day_in(self.from))
        .with_step(money(self.step))
        .with_continuous(self.continuous);
        let goal = self.pins.iter().fold(goal, |goal, &(period, pin)| {
            goal.with_pin(self.day_in(period), money(pin))
        });
        let spent = self
            .spent
            .iter()
            .enumerate()
            .map(|(index, &spent)| (self.period(index), money(spent)));
        plan(&self.program, spent, &goal).unwrap()
    }

    fn total_over(&self, paid: &[i64], period: usize, end: usize) -> Amount {
        let start = (period + 1).saturating_sub(self.program.window());
        money(
            (start..end)
                .map(|t| paid[t] + self.spent.get(t).unwrap_or(&0))
                .sum(),
        )
    }

    fn holds_in(&self, paid: &[i64], period: usize) -> bool {
        let holds = |end| self.program.level_for(self.total_over(paid, period, end)) >= self.level;
        period < self.from
            || holds(period + 1) && (!self.continuous || period == self.from || holds(period))
    }

    fn choices(&self, period: usize) -> Vec<i64> {
        let spent = self.spent.get(period).map_or(0, |&spent| spent.max(0));
        let room = self
            .program
            .cap()
            .map_or(i64::MAX, |cap| (cap.units() - spent).max(0));
        let choices = match self.pins.iter().find(|pin| pin.0 == period) {
            _ if period < self.on() => vec![0],
            Some(&(_, pin)) => vec![pin],
            // The highest threshold, four periods of refunds, and a pack to spare.
            None => (0..=6 + 8 + 3).step_by(self.step as usize).collect(),
        };
        choices.into_iter().filter(|&paid| paid <= room).collect()
    }

    /// Every sequence of payments that holds the tier.
    fn all_plans(&self) -> Vec<Vec<i64>> {
        (0..self.periods).fold(vec![vec![]], |plans, period| {
            let choices = self.choices(period);
            let longer = plans
                .iter()
                .flat_map(|plan| choices.iter().map(|&paid| [&plan[..], &[paid]].concat()));
            longer.filter(|paid| self.holds_in(paid, period)).collect()
        })
    }

    fn check_plan(&self, found: &Plan, all: &[Vec<i64>]) {
        // The cheapest, and of those the one whose first difference is a smaller payment.
        let best = all
            .iter()
            .min_by_key(|&paid| (paid.iter().sum::<i64>(), paid))
            .unwrap();
        assert_eq!(found.total.units(), best.iter().sum::<i64>(), "{self:?}");
        let paid_in: Vec<usize> = (0..self.periods)
            .filter(|&period| best[period] > 0)
            .collect();
        assert_eq!(found.payments.len(), paid_in.len(), "{self:?}");
        let calendar = self.program.calendar();
        for (payment, period) in found.payments.iter().zip(paid_in) {
            let on = if period == self.on() {
                self.day_in(period)
            } else {
                calendar.first_day(self.period(period))
            };
            let by = if period + 1 == self.periods {
                self.day_in(period)
            } else {
                calendar.last_day(self.period(period))
            };
            assert_eq!(
                (payment.on, payment.by, payment.amount.units()),
                (on, by, best[period]),
                "{self:?}"
            );
            let mut unpaid = best.clone();
            unpaid[period] = 0;
            let level = self
                .program
                .level_for(self.total_over(&unpaid, period, period + 1));
            assert_eq!(
                payment.level_until_paid,
                (period >= self.from && level < self.level).then_some(level)
            );
        }
        let shown = self.from.min(self.on())..self.periods;
        let totals = shown.map(|period| {
            (
                self.period(period),
                self.total_over(best, period, period + 1),
            )
        });
        assert_eq!(found.window_totals, totals.collect::<Vec<_>>());
    }

    fn check_no_plan(&self, no_plan: &NoPlan) {
        let possible = |case: Self| !case.all_plans().is_empty();
        let earliest = (self.from..self.periods).find(|&from| {
            possible(Self {
                from,
                ..self.clone()
            })
        });
        let found = no_plan
            .earliest
            .map(|day| self.program.calendar().period_of(day));
        assert_eq!(found, earliest.map(|from| self.period(from)), "{self:?}");

        // The limits that it blames are enough, with all others lifted.
        let blames = |obstacle| no_plan.obstacles.contains(&obstacle);
        let cap = self.program.cap().filter(|_| blames(Obstacle::Cap));
        let blamed_only = Self {
            program: self.program.clone().with_cap(cap).unwrap(),
            step: if blames(Obstacle::Step) { self.step } else { 1 },
            pins: if blames(Obstacle::Pin) {
                self.pins.clone()
            } else {
                vec![]
            },
            ..self.clone()
        };
        assert!(!possible(blamed_only), "{self:?} {no_plan:?}");
    }
}

#[test]
fn plans_and_refusals_agree_with_trying_every_payment() {
    let mut rng = SmallRng::seed_from_u64(600);
    let (mut planned, mut kinds) = (0, Vec::new());
    for _ in 0..4000 {
        let case = Case::random(&mut rng);
        let all = case.all_plans();
        let answer = case.solve();
        assert_eq!(answer.is_ok(), !all.is_empty(), "{case:?}");
        match answer {
            Ok(found) => {
                case.check_plan(&found, &all);
                planned += usize::from(found.payments.len() > 1);
            }
            Err(no_plan) => {
                case.check_no_plan(&no_plan);
                if !kinds.contains(&no_plan.obstacles) {
                    kinds.push(no_plan.obstacles);
                }
            }
        }
    }
    assert!(planned > 400 && kinds.len() == 7, "{planned} {kinds:?}");
}

#[test]
fn a_refusal_names_the_limit_and_the_earliest_date() {
    let january = Calendar::Months.period_of(date(2026, 1, 1));
    let reason = |window, cap, spent, goal: Goal| {
        let answer = plan(
            &gold_from(600, window, cap),
            [(january, money(spent))],
            &goal,
        );
        answer.unwrap().unwrap_err().reason
    };
    let from_march = || through_2026().with_from(date(2026, 3, 1));
    let reasons = [
        reason(3, Some(250), 0, through_2026()),
        reason(3, Some(100), 150, through_2026()),
        reason(
            3,
            Some(250),
            0,
            through_2026()
                .with_continuous(true)
                .with_from(date(2026, 3, 9)),
        ),
        reason(3, Some(210), 0, from_march().with_step(money(60))),
        reason(
            3,
            Some(250),
            0,
            from_march().with_pin(date(2026, 6, 5), money(0)),
        ),
        reason(
            1,
            None,
            0,
            through_2026().with_pin(date(2026, 6, 5), money(50)),
        ),
        reason(
            3,
            Some(700),
            200,
            through_2026().with_pin(date(2026, 1, 5), money(600)),
        ),
        reason(3, None, 0, through_2026().with_from(date(2025, 11, 1))),
        reason(1, None, 0, through_2026().with_continuous(true)),
    ];
    insta::assert_snapshot!(reasons.join("\n"));
}

#[test]
fn malformed_goals_are_errors() {
    let error = |goal: Goal| {
        plan(&gold_from(600, 3, None), [], &goal)
            .unwrap_err()
            .to_string()
    };
    let (may, new_year) = (date(2026, 5, 1), date(2027, 1, 1));
    let errors = [
        error(Goal::new(0, may, may)),
        error(Goal::new(2, may, may)),
        error(Goal::new(1, new_year, may)),
        error(through_2026().with_from(new_year)),
        error(through_2026().with_step(money(0))),
        error(through_2026().with_pin(may, money(-1))),
        error(through_2026().with_pin(new_year, money(1))),
        error(
            through_2026()
                .with_pin(may, money(1))
                .with_pin(date(2026, 5, 31), money(2)),
        ),
    ];
    insta::assert_snapshot!(errors.join("\n"));

    let daily = Program::new("Club", Calendar::Days, 3, vec![Tier::new("Gold", money(1))]).unwrap();
    let for_ever = plan(&daily, [], &Goal::new(1, may, Date::MAX));
    assert_eq!(for_ever, Err(PlanError::TooManyPeriods(1_000_000)));
}

#[test]
fn amounts_near_the_limit_are_exact_or_an_error() {
    let program = gold_from(i64::MAX, 3, None);
    let quarter = Goal::new(1, date(2026, 1, 1), date(2026, 3, 31));
    assert_eq!(
        plan(&program, [], &quarter).unwrap().unwrap().total,
        money(i64::MAX)
    );

    let refund = [(
        Calendar::Months.period_of(date(2026, 1, 1)),
        money(i64::MIN),
    )];
    for answer in [
        plan(&program, [], &through_2026()),
        plan(&program, [], &quarter.clone().with_step(money(2))),
        plan(&program, refund, &quarter),
    ] {
        assert_eq!(answer, Err(PlanError::AmountsTooLarge));
    }
}
