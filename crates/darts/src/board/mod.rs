//! Which beds a board has, and where they are.

mod file;
mod layout;

use std::sync::LazyLock;

pub use file::BoardError;
pub use layout::{Layout, MissingRadii, Patch, Point};

use crate::dart::{Dart, Ring};

const BUILT_IN: [(&str, &str); 4] = [
    ("standard", include_str!("../../boards/standard.toml")),
    ("yorkshire", include_str!("../../boards/yorkshire.toml")),
    ("quadro", include_str!("../../boards/quadro.toml")),
    ("fives", include_str!("../../boards/fives.toml")),
];

/// A dartboard, read from a board file.
#[derive(Clone, Debug, PartialEq)]
pub struct Board {
    name: String,
    description: String,
    numbers: Vec<u8>,
    /// Singles first.
    rings: Vec<Ring>,
    outer_bull: bool,
    radii: Option<Radii>,
}

#[derive(Clone, Debug, PartialEq)]
struct Radii {
    bullseye: f64,
    outer_bull: Option<f64>,
    /// From the centre outwards, singles included.
    bands: Vec<Band>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Band {
    ring: Ring,
    inner: f64,
    outer: f64,
}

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

    /// Reads the text of a board file.
    pub fn from_toml(text: &str) -> Result<Self, BoardError> {
        file::read(text)
    }

    /// The name that the file gives.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// The description that the file gives, which may be empty.
    pub fn description(&self) -> &str {
        &self.description
    }

    /// The numbers, clockwise from the top.
    pub fn numbers(&self) -> impl Iterator<Item = u32> {
        self.numbers.iter().map(|&number| number.into())
    }

    /// Every bed once, in no particular order.
    pub(crate) fn beds(&self) -> Vec<Dart> {
        let mut beds = vec![Dart::BULLSEYE];
        beds.extend(self.outer_bull.then_some(Dart::OUTER_BULL));
        for &ring in &self.rings {
            beds.extend(self.numbers.iter().map(|&number| Dart::bed(ring, number)));
        }
        beds.sort();
        beds.dedup();
        beds
    }
}
