//! The flags that choose the board and the rules.

use std::path::Path;

use anyhow::{Context, Result, bail};
use chalker_darts::{Board, Bull, Game, Rule};
use clap::{Args, ValueEnum};

use crate::files;

#[derive(Clone, Copy, ValueEnum)]
pub enum RuleName {
    Double,
    Master,
    #[value(alias = "single")]
    Straight,
}

impl From<RuleName> for Rule {
    fn from(name: RuleName) -> Self {
        match name {
            RuleName::Double => Self::Double,
            RuleName::Master => Self::Master,
            RuleName::Straight => Self::Straight,
        }
    }
}

#[derive(Clone, Copy, ValueEnum)]
pub enum BullName {
    Split,
    Fat,
}

impl From<BullName> for Bull {
    fn from(name: BullName) -> Self {
        match name {
            BullName::Split => Self::Split,
            BullName::Fat => Self::Fat,
        }
    }
}

#[derive(Args)]
#[command(next_help_heading = "Rules")]
pub struct RulesArgs {
    /// What the last dart must be; master is a double or a treble
    #[arg(
        long,
        value_name = "RULE",
        default_value = "double",
        ignore_case = true
    )]
    out: RuleName,
    /// What the first dart that scores must be
    #[arg(
        long = "in",
        value_name = "RULE",
        default_value = "straight",
        ignore_case = true
    )]
    opening: RuleName,
    /// Whether the bull scores 25 and 50, or is all 50
    #[arg(long, default_value = "split", ignore_case = true)]
    bull: BullName,
    /// standard, yorkshire, quadro, fives, or a board file
    #[arg(long, value_name = "NAME|FILE", default_value = "standard")]
    board: String,
}

impl RulesArgs {
    pub fn game(&self) -> Result<Game> {
        Ok(Game::new(load_board(&self.board)?)
            .with_in(self.opening.into())
            .with_out(self.out.into())
            .with_bull(self.bull.into()))
    }

    /// The game, if its board has the radii that aiming and fitting need.
    pub fn measured_game(&self) -> Result<Game> {
        let game = self.game()?;
        match game.layout() {
            Ok(_) => Ok(game),
            Err(error) if Board::built_in_file(&self.board).is_none() => Err(error.into()),
            Err(error) => bail!("{error}; `chalker darts boards {}` prints it", self.board),
        }
    }
}

fn load_board(name: &str) -> Result<Board> {
    if let Some(board) = Board::built_in(name) {
        return Ok(board);
    }
    let path = Path::new(name);
    if name != "-" && !path.exists() {
        bail!(
            "--board {name:?} is neither a file nor a built-in board ({})",
            built_in_names()
        );
    }
    Board::from_toml(&files::read_text(path, 1)?).with_context(|| files::name(path))
}

pub fn built_in_names() -> String {
    Board::built_in_names().collect::<Vec<_>>().join(", ")
}
