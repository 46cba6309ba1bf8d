//! `--program`, which every command about a program's rules takes.

use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use chalker_tiers::Program;
use clap::Args;
use jiff::Timestamp;
use jiff::civil::Date;
use jiff::tz::TimeZone;

use crate::files;

#[derive(Args)]
pub struct ProgramArg {
    /// The rules: a built-in program (see `chalker tiers programs`) or a TOML file
    #[arg(long, value_name = "NAME|FILE")]
    program: PathBuf,
}

impl ProgramArg {
    pub fn load(&self) -> Result<Program> {
        let path = &self.program;
        if let Some(program) = path.to_str().and_then(Program::built_in) {
            return Ok(program);
        }
        if path != "-" && !path.exists() {
            bail!(
                "--program {} is neither a file nor a built-in program ({})",
                path.display(),
                built_in_names()
            );
        }
        Program::from_toml(&files::read_text(path, 1)?).with_context(|| files::name(path))
    }
}

pub fn built_in_names() -> String {
    Program::built_in_names().collect::<Vec<_>>().join(", ")
}

/// The date in the program's time zone, or else in this computer's.
pub fn today(program: &Program) -> Date {
    let zone = program.time_zone().cloned();
    Timestamp::now()
        .to_zoned_datetime(zone.unwrap_or_else(TimeZone::system))
        .date()
}
