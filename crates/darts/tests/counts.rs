//! Counts and lists, against known figures and against a twin that throws every sequence of darts.

use chalker_darts::{Board, Bull, Checkouts, Count, Dart, Effect, Game, Ring, Rule};
use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use proptest::test_runner::RngSeed;

const RULES: [Rule; 3] = [Rule::Straight, Rule::Double, Rule::Master];

fn meets(rule: Rule, dart: Dart) -> bool {
    let is = |ring| dart.ring() == Some(ring);
    rule == Rule::Straight || is(Ring::Double) || (rule == Rule::Master && is(Ring::Treble))
}

/// The same number for two sequences exactly when they are one checkout. Up to eight darts fit.
fn identity(darts: &[Dart], ordered: bool) -> u64 {
    let mut codes = [0; 8];
    for (code, dart) in codes.iter_mut().zip(darts.iter().rev()) {
        *code = 32 * dart.ring().unwrap() as u8 + dart.number().unwrap() as u8;
    }
    if !ordered {
        codes[1..darts.len()].sort_unstable();
    }
    u64::from_le_bytes(codes)
}

#[derive(Clone, Copy, Debug)]
struct Question {
    darts: u32,
    exactly: bool,
    ordered: bool,
    top: u32,
}

/// Adds to `found`, by score, every checkout that begins with `thrown`.
fn throw_all(game: &Game, question: Question, thrown: &mut Vec<Dart>, found: &mut [Vec<u64>]) {
    for &bed in game.beds() {
        thrown.push(bed);
        let total: u32 = thrown.iter().map(|dart| dart.points()).sum();
        let is_full = thrown.len() as u32 == question.darts;
        if total <= question.top && meets(game.in_rule(), thrown[0]) {
            if meets(game.out_rule(), bed) && (is_full || !question.exactly) {
                found[total as usize].push(identity(thrown, question.ordered));
            }
            if !is_full {
                throw_all(game, question, thrown, found);
            }
        }
        thrown.pop();
    }
}

fn wins(game: &Game, score: u32, darts: &[Dart]) -> bool {
    let start = Effect::Continue(game.start(score));
    let end = darts.iter().fold(start, |effect, &dart| match effect {
        Effect::Continue(position) => game.throw(position, dart),
        _ => Effect::Bust,
    });
    end == Effect::Finish
}

fn compare(game: &Game, question: Question) {
    let mut twin = vec![Vec::new(); question.top as usize + 1];
    throw_all(game, question, &mut Vec::new(), &mut twin);
    let checkouts = Checkouts::new(game, question.darts)
        .exactly(question.exactly)
        .ordered(question.ordered);
    let rows = checkouts.count_by_score(0..=question.top).unwrap();
    let mut total = 0;
    for (score, mut expected) in (0..).zip(twin) {
        expected.sort_unstable();
        expected.dedup();
        total += expected.len() as u128;
        let row = rows.iter().find(|row| row.0 == score);
        let counted = row.map_or(Some(0), |(_, count)| count.to_u128());
        let case = || format!("{score}, {game}, {question:?}");
        assert_eq!(counted, Some(expected.len() as u128), "{}", case());

        let (mut listed, mut length) = (Vec::new(), 0);
        for darts in checkouts.list(score).unwrap() {
            let is_in_order = length <= darts.len();
            assert!(is_in_order && wins(game, score, &darts), "{}", case());
            length = darts.len();
            listed.push(identity(&darts, question.ordered));
        }
        listed.sort_unstable();
        assert!(listed == expected, "{}", case());
        if score == checkouts.highest_score() {
            assert!(!expected.is_empty(), "{}", case());
        }
    }
    let counted = checkouts.count(0..=question.top).unwrap();
    assert_eq!(counted.to_u128(), Some(total));
}

fn compare_every_rule(board: &str, bull: Bull) {
    for (opening, out) in RULES.into_iter().flat_map(|a| RULES.map(|b| (a, b))) {
        let game = Game::new(Board::built_in(board).unwrap()).with_bull(bull);
        let game = game.with_in(opening).with_out(out);
        for (darts, exactly) in [(1, false), (2, false), (2, true), (3, false), (3, true)] {
            for ordered in [false, true] {
                let top = darts * game.beds()[0].points() + 1;
                let question = Question {
                    darts,
                    exactly,
                    ordered,
                    top,
                };
                compare(&game, question);
            }
        }
    }
}

#[test]
fn counts_and_lists_match_the_twin_on_the_standard_board() {
    compare_every_rule("standard", Bull::Split);
}

#[test]
fn counts_and_lists_match_the_twin_with_a_fat_bull() {
    compare_every_rule("standard", Bull::Fat);
}

#[test]
fn counts_and_lists_match_the_twin_on_the_other_boards() {
    for board in ["yorkshire", "quadro", "fives"] {
        compare_every_rule(board, Bull::Split);
    }
}

prop_compose! {
    fn small_game()(
        numbers in prop::collection::vec(1..=9, 1..=3),
        rings in subsequence(vec!["double", "treble", "quadruple"], 0..=3),
        outer_bull: bool,
        opening in select(&RULES),
        out in select(&RULES),
        bull in select(&[Bull::Split, Bull::Fat]),
    ) -> Game {
        let file = format!(
            "name = 'Small'\nnumbers = {numbers:?}\nrings = {rings:?}\nouter_bull = {outer_bull}"
        );
        Game::new(Board::from_toml(&file).unwrap()).with_in(opening).with_out(out).with_bull(bull)
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 200,
        rng_seed: RngSeed::Fixed(109),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn counts_and_lists_match_the_twin_with_more_darts_on_small_boards(
        game in small_game(), darts in 1..=6u32, exactly: bool, ordered: bool, top in 0..=110u32,
    ) {
        compare(&game, Question { darts, exactly, ordered, top });
    }
}

#[test]
fn known_counts_are_met_and_the_small_ones_listed() {
    let table = include_str!("data/checkout-counts.csv");
    let rows = table.lines().filter(|line| !line.starts_with('#')).skip(1);
    let rule = |name| RULES.into_iter().find(|rule| rule.to_string() == name);
    assert!(rows.clone().count() >= 80);
    for row in rows {
        let cells: [&str; 10] = row.split(',').collect::<Vec<_>>().try_into().unwrap();
        let [
            board,
            opening,
            out,
            bull,
            from,
            to,
            darts,
            length,
            order,
            count,
        ] = cells;
        let game = Game::new(Board::built_in(board).unwrap())
            .with_in(rule(opening).unwrap())
            .with_out(rule(out).unwrap())
            .with_bull(if bull == "fat" {
                Bull::Fat
            } else {
                Bull::Split
            });
        let checkouts = Checkouts::new(&game, darts.parse().unwrap())
            .exactly(length == "exactly")
            .ordered(order == "ordered");
        let scores = from.parse().unwrap()..=to.parse().unwrap();
        let counted = checkouts.count(scores.clone()).unwrap();
        assert_eq!(counted.to_string(), count, "{row}");
        if count.len() <= 5 {
            let listed = scores.flat_map(|score| checkouts.list(score).unwrap());
            assert_eq!(listed.count().to_string(), count, "{row}");
        }
    }
}

#[test]
fn eight_scores_to_170_have_no_checkout() {
    let rows = Checkouts::new(&Game::default(), 3).count_by_score(1..=170);
    let none = rows.unwrap().into_iter();
    let none = none.filter_map(|(score, count)| (count == Count::default()).then_some(score));
    assert_eq!(
        none.collect::<Vec<_>>(),
        [1, 159, 162, 163, 165, 166, 168, 169]
    );
}

#[test]
fn a_list_too_long_to_finish_still_begins() {
    let game = Game::default().with_in(Rule::Double);
    for ordered in [false, true] {
        let checkouts = Checkouts::new(&game, 30).exactly(true).ordered(ordered);
        let first: Vec<_> = checkouts.list(501).unwrap().take(100).collect();
        let is_checkout = |darts: &&Vec<Dart>| darts.len() == 30 && wins(&game, 501, darts);
        assert_eq!(first.iter().filter(is_checkout).count(), 100);
    }
}

#[test]
fn only_the_darts_and_scores_that_can_matter_meet_the_limits() {
    let game = Game::default();
    let count = |darts, scores| {
        let count = Checkouts::new(&game, darts).count(scores);
        count.map(|count| count.to_u128())
    };
    assert_eq!(count(3, 0..=u32::MAX), Ok(Some(42336)));
    assert_eq!(count(3, u32::MAX..=u32::MAX), Ok(Some(0)));
    assert_eq!(count(0, 0..=170), Ok(Some(0)));
    // D2, S2 D1, D1 D1 and S1 S1 D1.
    assert_eq!(count(u32::MAX, 4..=4), Ok(Some(4)));
    assert!(count(u32::MAX, 0..=u32::MAX).is_err() && count(2001, 2001..=2001).is_err());
    assert!(Checkouts::new(&game, 400).list(20_001).is_err());
    assert_eq!(Checkouts::new(&game, 3).list(u32::MAX).unwrap().count(), 0);
}
