//! How bounds, conflicts and plans grow with the periods and the window.

use chalker_tiers::{
    Amount, BaekjoonInput, Calendar, Evidence, Fact, Goal, Prior, Program, Tier, bounds, plan,
};
use divan::Bencher;
use jiff::civil::date;
use rand::rngs::SmallRng;
use rand::{Rng, SeedableRng};

const CAP: i64 = 1000;

fn main() {
    divan::main();
}

/// Thresholds around the usual window total, so that tiers keep rising and falling.
fn program(window: usize) -> Program {
    let (mean, spread) = (window as i64 * CAP / 2, window.isqrt() as i64 * CAP / 5);
    let floors = [0, mean - spread, mean, mean + spread, mean + 2 * spread];
    let tiers = floors.map(|floor| Tier::new(floor.to_string(), Amount::from_units(floor)));
    let program = Program::new("Club", Calendar::Days, window, tiers.into()).unwrap();
    program.with_cap(Some(Amount::from_units(CAP))).unwrap()
}

/// Each period's spend and window total.
fn spending(periods: usize, window: usize, cap: i64) -> Vec<(Amount, Amount)> {
    let mut rng = SmallRng::seed_from_u64(1);
    let spend: Vec<i64> = (0..periods).map(|_| rng.random_range(0..=cap)).collect();
    let total = |period: usize| spend[..=period].iter().rev().take(window).sum();
    let pair = |period| {
        (
            Amount::from_units(spend[period]),
            Amount::from_units(total(period)),
        )
    };
    (0..periods).map(pair).collect()
}

fn history(program: &Program, periods: usize) -> Evidence {
    let mut evidence = Evidence::new(periods);
    for (period, (_, total)) in spending(periods, program.window(), CAP)
        .into_iter()
        .enumerate()
    {
        evidence.add(period, Fact::Tier(program.level_for(total)));
    }
    evidence
}

fn solve(bencher: Bencher, program: &Program, evidence: &Evidence, prior: Prior, possible: bool) {
    bencher.bench_local(|| assert_eq!(bounds(program, evidence, prior).unwrap().is_ok(), possible));
}

/// From the text of the input to the answer.
#[divan::bench(args = [100_000, 1_000_000], sample_count = 10)]
fn max_of_months(bencher: Bencher, months: usize) {
    let program = Program::built_in("baekjoon").unwrap();
    let letter = |(_, total)| &program.tier_for(total).unwrap().name()[..1];
    let letters: String = spending(months, 2, 90).into_iter().map(letter).collect();
    let text = format!("{months}\n30 60 90 150\n{letters}\n");
    bencher.bench_local(|| {
        BaekjoonInput::parse(&text)
            .unwrap()
            .greatest_total()
            .unwrap()
            .unwrap()
    });
}

#[divan::bench(args = [100_000, 1_000_000], sample_count = 5)]
fn window_13(bencher: Bencher, periods: usize) {
    let program = program(13);
    solve(
        bencher,
        &program,
        &history(&program, periods),
        Prior::Zero,
        true,
    );
}

/// Only the last period is wrong, so the whole history has to be read.
#[divan::bench(args = [100_000, 1_000_000], sample_count = 5)]
fn window_13_impossible_at_the_end(bencher: Bencher, periods: usize) {
    let program = program(13);
    let mut evidence = history(&program, periods - 2);
    evidence.add(periods - 2, Fact::Tier(1));
    evidence.add(periods - 1, Fact::Tier(5));
    solve(bencher, &program, &evidence, Prior::Zero, false);
}

/// Exact window totals tie the last spend, which is off by one, to the first.
fn conflict_from_end_to_end(bencher: Bencher, periods: usize, window: usize) {
    let spending = spending(periods, window, CAP);
    let mut evidence = Evidence::new(periods);
    for (period, &(_, total)) in spending.iter().enumerate() {
        evidence.add(period, Fact::WindowTotal(Some(total), Some(total)));
    }
    let wrong = spending[periods - 1].0.checked_add(Amount::from_units(1));
    evidence.add(periods - 1, Fact::Spend(wrong, wrong));
    solve(
        bencher,
        &program(window).with_cap(None).unwrap(),
        &evidence,
        Prior::Zero,
        false,
    );
}

#[divan::bench(args = [100_000, 1_000_000], sample_count = 3)]
fn window_13_conflict_from_end_to_end(bencher: Bencher, periods: usize) {
    conflict_from_end_to_end(bencher, periods, 13);
}

#[divan::bench(args = [Prior::Zero, Prior::Unknown], sample_count = 3)]
fn ten_years_of_days(bencher: Bencher, prior: Prior) {
    let program = program(365);
    solve(bencher, &program, &history(&program, 3653), prior, true);
}

#[divan::bench(sample_count = 3)]
fn ten_years_of_days_conflict_from_end_to_end(bencher: Bencher) {
    conflict_from_end_to_end(bencher, 3653, 365);
}

#[divan::bench(args = [Prior::Zero, Prior::Unknown], sample_count = 3)]
fn window_1500(bencher: Bencher, prior: Prior) {
    let program = program(1500);
    solve(bencher, &program, &history(&program, 2600), prior, true);
}

/// Every day's window total is known to within 100, which ties all days together.
#[divan::bench(args = [Prior::Zero, Prior::Unknown], sample_count = 3)]
fn window_1500_with_narrow_totals(bencher: Bencher, prior: Prior) {
    let mut evidence = Evidence::new(2600);
    for (period, (_, total)) in spending(2600, 1500, CAP).into_iter().enumerate() {
        let [least, most] =
            [0, 99].map(|more| Amount::from_units(total.units() / 100 * 100 + more));
        evidence.add(period, Fact::WindowTotal(Some(least), Some(most)));
    }
    solve(bencher, &program(1500), &evidence, prior, true);
}

#[divan::bench(sample_count = 3)]
fn window_1500_conflict_from_end_to_end(bencher: Bencher) {
    conflict_from_end_to_end(bencher, 2600, 1500);
}

/// The lowest tier, which leaves the most ways to hold it.
#[divan::bench(args = ["calendar-year", "soft-landing", "twelve-month-term", "thirty-day-volume"], sample_count = 3)]
fn plan_of_ten_years(bencher: Bencher, name: &str) {
    let program = Program::built_in(name).unwrap();
    let goal = Goal::new(1, date(2025, 12, 31), date(2035, 12, 31)).with_from(date(2026, 1, 1));
    bencher.bench_local(|| plan(&program, [], &goal).unwrap().unwrap());
}

#[divan::bench(args = [100_000, 1_000_000], sample_count = 5)]
fn plan_of_days(bencher: Bencher, days: i64) {
    let (program, on) = (program(365), date(2026, 1, 1));
    let day = |later| Calendar::Days.first_day(Calendar::Days.period_of(on).plus(later));
    let goal = Goal::new(3, on, day(days - 1))
        .with_from(day(365))
        .with_continuous(true);
    bencher.bench_local(|| plan(&program, [], &goal).unwrap().unwrap());
}
