//! The command contract's output: answers on standard output, and messages on standard error.

use std::fmt::Display;
use std::io::{self, BufWriter, Stdout, Write};
use std::process::ExitCode;

use anyhow::Result;
use chalker_answers::format::terminal_text;
use chalker_answers::{Answer, Notes};
use clap::{Args, ValueEnum};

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

pub struct Terminal {
    pub out: BufWriter<Stdout>,
    /// Said before the answer, or before the error.
    pub notes: Notes,
    has_solution: bool,
}

impl Terminal {
    /// Runs a command, and gives the contract's exit code.
    pub fn run(command: impl FnOnce(&mut Self) -> Result<()>) -> ExitCode {
        let mut terminal = Self {
            out: BufWriter::with_capacity(1 << 16, io::stdout()),
            notes: Notes::default(),
            has_solution: true,
        };
        let result = command(&mut terminal);
        terminal.say_notes();
        match result.and_then(|()| Ok(terminal.out.flush()?)) {
            Ok(()) => ExitCode::from(u8::from(!terminal.has_solution)),
            Err(error) if is_closed_pipe(&error) => ExitCode::SUCCESS,
            Err(error) => {
                report(&error);
                ExitCode::from(2)
            }
        }
    }

    pub fn write(&mut self, format: Format, answer: &impl Answer) -> Result<()> {
        self.say_notes();
        match format {
            Format::Text => answer.text(&mut self.out)?,
            Format::Csv => answer.csv(&mut self.out)?,
            Format::Json => {
                serde_json::to_writer(&mut self.out, &answer.json()).map_err(io::Error::from)?;
                writeln!(self.out)?;
            }
        }
        self.has_solution = answer.has_solution();
        Ok(())
    }

    pub fn say_notes(&mut self) {
        for note in self.notes.0.drain(..) {
            say(if note.is_warning { "warning" } else { "note" }, note.text);
        }
    }
}

pub fn report(error: &anyhow::Error) {
    say("error", format_args!("{error:#}"));
}

pub fn say(kind: &str, message: impl Display) {
    let message = message.to_string();
    let lines: Vec<_> = message.lines().map(terminal_text).collect();
    // With standard error closed there is nowhere left to complain.
    let _ = writeln!(io::stderr(), "{kind}: {}", lines.join("\n"));
}

/// Whether the reader of our output has gone, as `head` does.
fn is_closed_pipe(error: &anyhow::Error) -> bool {
    let mut causes = error
        .chain()
        .filter_map(|cause| cause.downcast_ref::<io::Error>());
    causes.any(|cause| cause.kind() == io::ErrorKind::BrokenPipe)
}
