//! A cached table with some bytes changed, and a checksum that hides it.
#![no_main]

use std::ops::ControlFlow;
use std::sync::LazyLock;

use chalker_darts::{Duel, Game, Position, Side, Skill};

fn skills() -> [Skill; 2] {
    [Skill::round(20.0).unwrap(); 2]
}

static TABLE: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let (starts, go_on) = ([Position::on(4); 2], |_| ControlFlow::Continue(()));
    let duel = Duel::solve(&Game::default(), skills(), starts, go_on);
    duel.unwrap().to_bytes()
});

libfuzzer_sys::fuzz_target!(|changes: Vec<(u16, u8)>| {
    let mut bytes = TABLE[..TABLE.len() - 4].to_vec();
    let length = bytes.len();
    for (place, byte) in changes {
        bytes[usize::from(place) % length] = byte;
    }
    bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
    if let Some(duel) = Duel::from_bytes(&Game::default(), skills(), &bytes) {
        drop(duel.win_chance(Side::Player, Position::on(4), Position::on(3)));
    }
});
