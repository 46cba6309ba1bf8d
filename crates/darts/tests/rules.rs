//! Darts as people write them, what they do to a score, and board files.

use chalker_darts::{Board, Bull, Dart, Effect, Game, Point, Position, Ring, Rule};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn dart(text: &str) -> Dart {
    text.parse().unwrap()
}

fn on_board(name: &str) -> Game {
    Game::new(Board::built_in(name).unwrap())
}

fn standard_file() -> &'static str {
    Board::built_in_file("standard").unwrap()
}

#[test]
fn every_spelling_reads_in_any_letter_case() {
    for (name, points, spellings) in [
        ("S20", 20, "20,S20,Single 20, 20 ,S-20"),
        ("S1", 1, "1,01,S1,S01"),
        ("D20", 40, "D20,Double 20"),
        ("T20", 60, "T20,Treble 20,Triple20"),
        ("Q20", 80, "Q20,Quadruple 20"),
        ("S25", 25, "25,SB,S25,S-Bull,SBull,Single Bull,Outer Bull"),
        ("D25", 50, "50,DB,D25,Bull,D-Bull,Bullseye,Inner_Bull"),
        ("MISS", 0, "0,Miss,M,M18"),
    ] {
        for text in spellings.split(',') {
            for text in [text.to_owned(), text.to_lowercase(), text.to_uppercase()] {
                let read = dart(&text);
                assert_eq!((read.to_string().as_str(), read.points()), (name, points));
            }
        }
    }
}

#[test]
fn what_is_no_dart_is_refused_with_the_reason() {
    let texts = "T25|Q-Bull|D21|S0|D50|M21|57|40|23|-5|1.5|X20|20T||T99999999999|Ｔ20";
    let reason = |text: &str| text.parse::<Dart>().unwrap_err().to_string();
    let reasons = texts
        .split('|')
        .map(|text| format!("{text}: {}\n", reason(text)));
    insta::assert_snapshot!(reasons.collect::<String>());
}

#[test]
fn every_bed_reads_back_as_it_is_written() {
    for &bed in on_board("quadro").beds() {
        assert_eq!(dart(&bed.to_string()), bed);
        assert_eq!(
            Dart::new(bed.ring().unwrap(), bed.number().unwrap()),
            Ok(bed)
        );
    }
    assert!(Dart::new(Ring::Single, 256 + 20).is_err());
}

#[test]
fn a_dart_continues_busts_or_finishes() {
    use Effect::{Bust, Finish};
    let leaves = |score| Effect::Continue(Position::on(score));
    // Under straight, double and master out.
    for (score, thrown, effects) in [
        (40, "D20", [Finish; 3]),
        (50, "D25", [Finish; 3]),
        (25, "S25", [Finish, Bust, Bust]),
        (20, "S20", [Finish, Bust, Bust]),
        (57, "T19", [Finish, Bust, Finish]),
        (80, "Q20", [Finish, Bust, Bust]),
        (4, "S3", [leaves(1), Bust, Bust]),
        (41, "D20", [leaves(1), Bust, Bust]),
        (5, "S3", [leaves(2); 3]),
        (39, "D20", [Bust; 3]),
        (2, "MISS", [leaves(2); 3]),
        (501, "T20", [leaves(441); 3]),
    ] {
        let throw = |out| {
            on_board("quadro")
                .with_out(out)
                .throw(Position::on(score), dart(thrown))
        };
        let found = [Rule::Straight, Rule::Double, Rule::Master].map(throw);
        assert_eq!(found, effects, "{thrown} on {score}");
    }
    assert_eq!(on_board("fives").throw(Position::on(10), dart("5")), Bust);
}

#[test]
fn only_an_opener_scores_for_a_player_who_is_not_in() {
    for (rule, openers) in [
        (Rule::Straight, "S20 S25 D20 D25 T20 Q20"),
        (Rule::Double, "D20 D25"),
        (Rule::Master, "D20 D25 T20"),
    ] {
        let game = on_board("quadro").with_in(rule);
        for text in ["S20", "S25", "D20", "D25", "T20", "Q20", "MISS"] {
            let expected = if openers.contains(text) {
                Position::on(301 - dart(text).points())
            } else {
                game.start(301)
            };
            let effect = game.throw(game.start(301), dart(text));
            assert_eq!(effect, Effect::Continue(expected), "{text}, {game}");
        }
    }
    let game = Game::default().with_in(Rule::Double);
    let on_two = game.start(2);
    assert_eq!(game.throw(on_two, dart("T20")), Effect::Continue(on_two));
    assert_eq!(game.throw(on_two, dart("D1")), Effect::Finish);
}

#[test]
fn a_fat_bull_is_all_bullseye() {
    let game = Game::default().with_bull(Bull::Fat);
    assert!(!game.beds().contains(&Dart::OUTER_BULL));
    assert_eq!(game.check(Dart::OUTER_BULL), Ok(Dart::BULLSEYE));
    assert_eq!(
        game.throw(Position::on(50), Dart::OUTER_BULL),
        Effect::Finish
    );
    let in_outer_bull = Point { x: 10.0, y: 0.0 };
    assert_eq!(game.layout().unwrap().bed_at(in_outer_bull), Dart::BULLSEYE);
}

#[test]
fn the_built_in_boards_have_their_beds_and_only_the_standard_one_has_radii() {
    let boards = [
        ("standard", 62, "S25 T20", "Q20"),
        ("yorkshire", 41, "D20 D25", "T20 S25"),
        ("quadro", 82, "Q1 Q20 S25", ""),
        ("fives", 14, "S5 D10 T15 S20 S25 D25", "S1 D16"),
    ];
    assert!(Board::built_in_names().eq(boards.map(|board| board.0)));
    for (name, beds, has, lacks) in boards {
        let game = on_board(&name.to_uppercase());
        let is_there = |text| game.check(dart(text)).is_ok();
        assert_eq!(game.beds().len(), beds);
        assert!(has.split_whitespace().all(is_there), "{name}");
        assert!(!lacks.split_whitespace().any(is_there), "{name}");
        assert_eq!(game.layout().is_ok(), name == "standard");
    }
}

#[test]
fn places_on_the_standard_board_score_as_they_should() {
    let layout = Game::default().layout().unwrap();
    for (x, y, bed) in [
        (0.0, 6.3, "D25"),
        (0.0, 6.4, "S25"),
        (0.0, 16.0, "S20"),
        (0.0, 103.0, "T20"),
        (166.0, 0.0, "D6"),
        (0.0, -130.0, "S3"),
        (-100.0, 0.0, "T11"),
        (25.0, 130.0, "S1"),
        (-25.0, 130.0, "S5"),
        (0.0, 170.1, "MISS"),
    ] {
        assert_eq!(layout.bed_at(Point { x, y }), dart(bed));
    }
    for (bed, y) in [("S20", 134.5), ("T20", 103.0), ("D20", 166.0), ("S25", 0.0)] {
        assert_eq!(layout.middle(dart(bed)), Some(Point { x: 0.0, y }));
    }
}

#[test]
fn a_board_file_reads_the_same_however_it_is_typed() {
    for (clean, typed) in [
        ("\n", "\r\n"),
        ("version = 1\n", "\u{feff}"),
        (r#"["double", "treble"]"#, "['Triples', 'DOUBLE', 'single']"),
        ("[99, 107]", "[99.0, 107.0,]"),
    ] {
        assert!(standard_file().contains(clean));
        let file = standard_file().replace(clean, typed);
        assert_eq!(Board::from_toml(&file), Ok(Board::standard()), "{typed}");
    }
}

#[test]
fn dropping_a_ring_or_the_outer_bull_is_one_edit_each() {
    let file = standard_file().replace(r#"["double", "treble"]"#, r#"["double"]"#);
    let game = Game::new(Board::from_toml(&file.replace("= true", "= false")).unwrap());
    assert_eq!(game.beds(), on_board("yorkshire").beds());
    for y in [10.0, 103.0] {
        let bed = game.layout().unwrap().bed_at(Point { x: 0.0, y });
        assert_eq!(bed, dart("S20"));
    }
}

#[test]
fn mistakes_in_a_board_file_name_their_line_and_cause() {
    let mut messages = String::new();
    for (right, wrong) in [
        ("version = 1", "version = 2\nshape = 'square'"),
        (r#"name = "Standard""#, ""),
        (r#""Standard""#, r#"" ""#),
        (r#""Standard""#, "Standard"),
        ("numbers =", "sectors ="),
        ("12, 5]", "12, 25]"),
        ("12, 5]", "12, -5]"),
        ("numbers = [", "numbers = [] # ["),
        (r#""treble"]"#, r#""quintuple"]"#),
        (r#"["double", "treble"]"#, "[]"),
        ("= true", r#"= "yes""#),
        ("outer_bull = 15.9", ""),
        ("treble = [99, 107]", ""),
        ("[99, 107]", "[99, 107,5]"),
        ("[99, 107]", "[107, 99]"),
        ("[99, 107]", "[99, 165]"),
        ("[162, 170]", "[324, 340]"),
        ("6.35", "0.25"),
        ("6.35", "nan"),
    ] {
        let error = Board::from_toml(&standard_file().replace(right, wrong)).unwrap_err();
        messages += &format!("{right} -> {wrong:?}\n    {error}\n");
    }
    messages += &on_board("quadro").layout().unwrap_err().to_string();
    insta::assert_snapshot!(messages);
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(25),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn text_is_a_dart_exactly_when_the_bed_exists(letter in "[sdtqSDTQxé]", number in 0..60u32) {
        let ring = "sdtq".find(&letter.to_lowercase()).map(|place| place as u32 + 1);
        let exists = |&ring: &u32| (1..=20).contains(&number) || (number == 25 && ring <= 2);
        let read = format!("{letter}{number}").parse().map(Dart::points);
        prop_assert_eq!(read.ok(), ring.filter(exists).map(|ring| ring * number));
    }
}
