//! `darts boards`.

use std::io::Write;

use anyhow::{Context, Result};
use chalker_darts::Board;
use clap::Args;
use serde_json::json;

use super::rules::built_in_names;
use crate::output::{Align, Columns, CsvRows, Format, FormatArg, Out, Outcome, write_json};

/// List the built-in boards, or print one's file to copy
#[derive(Args)]
#[command(after_help = "Examples:\n  chalker darts boards\n  \
    chalker darts boards standard > my-board.toml")]
pub struct Boards {
    /// The board to print
    name: Option<String>,
    #[command(flatten)]
    output: FormatArg,
}

impl Boards {
    pub fn run(self, out: &mut Out) -> Result<Outcome> {
        match &self.name {
            Some(name) => print_file(out, self.output.format, name)?,
            None => list(out, self.output.format)?,
        }
        Ok(Outcome::Answered)
    }
}

fn print_file(out: &mut Out, format: Format, name: &str) -> Result<()> {
    let file = Board::built_in_file(name).with_context(|| {
        format!(
            "there is no built-in board {name:?}; try {}",
            built_in_names()
        )
    })?;
    let name = &name.to_ascii_lowercase();
    match format {
        Format::Text => out.write_all(file.as_bytes())?,
        Format::Json => write_json(out, &json!({ "name": name, "file": file }))?,
        Format::Csv => {
            let mut rows = CsvRows::new(out, &["name", "file"])?;
            rows.row([name.as_str(), file])?;
            rows.finish()?;
        }
    }
    Ok(())
}

fn list(out: &mut Out, format: Format) -> Result<()> {
    let boards = Board::built_in_names().filter_map(|name| {
        Some([
            name.to_owned(),
            Board::built_in(name)?.description().to_owned(),
        ])
    });
    match format {
        Format::Text => {
            let mut table = Columns::new(out, &[("Name", Align::Left), ("Board", Align::Left)]);
            boards.into_iter().try_for_each(|board| table.row(board))?;
            table.finish()?;
        }
        Format::Json => {
            let rows = boards.map(|[name, about]| json!({ "name": name, "description": about }));
            write_json(out, &json!({ "boards": rows.collect::<Vec<_>>() }))?;
        }
        Format::Csv => {
            let mut rows = CsvRows::new(out, &["name", "description"])?;
            boards.into_iter().try_for_each(|board| rows.row(board))?;
            rows.finish()?;
        }
    }
    Ok(())
}
