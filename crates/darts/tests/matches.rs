//! Whole matches: the order of throwing, legs and sets, undo and the figures.

use chalker_darts::{
    Board, Dart, Entry, Game, LegError, Match, MatchEntry, MatchError, MatchFormat, MatchPlayer,
    Point, Rule,
};
use rand::prelude::*;

fn players(starts: &[u32]) -> Vec<MatchPlayer> {
    let named = ["Ann", "Bob", "Cat", "Dan", "Eve"].into_iter().zip(starts);
    (named.map(|(name, &start)| MatchPlayer::new(name, start))).collect()
}

fn begin(starts: &[u32], first_to: Option<(u32, u32)>) -> Match {
    let format = first_to.map(|(legs, sets)| MatchFormat::first_to(legs, sets).unwrap());
    Match::new(&Game::default(), players(starts), format).unwrap()
}

fn enter(play: &mut Match, entries: &str) {
    for word in entries.split(' ') {
        match word {
            "|" => play.next_leg(),
            "fill" => play.enter(MatchEntry::AFTER_BUST).map(drop),
            _ => play.enter(word.parse::<Entry>().unwrap()).map(drop),
        }
        .unwrap();
    }
}

#[test]
fn the_throw_passes_after_three_darts_a_total_or_a_bust() {
    let mut play = begin(&[101, 60, 40], None);
    play.begin_leg(1).unwrap();
    let mut throwers = Vec::new();
    for entry in ["S20", "T20", "0", "S1", "S1", "S1", "20", "D20"] {
        throwers.push(play.thrower());
        enter(&mut play, entry);
    }
    assert_eq!(throwers, [1, 1, 2, 0, 0, 0, 1, 2]);
    let visits = play.leg().visits();
    let visits: Vec<_> = visits.map(|(who, visit)| (who, visit.scored())).collect();
    assert_eq!(visits, [(1, 0), (2, 0), (0, 3), (1, 20), (2, 40)]);
    assert_eq!((play.leg().winner(), play.winner()), (Some(2), None));
    assert_eq!(play.enter(Dart::MISS), Err(LegError::Finished.into()));
}

#[test]
fn sets_are_opened_in_turn_whoever_opened_the_last_leg() {
    let mut play = begin(&[40, 40], Some((2, 2)));
    enter(&mut play, "D20 | 0 D20");
    let won = |play: &Match| Vec::from_iter(play.won().iter().map(|won| (won.sets, won.legs)));
    assert_eq!(won(&play), [(1, 2), (0, 0)]);
    enter(&mut play, "| D20 | D20 | D20 | D20 | 0 D20");
    let firsts: Vec<_> = play.legs().iter().map(|leg| leg.first()).collect();
    assert_eq!(firsts, [0, 1, 1, 0, 1, 0, 1]);
    assert_eq!((won(&play), play.winner()), (vec![(2, 2), (1, 0)], Some(0)));
    assert_eq!(play.next_leg(), Err(MatchError::Finished));
}

#[test]
fn undo_restores_every_earlier_state() {
    let mut random = SmallRng::seed_from_u64(1);
    let game = Game::default().with_in(Rule::Master);
    for count in 1..=4 {
        let format = MatchFormat::first_to(2, 3).ok();
        let mut play = Match::new(&game, players(&[61, 40, 81, 50][..count]), format).unwrap();
        let mut before = Vec::new();
        while play.winner().is_none() && before.len() < 300 {
            let state = format!("{play:?}");
            let _ = play.next_leg();
            let entry = match random.random_range(0..8) {
                0 => Entry::Total(play.side().position().score()).into(),
                1 => Entry::Total(random.random_range(0..30)).into(),
                2 => MatchEntry::AFTER_BUST,
                _ => MatchEntry::from(*game.beds().choose(&mut random).unwrap()),
            };
            let begun = format!("{play:?}");
            match play.enter(entry) {
                Ok(_) => before.push(begun),
                Err(_) => assert_eq!(format!("{play:?}"), begun, "after {state}"),
            }
        }
        assert!(play.legs().len() > 3);
        while let Some(state) = before.pop() {
            assert!(play.undo().is_some());
            assert_eq!(format!("{play:?}"), state);
        }
        assert_eq!(play.undo(), None);
    }
}

#[test]
fn figures_count_as_apps_do() {
    let mut play = begin(&[140, 140], None);
    enter(
        &mut play,
        "T20 S20 S20 0 miss D20 | 0 T20 T20 S12 0 D13 fill fill",
    );
    play.begin_leg(0).unwrap();
    let figures = play.figures(0);
    assert_eq!((figures.legs_won, figures.darts_thrown), (1, 11));
    assert_eq!(figures.average, Some(3.0 * 272.0 / 11.0));
    // Two on 40, one on 20, and the bust on 8 with the two darts that fill it.
    assert_eq!(figures.darts_at_double, Some(6));
    assert_eq!(
        (figures.highest_finish, figures.best_leg),
        (Some(40), Some(5))
    );
    assert_eq!(play.figures(1).checkout_rate(), None);
    assert_eq!(play.place(), "leg 3, Ann's visit 1");
}

#[test]
fn what_cannot_be_played_is_refused() {
    let refusal =
        |game: &Game, starts: &[u32]| Match::new(game, players(starts), None).unwrap_err();
    assert_eq!(refusal(&Game::default(), &[]), MatchError::Players(0));
    assert_eq!(refusal(&Game::default(), &[2; 5]), MatchError::Players(5));
    assert_eq!(refusal(&Game::default(), &[0]), LegError::Start(0).into());
    let fives = Game::new(Board::built_in("fives").unwrap());
    let never = refusal(&fives, &[505, 501]).to_string();
    assert!(
        never.starts_with("a leg from 501 can never be won"),
        "{never}"
    );

    let mut play = begin(&[501], None);
    assert_eq!(play.next_leg(), Err(MatchError::LegInPlay));
    assert_eq!(play.begin_leg(1), Err(MatchError::NoSuchPlayer(1)));
    let total = MatchEntry::from(Entry::Total(60)).aimed_at(Dart::BULLSEYE);
    assert_eq!(play.enter(total), Err(MatchError::NotADart));
    let nowhere = Point {
        x: f64::NAN,
        y: 0.0,
    };
    assert!(
        play.enter(MatchEntry::from(Dart::MISS).landed_at(nowhere))
            .is_err()
    );
    assert_eq!(
        play.enter(MatchEntry::AFTER_BUST),
        Err(MatchError::NoBustToFill)
    );
}
