//! Boards: their beds, where those lie, their file, and the ones that are built in.

mod beds;
mod file;
mod layout;

use std::sync::LazyLock;

pub use beds::Board;
pub use file::BoardError;
pub use layout::{Layout, MissingRadii, Patch, Point};

const BUILT_IN: [(&str, &str); 4] = [
    ("standard", include_str!("../../boards/standard.toml")),
    ("yorkshire", include_str!("../../boards/yorkshire.toml")),
    ("quadro", include_str!("../../boards/quadro.toml")),
    ("fives", include_str!("../../boards/fives.toml")),
];

impl Board {
    /// The match board.
    pub fn standard() -> Self {
        static STANDARD: LazyLock<Option<Board>> = LazyLock::new(|| Board::built_in("standard"));
        STANDARD.clone().expect("the standard board is built in")
    }

    /// The names that [`Board::built_in`] knows.
    pub fn built_in_names() -> impl Iterator<Item = &'static str> {
        BUILT_IN.into_iter().map(|(name, _)| name)
    }

    /// The file of a built-in board, named in any letter case.
    pub fn built_in_file(name: &str) -> Option<&'static str> {
        BUILT_IN
            .into_iter()
            .find(|(known, _)| known.eq_ignore_ascii_case(name))
            .map(|(_, file)| file)
    }

    /// A built-in board, named in any letter case.
    pub fn built_in(name: &str) -> Option<Self> {
        Self::built_in_file(name)
            .map(|file| Self::from_toml(file).expect("built-in boards are valid"))
    }
}
