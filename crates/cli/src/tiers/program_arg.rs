//! `--program`, which every command about a program's rules takes.

use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use chalker_answers::tiers::programs::built_in_names;
use chalker_tiers::Program;
use clap::Args;

use crate::files;

#[derive(Args)]
pub struct ProgramArg {
    /// The rules: a built-in program (see `chalker tiers programs`) or a TOML file
    #[arg(long, value_name = "NAME|FILE")]
    program: PathBuf,
}

impl ProgramArg {
    pub fn load(&self) -> Result<Program> {
        Ok(self.load_with_text()?.0)
    }

    pub fn load_with_text(&self) -> Result<(Program, String)> {
        load("--program", &self.program)
    }
}

/// The program that a flag names, and the text of its file.
pub fn load(flag: &str, path: &Path) -> Result<(Program, String)> {
    let read = |text: &str| Program::from_toml(text).map(|program| (program, text.to_owned()));
    if let Some(text) = path.to_str().and_then(Program::built_in_toml) {
        return Ok(read(text)?);
    }
    if path != "-" && !path.exists() {
        bail!(
            "{flag} {} is neither a file nor a built-in program ({})",
            path.display(),
            built_in_names()
        );
    }
    files::open(path)?.parse(read)
}
