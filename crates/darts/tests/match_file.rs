//! Match files open whole, and give back the match that was saved.

use chalker_darts::{Board, Bull, Dart, Game, Match, MatchPlayer, Point, Rule, Skill};

const STORED: &str = include_str!("fixtures/match-v1.toml");

#[test]
fn a_file_of_format_1_opens_whole() {
    let play = Match::from_toml(STORED).unwrap();
    let players = [
        MatchPlayer::new("Ann", 201).with_skill(Skill::new(14.0, 24.0, 0.4).unwrap()),
        MatchPlayer::bot("Bot", 141, Skill::round(20.5).unwrap(), 7),
    ];
    assert_eq!(
        (play.players(), play.game()),
        (&players[..], &Game::default())
    );
    assert_eq!(play.date(), Some("2025-01-31T20:15:00Z"));
    let visits = play.legs()[0].visits();
    let visits: Vec<_> = visits.map(|(who, visit)| (who, visit.scored())).collect();
    assert_eq!(
        visits,
        [(1, 80), (0, 161), (1, 0), (0, 0), (1, 21), (0, 40)]
    );
    let first = play.legs()[0].played()[0].entry;
    assert_eq!(first.target(), "T20".parse().ok());
    assert_eq!(first.point(), Some(Point { x: 2.5, y: 111.0 }));
    assert!(play.legs()[0].played()[1].entry.is_bounce_out());
    assert_eq!(
        (play.legs().len(), play.won()[0].legs, play.winner()),
        (2, 1, None)
    );
    assert_eq!(play.to_toml(), STORED.replace("\r\n", "\n"));
}

#[test]
fn any_board_rules_and_names_come_back() {
    for name in Board::built_in_names() {
        let file = Board::built_in_file(name).unwrap();
        let own = file
            .replace("name = \"", "name = \"'''\\\"Our ")
            .replace("162", "160.1");
        for board in [file, &own].map(|text| Board::from_toml(text).unwrap()) {
            let game = Game::new(board)
                .with_in(Rule::Double)
                .with_out(Rule::Master);
            let player = MatchPlayer::new("\"Zoë\"\n\\ '''\u{1b}", 505);
            let mut play = Match::new(&game.with_bull(Bull::Fat), vec![player], None).unwrap();
            play.enter(Dart::OUTER_BULL).unwrap();
            let again = Match::from_toml(&play.to_toml()).unwrap();
            assert_eq!(format!("{again:?}"), format!("{play:?}"));
        }
    }
}

#[test]
fn mistakes_name_their_line_and_cause() {
    for (from, to, expected) in [
        (
            "version = 1",
            "version = 2",
            "line 1: the file has format version 2",
        ),
        (
            "\"standard\"",
            "\"round\"",
            "line 3: no board called \"round\"",
        ),
        (
            "\"split\"",
            "\"big\"",
            "line 6: \"big\" is not one of split, fat",
        ),
        ("sigma = [20.5]", "", "line 15: a bot needs a `sigma`"),
        (
            "first = 2",
            "first = 3",
            "line 22: the match has no player 3",
        ),
        (
            " 161",
            " 179",
            "line 23: leg 1, Ann's visit 1 (179): no three darts score 179",
        ),
        (
            ":2.5,111",
            ":2.5",
            "line 23: leg 1, Bot's visit 1 (S20@T20:2.5): a position is two",
        ),
        (
            "40/2",
            "40/2 T20",
            "line 23: leg 1, Ann's visit 4 (T20): the leg is already finished",
        ),
    ] {
        let error = Match::from_toml(&STORED.replace(from, to))
            .unwrap_err()
            .to_string();
        assert!(error.starts_with(expected), "{error}");
    }
}
