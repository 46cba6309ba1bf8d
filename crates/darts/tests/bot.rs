//! The bot plays to its average and its scatter, and fair starts give even legs.

use chalker_darts::{
    Board, Bot, Game, Match, MatchPlayer, Position, Race, Rule, Side, Skill, fair_starts,
};

fn legs(game: &Game, players: &[(&Bot, u32)], count: usize) -> Match {
    let player = |&(_, start): &(&Bot, u32)| MatchPlayer::new("Bot", start);
    let mut play = Match::new(game, players.iter().map(player).collect(), None).unwrap();
    while play.legs().len() < count || play.leg().winner().is_none() {
        let _ = play.next_leg();
        play.enter(players[play.thrower()].0.throw(&play)).unwrap();
    }
    play
}

#[test]
fn bots_show_their_match_average() {
    let game = Game::default();
    for average in [30.0, 38.0, 45.0, 60.0, 80.0, 100.0] {
        let bot = Bot::new(&game, Skill::from_match_average(average).unwrap()).unwrap();
        let play = legs(&game, &[(&bot, 501); 2], 2000);
        let shown = [0, 1].map(|player| play.figures(player).average.unwrap());
        println!("{average}: {shown:.2?}");
        assert!(
            shown.iter().all(|shown| (shown - average).abs() < 1.0),
            "{shown:?}"
        );
    }
}

#[test]
fn a_bot_of_a_real_player_is_fitted_as_that_player() {
    let (game, skill) = (Game::default(), Skill::new(14.0, 24.0, 0.4).unwrap());
    let bot = Bot::with_scatter(&game, skill).unwrap();
    let found = legs(&game, &[(&bot, 501)], 500).fit(0).unwrap().skill();
    assert!(
        (found.sigma_x() - 14.0).abs() < 0.3 && (found.sigma_y() - 24.0).abs() < 0.5,
        "{found}"
    );
    assert!((found.rho() - 0.4).abs() < 0.03, "{found}");
}

#[test]
fn it_chooses_as_players_do_and_finishes_under_any_rules() {
    let skill = Skill::round(20.0).unwrap();
    let bot = Bot::new(&Game::default(), skill).unwrap();
    let target = |score, darts| bot.target(Position::on(score), darts).to_string();
    let chosen = [501, 170, 100, 61, 57, 50, 41, 38, 3].map(|score| target(score, 3));
    assert_eq!(
        chosen,
        ["T20", "T20", "T20", "T15", "S17", "S18", "S9", "D19", "S1"]
    );
    assert_eq!(target(50, 1), "D25");
    let standard = Board::built_in_file("standard").unwrap();
    for board in [
        standard,
        &standard.replace(r#"["double", "treble"]"#, r#"["double"]"#),
    ] {
        for rule in [Rule::Straight, Rule::Double, Rule::Master] {
            let game = Game::new(Board::from_toml(board).unwrap())
                .with_in(rule)
                .with_out(rule);
            let play = legs(&game, &[(&Bot::new(&game, skill).unwrap(), 301)], 50);
            assert!(play.figures(0).average.unwrap() > 15.0, "{game}");
        }
    }
}

#[test]
fn a_dart_follows_from_the_seed() {
    let (game, skill) = (Game::default(), Skill::round(20.0).unwrap());
    let bot = Bot::new(&game, skill).unwrap();
    let first = |seed| {
        let players = vec![MatchPlayer::bot("Bot", 501, skill, seed)];
        bot.throw(&Match::new(&game, players, None).unwrap())
    };
    assert!(first(1) == first(1) && first(1) != first(2));
}

#[test]
fn a_fair_start_is_more_even_than_its_neighbours() {
    let skills = [20.0, 15.0, 15.0].map(|sigma| Skill::round(sigma).unwrap());
    for game in [Game::default(), Game::default().with_in(Rule::Double)] {
        let starts = fair_starts(&game, &skills, 301).unwrap();
        assert_eq!(starts[1..], [301, 301]);
        let gap = |start| {
            let [own, other] = [start, 301].map(|score| game.start(score));
            let race = Race::solve(&game, [skills[0], skills[1]], [own, other]).unwrap();
            let first = race.win_chance(Side::Player, own, other).unwrap();
            (first - race.win_chance(Side::Opponent, other, own).unwrap()).abs()
        };
        let [below, fair, above] = [starts[0] - 1, starts[0], starts[0] + 1].map(gap);
        assert!(
            fair <= below && fair <= above && fair < 0.01,
            "{game}: {starts:?}"
        );
    }
}
