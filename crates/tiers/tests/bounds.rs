//! Bounds against trying every sequence of spends.

use chalker_tiers::{
    Amount, Bounds, BoundsError, Calendar, Conflict, Evidence, Fact, Prior, Program, Tier, Witness,
    bounds, bounds_of_each,
};
use rand::rngs::SmallRng;
use rand::{Rng, SeedableRng};

/// With no cap, the search tries spends up to this, which is above every amount in the evidence. A
/// period that can cost this much is therefore in no run with an upper limit.
const BEYOND_ALL: i64 = 7;

fn money(units: i64) -> Amount {
    Amount::from_units(units)
}

fn program_of(floors: &[i64], window: usize, cap: Option<i64>) -> Program {
    let tiers = floors
        .iter()
        .map(|&floor| Tier::new(format!("T{floor}"), money(floor)));
    let program = Program::new(
        "Club",
        Calendar::Weeks(jiff::civil::Weekday::Monday),
        window,
        tiers.collect(),
    );
    program.unwrap().with_cap(cap.map(money)).unwrap()
}

/// Whether a fact is true of the last period of `spend`.
fn is_true(program: &Program, fact: Fact, spend: &[i64]) -> bool {
    let window_total = spend.iter().rev().take(program.window()).sum();
    let within = |value, least: Option<Amount>, most: Option<Amount>| {
        least.is_none_or(|least| least <= money(value))
            && most.is_none_or(|most| money(value) <= most)
    };
    match fact {
        Fact::Tier(level) => program.level_for(money(window_total)) == level,
        Fact::Spend(least, most) => within(spend[spend.len() - 1], least, most),
        Fact::WindowTotal(least, most) => within(window_total, least, most),
        _ => unreachable!(),
    }
}

#[derive(Clone, Debug)]
struct Case {
    program: Program,
    periods: usize,
    facts: Vec<(usize, Fact)>,
    prior: Prior,
}

impl Case {
    fn random(rng: &mut SmallRng) -> Self {
        let cap = rng.random_bool(0.7).then(|| rng.random_range(0..=3));
        let prior = [Prior::Zero, Prior::Unknown][rng.random_range(0..2)];
        let longest = if cap.is_some() { 7 } else { 4 };
        let window = rng.random_range(1..=4);
        let earlier = if prior == Prior::Unknown {
            window - 1
        } else {
            0
        };
        let periods = rng.random_range(1..=longest - earlier);
        let mut floors: Vec<i64> = (0..BEYOND_ALL).filter(|_| rng.random_bool(0.4)).collect();
        if floors.is_empty() {
            floors.push(2);
        }
        let program = program_of(&floors, window, cap);

        // Mostly true facts, so that many cases are possible and conflicts are not all trivial.
        let mut facts = Vec::new();
        let mut spend: Vec<i64> = (0..earlier)
            .map(|_| rng.random_range(0..=cap.unwrap_or(3)))
            .collect();
        for period in 0..periods {
            spend.push(rng.random_range(0..=cap.unwrap_or(3)));
            for _ in 0..rng.random_range(0..=2) {
                let may_be_false = rng.random_bool(0.2);
                let candidates = std::iter::repeat_with(|| random_fact(rng, floors.len()));
                let fact = candidates
                    .take(50)
                    .find(|&fact| may_be_false || is_true(&program, fact, &spend));
                facts.extend(fact.map(|fact| (period, fact)));
            }
        }
        facts.reverse();
        Self {
            program,
            periods,
            facts,
            prior,
        }
    }

    fn earlier(&self) -> usize {
        if self.prior == Prior::Unknown {
            self.program.window() - 1
        } else {
            0
        }
    }

    fn evidence(&self) -> Evidence {
        let mut evidence = Evidence::new(self.periods);
        self.facts
            .iter()
            .for_each(|&(period, fact)| evidence.add(period, fact));
        evidence
    }

    fn solve(&self) -> Result<Bounds, Conflict> {
        bounds(&self.program, &self.evidence(), self.prior).unwrap()
    }

    /// Every spend that agrees with the facts, earlier periods included.
    fn all_spends(&self) -> Vec<Vec<i64>> {
        let most = self.program.cap().map_or(BEYOND_ALL, Amount::units);
        (0..self.earlier() + self.periods).fold(vec![vec![]], |spends, index| {
            let longer = spends
                .iter()
                .flat_map(|spend| (0..=most).map(|next| [&spend[..], &[next]].concat()));
            let facts = || {
                self.facts
                    .iter()
                    .filter(|(period, _)| period + self.earlier() == index)
            };
            longer
                .filter(|spend| facts().all(|&(_, fact)| is_true(&self.program, fact, spend)))
                .collect()
        })
    }

    fn assert_replays(&self, witness: &Witness, total: Amount) {
        assert_eq!(
            (witness.prior().len(), witness.spend().len()),
            (self.earlier(), self.periods)
        );
        let spend: Vec<i64> = [witness.prior(), witness.spend()]
            .concat()
            .iter()
            .map(|one| one.units())
            .collect();
        let most = self.program.cap().map_or(i64::MAX, Amount::units);
        assert!(spend.iter().all(|one| (0..=most).contains(one)));
        assert_eq!(spend[self.earlier()..].iter().sum::<i64>(), total.units());
        for &(period, fact) in &self.facts {
            assert!(
                is_true(&self.program, fact, &spend[..=self.earlier() + period]),
                "{self:?}"
            );
        }
    }

    fn assert_witnesses_replay(&self, found: &Bounds) {
        self.assert_replays(&found.min_witness, found.total.min);
        assert_eq!(found.max_witness.is_some(), found.total.max.is_some());
        if let Some((witness, total)) = found.max_witness.as_ref().zip(found.total.max) {
            self.assert_replays(witness, total);
        }
    }

    fn check_bounds(&self, found: &Bounds, all: &[Vec<i64>]) {
        let ranges = found
            .periods
            .iter()
            .zip(self.earlier()..)
            .map(|(range, index)| (range, index..index + 1));
        for (range, run) in
            ranges.chain([(&found.total, self.earlier()..self.earlier() + self.periods)])
        {
            let sums = || {
                all.iter()
                    .map(|spend| money(spend[run.clone()].iter().sum()))
            };
            let unbounded = all
                .iter()
                .any(|spend| spend[run.clone()].contains(&BEYOND_ALL));
            assert_eq!(Some(range.min), sums().min(), "{self:?}");
            assert_eq!(range.max, sums().max().filter(|_| !unbounded), "{self:?}");
        }
        assert_eq!(found.periods.len(), self.periods);
        self.assert_witnesses_replay(found);
    }

    fn check_conflict(&self, conflict: &Conflict) {
        let possible = |facts| {
            !Self {
                facts,
                ..self.clone()
            }
            .all_spends()
            .is_empty()
        };
        assert!(
            conflict
                .facts()
                .iter()
                .all(|fact| self.facts.contains(fact))
        );
        assert!(
            !possible(conflict.facts().to_vec()),
            "{self:?} {conflict:?}"
        );
        for dropped in 0..conflict.facts().len() {
            let mut rest = conflict.facts().to_vec();
            rest.remove(dropped);
            assert!(possible(rest), "{self:?} {conflict:?}");
        }
        let relaxed = Self {
            prior: Prior::Unknown,
            ..self.clone()
        };
        assert_eq!(
            conflict.possible_with_unknown_prior(),
            relaxed.solve().is_ok()
        );
    }
}

fn random_fact(rng: &mut SmallRng, tiers: usize) -> Fact {
    let least = rng.random_range(-1..BEYOND_ALL);
    let most = (least + rng.random_range(0..=2)).min(BEYOND_ALL - 1);
    let [least, most] = [least, most].map(|end| rng.random_bool(0.85).then_some(money(end)));
    match rng.random_range(0..4) {
        0 => Fact::Spend(least, most),
        1 => Fact::WindowTotal(least, most),
        _ => Fact::Tier(rng.random_range(0..=tiers)),
    }
}

#[test]
fn mixed_evidence_agrees_with_trying_every_spend() {
    let mut rng = SmallRng::seed_from_u64(118);
    let (mut possible, mut unbounded, mut conflicts_of_several) = (0, 0, 0);
    for _ in 0..6000 {
        let case = Case::random(&mut rng);
        let (all, answer) = (case.all_spends(), case.solve());
        assert_eq!(answer.is_ok(), !all.is_empty(), "{case:?}");
        match answer {
            Ok(found) => {
                case.check_bounds(&found, &all);
                possible += 1;
                unbounded += usize::from(found.total.max.is_none());
            }
            Err(conflict) => {
                case.check_conflict(&conflict);
                conflicts_of_several += usize::from(conflict.facts().len() > 1);
            }
        }
    }
    let counts = [possible, unbounded, conflicts_of_several];
    assert!(counts.iter().all(|&count| count > 200), "{counts:?}");
}

#[test]
fn witnesses_of_long_histories_replay() {
    let mut rng = SmallRng::seed_from_u64(13);
    for (window, prior) in [
        (2, Prior::Zero),
        (13, Prior::Unknown),
        (52, Prior::Zero),
        (90, Prior::Unknown),
    ] {
        let program = program_of(
            &[40, 46, 50, 54, 60].map(|share| share * window as i64),
            window,
            Some(100),
        );
        let spend: Vec<i64> = (0..1000).map(|_| rng.random_range(0..=100)).collect();
        let level = |period: usize| {
            program.level_for(money(spend[..=period].iter().rev().take(window).sum()))
        };
        let known = (0..spend.len()).filter(|_| rng.random_bool(0.9));
        let facts = known
            .map(|period| (period, Fact::Tier(level(period))))
            .collect();
        let case = Case {
            program,
            periods: spend.len(),
            facts,
            prior,
        };
        let found = case.solve().unwrap();
        case.assert_witnesses_replay(&found);
        for (range, spend) in found.periods.iter().zip(spend) {
            assert!((range.min..=range.max.unwrap()).contains(&money(spend)));
        }
    }
}

/// Equal window totals make the spend repeat, so the first and last spends cannot differ.
#[test]
fn a_conflict_can_be_as_long_as_the_history() {
    let exactly = |units| Some(money(units));
    let periods = 5001;
    let mut facts = vec![(0, Fact::Spend(exactly(40), exactly(40)))];
    facts
        .extend((1..periods).map(|period| (period, Fact::WindowTotal(exactly(100), exactly(100)))));
    facts.push((periods - 1, Fact::Spend(exactly(41), exactly(41))));
    let case = Case {
        program: program_of(&[0], 2, None),
        periods,
        facts,
        prior: Prior::Zero,
    };
    let conflict = case.solve().unwrap_err();
    assert_eq!(conflict.facts().len(), periods + 1);
    insta::assert_snapshot!(conflict.reason());
}

#[test]
fn each_member_gets_their_own_answer_in_order() {
    let program = program_of(&[2, 4], 2, Some(3));
    let mut rng = SmallRng::seed_from_u64(2);
    let mut members: Vec<Evidence> = (0..40)
        .map(|_| Case::random(&mut rng))
        .map(|case| {
            let facts = case
                .facts
                .into_iter()
                .filter(|(_, fact)| !matches!(fact, Fact::Tier(3..)));
            Case {
                facts: facts.collect(),
                ..case
            }
            .evidence()
        })
        .collect();
    // One long history makes the batches short.
    members.push(Evidence::new(20_000));
    let alone = members
        .iter()
        .map(|evidence| bounds(&program, evidence, Prior::Zero).unwrap());
    assert!(
        bounds_of_each(&program, &members, Prior::Zero)
            .unwrap()
            .eq(alone)
    );
}

#[test]
fn amounts_near_the_integer_limit_are_refused() {
    let refused = |program: Program, fact| {
        let mut evidence = Evidence::new(4);
        (0..4).for_each(|period| evidence.add(period, fact));
        matches!(
            bounds(&program, &evidence, Prior::Zero),
            Err(BoundsError::AmountsTooLarge { .. })
        )
    };
    for huge in [i64::MAX, i64::MAX / 2, i64::MAX / 4] {
        assert!(refused(program_of(&[0], 2, Some(huge)), Fact::Tier(1)));
        assert!(refused(program_of(&[huge], 2, None), Fact::Tier(0)));
        assert!(refused(program_of(&[huge], 2, None), Fact::Tier(1)));
        assert!(refused(
            program_of(&[0], 2, None),
            Fact::Spend(Some(money(huge)), None)
        ));
        assert!(refused(
            program_of(&[0], 2, None),
            Fact::WindowTotal(Some(money(-huge - 1)), None)
        ));
    }
}

#[test]
fn questions_that_are_too_large_or_malformed_are_refused() {
    let error = |window, periods, fact, prior| {
        let mut evidence = Evidence::new(periods);
        evidence.add(0, fact);
        bounds(&program_of(&[5], window, None), &evidence, prior)
            .unwrap_err()
            .to_string()
    };
    let errors = [
        error(2, 10_000_001, Fact::Tier(1), Prior::Zero),
        error(365, 200_000, Fact::Tier(1), Prior::Zero),
        error(1501, 1, Fact::Tier(1), Prior::Unknown),
        error(2, 1, Fact::Tier(2), Prior::Zero),
        error(
            2,
            1,
            Fact::Spend(Some(money(2)), Some(money(1))),
            Prior::Zero,
        ),
        error(2, 1, Fact::Spend(Some(money(i64::MAX)), None), Prior::Zero),
    ];
    insta::assert_snapshot!(errors.join("\n"));
}
