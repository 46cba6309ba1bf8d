//! The flags that choose the board and the rules.

use std::path::Path;

use anyhow::{Result, bail};
use chalker_answers::choice::{BULLS, RULES};
use chalker_answers::darts::boards::built_in_names;
use chalker_darts::{Board, Bull, Game, Rule};
use clap::Args;

use crate::files;
use crate::one_of::one_of;

#[derive(Args)]
#[command(next_help_heading = "Rules")]
pub struct RulesArgs {
    /// What the last dart must be; master is a double or a treble
    #[arg(long, value_name = "RULE", default_value = "double", value_parser = one_of(RULES), ignore_case = true)]
    out: Rule,
    /// What the first dart that scores must be
    #[arg(long = "in", value_name = "RULE", default_value = "straight", value_parser = one_of(RULES), ignore_case = true)]
    opening: Rule,
    /// Whether the bull scores 25 and 50, or is all 50
    #[arg(long, default_value = "split", value_parser = one_of(BULLS), ignore_case = true)]
    bull: Bull,
    /// standard, yorkshire, quadro, fives, or a board file
    #[arg(long, value_name = "NAME|FILE", default_value = "standard")]
    board: String,
}

impl RulesArgs {
    pub fn game(&self) -> Result<Game> {
        Ok(Game::new(load_board(&self.board)?)
            .with_in(self.opening)
            .with_out(self.out)
            .with_bull(self.bull))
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
    files::open(path)?.parse(Board::from_toml)
}
