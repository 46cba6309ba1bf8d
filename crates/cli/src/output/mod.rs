//! The command contract's output: formats, exit codes and messages.

mod columns;
mod csv_rows;
mod json;
mod terminal;

use std::io::{self, BufWriter, Stdout, Write};

use anyhow::Result;
use clap::{Args, ValueEnum};

pub use columns::{Align, Columns};
pub use csv_rows::{CsvRows, spreadsheet_text};
pub use json::{Streamed, write_json};
pub use terminal::{note, report, terminal_text, warn};

/// Where answers go.
pub type Out = BufWriter<Stdout>;

/// How a well-formed question ended. Bad input is an error instead.
pub enum Outcome {
    Answered,
    NoSolution,
}

#[derive(Clone, Copy, PartialEq, Eq, ValueEnum)]
pub enum Format {
    Text,
    Json,
    Csv,
}

#[derive(Args, Clone, Copy)]
pub struct FormatArg {
    /// How to write the answer
    #[arg(
        long,
        value_enum,
        default_value = "text",
        ignore_case = true,
        help_heading = "Output"
    )]
    pub format: Format,
}

/// Answers that the question has no solution, and why.
pub fn no_solution(out: &mut Out, format: Format, reason: &str) -> Result<Outcome> {
    match format {
        Format::Text => writeln!(out, "{}", terminal_text(reason))?,
        Format::Json => write_json(out, &serde_json::json!({ "reason": reason }))?,
        Format::Csv => {
            let mut rows = CsvRows::new(out, &["reason"])?;
            rows.row([spreadsheet_text(reason).as_ref()])?;
            rows.finish()?;
        }
    }
    Ok(Outcome::NoSolution)
}

/// Whether the reader of our output has gone, as `head` does.
pub fn is_closed_pipe(error: &anyhow::Error) -> bool {
    error
        .chain()
        .filter_map(|cause| cause.downcast_ref::<io::Error>())
        .any(|cause| cause.kind() == io::ErrorKind::BrokenPipe)
}
