//! The built-in boards.

use std::io;

use anyhow::{Context, Result, bail};
use chalker_darts::{Board, Game};
use serde::Serialize;

use crate::Answer;
use crate::format::{Align, Out, write_columns, write_csv};

pub fn built_in() -> impl Iterator<Item = (&'static str, Board)> {
    Board::built_in_names().filter_map(|name| Some((name, Board::built_in(name)?)))
}

pub fn built_in_names() -> String {
    Board::built_in_names().collect::<Vec<_>>().join(", ")
}

/// Refuses a board without the radii that aiming and fitting need.
pub fn require_radii(game: &Game) -> Result<()> {
    let Err(error) = game.layout() else {
        return Ok(());
    };
    match built_in().find(|(_, board)| board == game.board()) {
        Some((name, _)) => bail!("{error}; `chalker darts boards {name}` prints it"),
        None => Err(error.into()),
    }
}

#[derive(Serialize)]
pub struct BoardFile {
    name: String,
    file: &'static str,
}

impl BoardFile {
    pub fn find(name: &str) -> Result<Self> {
        let unknown = || {
            format!(
                "there is no built-in board {name:?}; try {}",
                built_in_names()
            )
        };
        let file = Board::built_in_file(name).with_context(unknown)?;
        let name = name.to_ascii_lowercase();
        Ok(Self { name, file })
    }
}

impl Answer for BoardFile {
    fn json(&self) -> impl Serialize {
        self
    }

    fn text(&self, out: &mut Out) -> io::Result<()> {
        out.write_all(self.file.as_bytes())
    }

    fn csv(&self, out: &mut Out) -> io::Result<()> {
        write_csv(out, &["name", "file"], [[&self.name, self.file]])
    }
}

#[derive(Serialize)]
pub struct BoardList {
    boards: Vec<Listed>,
}

#[derive(Serialize)]
struct Listed {
    name: &'static str,
    description: String,
}

impl BoardList {
    pub fn built_in() -> Self {
        let listed = |(name, board): (_, Board)| Listed {
            name,
            description: board.description().to_owned(),
        };
        let boards = built_in().map(listed).collect();
        Self { boards }
    }

    fn rows(&self) -> impl Iterator<Item = [&str; 2]> {
        (self.boards.iter()).map(|board| [board.name, &board.description])
    }
}

impl Answer for BoardList {
    fn json(&self) -> impl Serialize {
        self
    }

    fn text(&self, out: &mut Out) -> io::Result<()> {
        write_columns(
            out,
            &[("Name", Align::Left), ("Board", Align::Left)],
            self.rows(),
        )
    }

    fn csv(&self, out: &mut Out) -> io::Result<()> {
        write_csv(out, &["name", "description"], self.rows())
    }
}
