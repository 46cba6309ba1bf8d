//! Strategy against values from outside the solver, and against legs that are really played.

use std::collections::HashMap;
use std::f64::consts::TAU;
use std::ops::ControlFlow;

use chalker_darts::{
    AimAdvice, Board, Duel, DuelSolver, Game, Leg, Point, Position, Race, Rule, Side, Skill, Solo,
    StrategyError, Turn,
};
use rand::prelude::*;

fn sigma(millimetres: f64) -> Skill {
    Skill::round(millimetres).unwrap()
}

/// The standard board with other `numbers`.
fn board_of(numbers: &str) -> Board {
    let file = Board::built_in_file("standard").unwrap();
    let line = file
        .lines()
        .find(|line| line.starts_with("numbers"))
        .unwrap();
    Board::from_toml(&file.replace(line, &format!("numbers = {numbers}"))).unwrap()
}

fn duel(game: &Game, skills: [Skill; 2], scores: [u32; 2]) -> Duel {
    let starts = scores.map(|score| game.start(score));
    Duel::solve(game, skills, starts, |_| ControlFlow::Continue(())).unwrap()
}

/// The expected values are from a separate NumPy solver that integrates exactly and tries every aim.
#[test]
fn visits_are_those_of_exhaustive_search() {
    let (game, start) = (Game::default(), Position::on(501));
    let solo = Solo::solve(&game, sigma(15.0), start).unwrap();
    for (score, expected) in [
        (501, 9.578933),
        (301, 6.513572),
        (170, 4.519316),
        (121, 3.785627),
        (40, 2.370599),
        (3, 3.613685),
        (2, 2.900011),
    ] {
        let position = Position::on(score);
        assert!(
            (solo.expected_visits(position).unwrap() - expected).abs() < 5e-6,
            "{score}"
        );
        assert!((solo.advise(Turn::new(position)).unwrap().best().value - expected).abs() < 5e-6);
    }
    let oval = Solo::solve(&game, Skill::new(12.0, 20.0, 0.3).unwrap(), start).unwrap();
    assert!((oval.expected_visits(start).unwrap() - 9.493655).abs() < 5e-6);
}

/// On a board of twenties, 20 is finished straight out by any single and by nothing else. With a
/// wide scatter the best aim is the centre, where each ring has a Rayleigh distribution's chance.
#[test]
fn a_board_of_one_number_has_a_closed_form() {
    let game = Game::new(board_of("[20, 20, 20, 20]")).with_out(Rule::Straight);
    let solo = Solo::solve(&game, sigma(150.0), Position::on(20)).unwrap();
    let beyond = |radius: f64| (-radius * radius / (2.0 * 150.0 * 150.0)).exp();
    let (single, miss) = (
        beyond(15.9) - beyond(99.0) + beyond(107.0) - beyond(162.0),
        beyond(170.0),
    );
    let visits = solo.expected_visits(Position::on(20)).unwrap();
    assert!(
        (visits - 1.0 / (single * (1.0 + miss + miss * miss))).abs() < 1e-5,
        "{visits}"
    );
}

fn throw(random: &mut SmallRng, skill: Skill, aim: Point) -> Point {
    let radius = (-2.0 * (1.0 - random.random::<f64>()).ln()).sqrt();
    let Point { x, y } = Point::polar(radius, random.random_range(0.0..TAU));
    Point {
        x: aim.x + skill.sigma_x() * x,
        y: aim.y + skill.sigma_y() * (skill.rho() * x + (1.0 - skill.rho().powi(2)).sqrt() * y),
    }
}

/// Plays one visit of `leg` by `aim`.
fn visit(
    random: &mut SmallRng,
    game: &Game,
    skill: Skill,
    leg: &mut Leg,
    mut aim: impl FnMut(Turn) -> Point,
) {
    let layout = game.layout().unwrap();
    loop {
        let turn = Turn::within(leg.visit_start(), leg.position(), leg.darts_left());
        leg.enter(layout.bed_at(throw(random, skill, aim(turn))))
            .unwrap();
        if !leg.is_mid_visit() {
            return;
        }
    }
}

fn assert_mean(samples: impl Iterator<Item = f64>, expected: f64) {
    let samples: Vec<f64> = samples.collect();
    let count = samples.len() as f64;
    let mean = samples.iter().sum::<f64>() / count;
    let error = samples
        .iter()
        .map(|sample| (sample - mean).powi(2))
        .sum::<f64>()
        .sqrt()
        / count;
    assert!(error < 0.01 * expected, "too few samples to tell");
    assert!(
        (mean - expected).abs() < 3.5 * error,
        "{mean} ± {error}, not {expected}"
    );
}

#[test]
fn legs_thrown_by_the_advice_take_the_expected_visits_and_darts() {
    let mut random = SmallRng::seed_from_u64(7);
    let master = Game::default().with_in(Rule::Double).with_out(Rule::Master);
    for (game, skill, start) in [
        (Game::default(), sigma(8.0), 141),
        (master, Skill::new(12.0, 20.0, 0.3).unwrap(), 41),
    ] {
        let solo = Solo::solve(&game, skill, game.start(start)).unwrap();
        let mut aims = HashMap::new();
        let mut play = |_| {
            let mut leg = Leg::new(&game, start).unwrap();
            while !leg.is_finished() {
                visit(&mut random, &game, skill, &mut leg, |turn| {
                    *aims
                        .entry(turn)
                        .or_insert_with(|| solo.advise(turn).unwrap().best().point())
                });
            }
            (leg.visits().len() as f64, f64::from(leg.darts_thrown()))
        };
        let legs: Vec<_> = (0..10_000).map(&mut play).collect();
        let start = game.start(start);
        assert_mean(
            legs.iter().map(|leg| leg.0),
            solo.expected_visits(start).unwrap(),
        );
        assert_mean(
            legs.iter().map(|leg| leg.1),
            solo.expected_darts(start).unwrap(),
        );
    }
}

#[test]
fn legs_between_two_players_are_won_as_often_as_expected() {
    let mut random = SmallRng::seed_from_u64(8);
    let (game, skills, scores) = (Game::default(), [sigma(14.0), sigma(22.0)], [7, 4]);
    let duel = duel(&game, skills, scores);
    let mut aims = HashMap::new();
    let play = |_| {
        let mut legs = scores.map(|score| Leg::new(&game, score).unwrap());
        let mut side = Side::Player;
        loop {
            let (own, other) = (side as usize, legs[side.other() as usize].position());
            visit(&mut random, &game, skills[own], &mut legs[own], |turn| {
                let advise = || duel.advise(side, turn, other).unwrap().best().point();
                *aims.entry((side, turn, other)).or_insert_with(advise)
            });
            if legs[own].is_finished() {
                return f64::from(side == Side::Player);
            }
            side = side.other();
        }
    };
    let [own, other] = scores.map(Position::on);
    assert_mean(
        (0..20_000).map(play),
        duel.win_chance(Side::Player, own, other).unwrap(),
    );
}

#[test]
fn a_leg_all_but_won_or_lost_is_played_for_the_fewest_visits() {
    let game = Game::default();
    for (skills, scores) in [([3.0, 100.0], [40, 301]), ([30.0, 3.0], [301, 40])] {
        let duel = duel(&game, skills.map(sigma), scores);
        let [own, other] = scores.map(Position::on);
        let against = duel
            .advise(Side::Player, Turn::new(own), other)
            .unwrap()
            .best();
        let alone = duel
            .solo(Side::Player)
            .advise(Turn::new(own))
            .unwrap()
            .best();
        assert!(against.value.min(1.0 - against.value) < 1e-6);
        assert_eq!((against.x, against.y), (alone.x, alone.y));
    }
}

#[test]
fn results_depend_on_neither_the_threads_nor_the_size_of_the_table() {
    let game = Game::default();
    for skills in [[sigma(11.0), sigma(25.0)], [sigma(18.0); 2]] {
        let with = |threads, scores| {
            let pool = rayon::ThreadPoolBuilder::new()
                .num_threads(threads)
                .build()
                .unwrap();
            pool.install(|| duel(&game, skills, scores))
        };
        let (small, large) = (with(1, [19, 33]), with(3, [42, 35]));
        assert_eq!(small.to_bytes(), with(4, [19, 33]).to_bytes());
        let [own, other] = [19, 33].map(Position::on);
        assert_eq!(
            small.win_chance(Side::Player, own, other),
            large.win_chance(Side::Player, own, other)
        );
        assert_eq!(
            small.win_chance(Side::Opponent, other, own),
            large.win_chance(Side::Opponent, other, own)
        );
    }
}

#[test]
fn progress_rises_and_can_cancel() {
    let mut shares = Vec::new();
    let solved = Duel::solve(
        &Game::default(),
        [sigma(15.0); 2],
        [Position::on(60); 2],
        |share| {
            shares.push(share);
            if share < 0.3 {
                ControlFlow::Continue(())
            } else {
                ControlFlow::Break(())
            }
        },
    );
    assert_eq!(solved.err(), Some(StrategyError::Cancelled));
    assert!(shares.len() > 2 && shares.is_sorted() && shares[shares.len() - 1] < 1.0);
}

#[test]
fn a_stored_table_comes_back_only_whole_and_for_its_own_question() {
    let (game, skills) = (
        Game::default().with_in(Rule::Double),
        [sigma(15.0), sigma(20.0)],
    );
    let solved = duel(&game, skills, [12, 9]);
    let bytes = solved.to_bytes();
    let restored = Duel::from_bytes(&game, skills, &bytes).unwrap();
    let best = |duel: &Duel| {
        duel.advise(Side::Opponent, Turn::new(game.start(9)), Position::on(5))
            .unwrap()
            .best()
    };
    assert_eq!(best(&restored), best(&solved));
    assert_eq!(restored.to_bytes(), bytes);

    assert!(Duel::from_bytes(&Game::default(), skills, &bytes).is_none());
    assert!(Duel::from_bytes(&game, [skills[1], skills[0]], &bytes).is_none());
    for index in (0..bytes.len()).step_by(97) {
        let mut damaged = bytes.clone();
        damaged[index] ^= 4;
        assert!(Duel::from_bytes(&game, skills, &damaged).is_none());
        assert!(Duel::from_bytes(&game, skills, &bytes[..index]).is_none());
    }
}

#[test]
fn equal_aims_go_to_the_highest_then_the_leftmost() {
    // The treble 20 runs right round this board, so every aim along its middle is as good.
    let game = Game::new(board_of("[20, 20, 20, 20]"));
    let advice = AimAdvice::most_points(&game, sigma(3.0)).unwrap();
    let best = advice.best();
    assert!((advice.value_at(best.y, -best.x).unwrap() - best.value).abs() < 1e-5);
    assert_eq!(best.bed.to_string(), "T20");
    assert!(best.y >= best.x.abs() && best.x <= 0, "{best:?}");
}

#[test]
fn alternatives_are_other_places_in_order_of_value() {
    // The peak for the 20 lies just outside its treble, a few millimetres from that bed's middle.
    let advice = AimAdvice::most_points(&Game::default(), sigma(18.3)).unwrap();
    let aims = [vec![advice.best()], advice.alternatives()].concat();
    assert!(aims.len() > 50 && aims.is_sorted_by(|a, b| a.value >= b.value));
    for (index, aim) in aims.iter().enumerate() {
        for other in &aims[..index] {
            assert!(
                aim.bed != other.bed && (aim.x - other.x).abs().max((aim.y - other.y).abs()) > 7
            );
        }
    }
}

#[test]
fn a_scoring_average_gives_the_sigma_that_has_it() {
    assert!((Skill::from_scoring_average(65.29).unwrap().sigma() - 15.0).abs() < 0.005);
    for average in [19.0, 30.0, 40.0, 45.0, 63.0, 100.0, 150.0] {
        let skill = Skill::from_scoring_average(average).unwrap();
        let points = AimAdvice::most_points(&Game::default(), skill)
            .unwrap()
            .best()
            .value;
        assert!((3.0 * points - average).abs() < 1e-3, "{average}");
    }
    for average in [0.0, -5.0, 10.0, 179.0, f64::NAN, f64::INFINITY] {
        assert!(Skill::from_scoring_average(average).is_err(), "{average}");
        assert!(Skill::from_average(average * 20.0).is_err(), "{average}");
    }
}

/// The expected values are from a separate NumPy solver, on a 3 mm grid of aims.
#[test]
fn match_averages_are_those_of_a_plain_solver() {
    for (millimetres, expected) in [(10.0, 81.7), (18.31, 50.2), (26.0, 38.5)] {
        let averages = sigma(millimetres).averages();
        assert!(
            (averages.in_matches - expected).abs() < 0.15,
            "{averages:?}"
        );
    }
    let almost_round = Skill::new(18.31, 18.32, 0.0).unwrap();
    assert!((almost_round.match_average() - 50.2).abs() < 0.15);
}

#[test]
fn the_chances_to_be_unfinished_add_up_to_the_expected_visits() {
    let double_in = Game::default().with_in(Rule::Double);
    for (game, skill) in [(Game::default(), sigma(12.0)), (double_in, sigma(60.0))] {
        let solo = Solo::solve(&game, skill, game.start(230)).unwrap();
        for position in [Position::on(3), Position::on(99), game.start(230)] {
            let visits: f64 = solo.unfinished_after(position).unwrap().iter().sum();
            let expected = solo.expected_visits(position).unwrap();
            assert!(
                (visits / expected - 1.0).abs() < 1e-5,
                "{visits}, not {expected}"
            );
        }
    }
}

#[test]
fn a_race_is_won_as_often_as_legs_thrown_for_the_fewest_visits() {
    let mut random = SmallRng::seed_from_u64(9);
    let (game, skills, scores) = (Game::default(), [sigma(14.0), sigma(22.0)], [61, 24]);
    let starts = scores.map(Position::on);
    let race = Race::solve(&game, skills, starts).unwrap();
    let mut aims = HashMap::new();
    let play = |_| {
        let [own, other] = [Side::Player, Side::Opponent].map(|side| {
            let mut leg = Leg::new(&game, scores[side as usize]).unwrap();
            while !leg.is_finished() {
                visit(
                    &mut random,
                    &game,
                    skills[side as usize],
                    &mut leg,
                    |turn| {
                        let advise = || race.solo(side).advise(turn).unwrap().best().point();
                        *aims.entry((side, turn)).or_insert_with(advise)
                    },
                );
            }
            leg.visits().len()
        });
        f64::from(own <= other)
    };
    let chance = race.win_chance(Side::Player, starts[0], starts[1]).unwrap();
    assert_mean((0..20_000).map(play), chance);

    // Heeding the opponent for one visit can only help, and by little.
    let heeding = race.advise(Side::Player, Turn::new(starts[0]), starts[1]);
    assert!((0.0..0.01).contains(&(heeding.unwrap().best().value - chance)));
}

#[test]
fn a_table_solved_step_by_step_is_the_same_table() {
    let game = Game::default().with_in(Rule::Double);
    for skills in [[sigma(11.0), sigma(25.0)], [sigma(18.0); 2]] {
        let race = Race::solve(&game, skills, [game.start(34); 2]).unwrap();
        let (mut solver, mut shares) = (DuelSolver::new(&race), vec![]);
        while !solver.is_done() {
            shares.push(solver.progress());
            solver.step();
        }
        assert!(shares.len() > 4 && shares.is_sorted() && solver.progress() == 1.0);
        assert_eq!(
            solver.finish().to_bytes(),
            duel(&game, skills, [34; 2]).to_bytes()
        );
    }
}
