//! `--program`, which every command about a program's rules takes.

use std::path::PathBuf;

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
        files::open(path)?.parse(Program::from_toml)
    }
}
