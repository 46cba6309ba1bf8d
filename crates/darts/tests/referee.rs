//! The referee and the visit totals, against plain arithmetic and every possible visit.

use std::collections::BTreeMap;

use chalker_darts::{Board, Bull, Dart, Effect, Entry, Game, Leg, LegError, Position, Ring, Rule};
use rand::prelude::*;

const RULES: [Rule; 3] = [Rule::Straight, Rule::Double, Rule::Master];

fn play(game: &Game, start: u32, entries: &str) -> Result<Leg, LegError> {
    let mut leg = Leg::new(game, start)?;
    for entry in entries.split_whitespace() {
        leg.enter(entry.parse::<Entry>().unwrap())?;
    }
    Ok(leg)
}

fn beds_and_a_miss(game: &Game) -> Vec<Dart> {
    [game.beds(), &[Dart::MISS]].concat()
}

#[test]
fn a_finish_is_charged_the_darts_used() {
    let game = Game::default();
    for entries in ["T20 T20 T20 T20 T15 D8", "180 121", "180 T20 T15 D8"] {
        let leg = play(&game, 301, entries).unwrap();
        assert!(leg.is_finished());
        assert_eq!(
            (leg.average(), leg.first_nine()),
            (Some(150.5), Some(150.5))
        );
        assert_eq!((leg.position().score(), leg.darts_left()), (0, 0));
    }
    let leg = play(&game, 301, "100 100 40 21 40/1").unwrap();
    assert_eq!(leg.darts_thrown(), 13);
    assert_eq!(
        (leg.average(), leg.first_nine()),
        (Some(903.0 / 13.0), Some(80.0))
    );
}

#[test]
fn a_bust_a_visit_of_zero_and_a_miss_differ() {
    let game = Game::default();
    for (entries, is_bust, thrown, left) in [
        ("S3", true, 3, 3),
        ("S2 S2", true, 3, 3),
        ("bust", true, 3, 3),
        ("3", true, 3, 3),
        ("60", true, 3, 3),
        ("0", false, 3, 3),
        ("miss miss miss", false, 3, 3),
        ("miss", false, 1, 2),
    ] {
        let leg = play(&game, 4, entries).unwrap();
        let visit = &leg.visits()[0];
        assert_eq!((visit.is_bust(), visit.scored()), (is_bust, 0), "{entries}");
        assert_eq!((leg.darts_thrown(), leg.darts_left()), (thrown, left));
        assert_eq!(leg.position(), Position::on(4));
    }
}

#[test]
fn a_bust_undoes_the_opener_of_its_own_visit_only() {
    let game = Game::default().with_in(Rule::Double);
    assert_eq!(
        play(&game, 50, "D20 S20").unwrap().position(),
        game.start(50)
    );
    let leg = play(&game, 50, "T20 D5 miss T20").unwrap();
    assert_eq!(leg.position(), Position::on(40));
    let leg = play(&game, 50, "0 S20 D5").unwrap();
    assert_eq!(
        (leg.visit_start(), leg.position()),
        (game.start(50), Position::on(40))
    );
}

#[test]
fn entries_that_cannot_have_happened_are_refused_and_change_nothing() {
    let game = Game::default().with_in(Rule::Double);
    let mut messages = Vec::new();
    for (start, before, entry) in [
        (40, "D20", "S1"),
        (40, "40", "bust"),
        (501, "D20", "60"),
        (501, "", "Q20"),
        (501, "40", "179"),
        (501, "40", "4294967295"),
        (501, "", "180"),
        (501, "", "bust"),
        (501, "", "60/2"),
        (199, "40", "159"),
        (139, "40", "99/2"),
        (40, "", "40/0"),
    ] {
        let mut leg = play(&game, start, before).unwrap();
        let visits = leg.visits().to_vec();
        let refusal = leg.enter(entry.parse::<Entry>().unwrap()).unwrap_err();
        assert_eq!(leg.visits(), visits);
        messages.push(refusal.to_string());
    }
    messages.push(Leg::new(&game, 0).unwrap_err().to_string());
    insta::assert_snapshot!(messages.join("\n"), @r"
    the leg is already finished
    the leg is already finished
    this visit was begun dart by dart; give the rest of its darts before a total
    there is no Q20 on the Standard board
    no three darts score 179
    no three darts score 4294967295
    no three darts score 180 for a player who has yet to get in (double in)
    no visit can bust 501; for one that scored nothing, write 0
    60 does not finish 501, and only a finish is charged fewer than 3 darts
    159 cannot be finished in one visit (double in, double out); if it went bust, write bust
    finishing 99 takes at least 3 darts, not 2
    a visit uses 1, 2 or 3 darts, not 0
    a leg starts from 1 to 10001, not from 0
    ");
}

#[test]
fn entries_read_back_as_they_are_written() {
    let darts = beds_and_a_miss(&Game::default())
        .into_iter()
        .map(Entry::Dart);
    let finish = Entry::TotalIn {
        total: 40,
        darts: 2,
    };
    for entry in darts
        .chain((0..=180).map(Entry::Total))
        .chain([Entry::Bust, finish])
    {
        assert_eq!(entry.to_string().parse(), Ok(entry));
    }
    for text in ["", "-5", "6.5", "40/", "/2", "40/2/1", "T21", "99999999999"] {
        assert!(text.parse::<Entry>().is_err(), "{text}");
    }
}

#[test]
fn the_impossible_totals_are_the_known_nine() {
    let game = Game::default();
    let impossible = (0..=181).filter(|&total| !game.is_possible_total(total));
    let impossible: Vec<u32> = impossible.collect();
    assert_eq!(
        impossible,
        [163, 166, 169, 172, 173, 175, 176, 178, 179, 181]
    );
    assert_eq!(game.fewest_darts(Position::on(u32::MAX)), None);
    assert_eq!(game.fewest_darts(Position::on(0)), None);
}

/// Throws every visit from a new leg. Gives the fewest darts that end it with each total and no
/// bust, and whether any busts.
fn every_visit(leg: &Leg, darts: &[Dart], totals: &mut BTreeMap<u32, u32>) -> bool {
    let mut can_bust = false;
    for &dart in darts {
        let mut leg = leg.clone();
        if leg.enter(dart).unwrap() == Effect::Bust {
            can_bust = true;
        } else if leg.is_mid_visit() {
            can_bust |= every_visit(&leg, darts, totals);
        } else {
            let fewest = totals.entry(leg.visits()[0].scored()).or_insert(3);
            *fewest = leg.darts_thrown().min(*fewest);
        }
    }
    can_bust
}

#[test]
fn a_total_counts_exactly_when_some_darts_score_it() {
    let mut random = SmallRng::seed_from_u64(7);
    let boards = (0..9).flat_map(|_| Board::built_in_names());
    for (case, board) in boards.enumerate() {
        let game = Game::new(Board::built_in(board).unwrap())
            .with_in(RULES[case % 3])
            .with_out(RULES[case / 12]);
        for start in [random.random_range(1..60), random.random_range(60..250)] {
            let (leg, mut totals) = (Leg::new(&game, start).unwrap(), BTreeMap::new());
            let can_bust = every_visit(&leg, &beds_and_a_miss(&game), &mut totals);
            assert_eq!(leg.clone().enter(Entry::Bust).is_ok(), can_bust);
            assert_eq!(
                game.fewest_darts(leg.position()),
                totals.get(&start).copied()
            );
            for total in 0..=250 {
                let mut leg = leg.clone();
                let effect = leg.enter(Entry::Total(total));
                let counts = effect.is_ok_and(|effect| effect != Effect::Bust);
                assert_eq!(
                    counts,
                    totals.contains_key(&total),
                    "{total} from {start}, {game}"
                );
                assert_eq!(
                    leg.position().score(),
                    start - if counts { total } else { 0 }
                );
            }
        }
    }
}

/// Scores darts as a chalker would, without the library's rules: what is left and the darts charged.
fn chalk(start: u32, darts: &[Dart], opening: Rule, out: Rule) -> (u32, u32) {
    let meets = |rule, dart: Dart| match rule {
        Rule::Double => dart.ring() == Some(Ring::Double),
        Rule::Master => matches!(dart.ring(), Some(Ring::Double | Ring::Treble)),
        _ => true,
    };
    let (mut left, mut before, mut charged) = (i64::from(start), i64::from(start), 0_u32);
    for &dart in darts {
        if charged % 3 == 0 {
            before = left;
        }
        charged += 1;
        if left < start.into() || meets(opening, dart) {
            left -= i64::from(dart.points());
            let is_stuck = left == 1 && out != Rule::Straight;
            if left < 0 || is_stuck || (left == 0 && !meets(out, dart)) {
                (left, charged) = (before, charged.next_multiple_of(3));
            }
        }
    }
    (left as u32, charged)
}

#[test]
fn random_legs_agree_with_plain_arithmetic() {
    let mut random = SmallRng::seed_from_u64(8);
    let mut finished = 0;
    for case in 0..900 {
        let (opening, out) = (RULES[case % 3], RULES[case / 3 % 3]);
        let game = Game::default().with_in(opening).with_out(out);
        let game = game.with_bull([Bull::Split, Bull::Fat][case % 2]);
        let (beds, start) = (beds_and_a_miss(&game), random.random_range(2..=301));
        let (mut leg, mut darts) = (Leg::new(&game, start).unwrap(), Vec::new());
        while !leg.is_finished() && darts.len() < 60 {
            darts.push(*beds.choose(&mut random).unwrap());
            leg.enter(darts[darts.len() - 1]).unwrap();
            let (left, charged) = chalk(start, &darts, opening, out);
            assert_eq!(
                (leg.position().score(), leg.darts_thrown()),
                (left, charged)
            );
            let average = f64::from(3 * (start - left)) / f64::from(charged);
            assert_eq!(leg.average(), Some(average));
            if charged <= 9 {
                assert_eq!(leg.first_nine(), Some(average));
            }
        }
        finished += u32::from(leg.is_finished());
    }
    assert!(finished > 300, "{finished}");
}

#[test]
fn an_app_can_keep_a_leg_without_keeping_its_game() {
    let mut leg = Leg::new(&Game::default().with_out(Rule::Master), 57).unwrap();
    leg.enter(Entry::Total(57)).unwrap();
    assert!(leg.is_finished());
}
