//! Any text as the darts or the visits of a leg, and as a match file.
#![no_main]

use chalker_answers::darts::score::Notation;
use chalker_darts::{Game, Leg, Match};

libfuzzer_sys::fuzz_target!(|text: &str| {
    for notation in [Notation::Darts, Notation::Visits] {
        let mut leg = Leg::new(&Game::default(), 301).unwrap();
        drop(notation.enter_file(&mut leg, text));
    }
    if let Ok(played) = Match::from_toml(text) {
        let written = played.to_toml();
        assert_eq!(Match::from_toml(&written).unwrap().to_toml(), written);
    }
});
