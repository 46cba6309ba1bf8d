//! `chalker completions`.

use std::io::Write;

use anyhow::Result;
use clap::{Args, Command};
use clap_complete::Shell;

use crate::terminal::Terminal;

/// Print a script that completes commands and flags in your shell
#[derive(Args)]
#[command(after_help = "Examples:\n  \
    chalker completions bash > ~/.local/share/bash-completion/completions/chalker\n  \
    chalker completions fish > ~/.config/fish/completions/chalker.fish")]
pub struct Completions {
    /// Your shell
    #[arg(ignore_case = true)]
    shell: Shell,
}

impl Completions {
    pub fn run(self, terminal: &mut Terminal, mut program: Command) -> Result<()> {
        // Into memory first, since the generator panics on a closed pipe.
        let (name, mut script) = (program.get_name().to_owned(), Vec::new());
        clap_complete::generate(self.shell, &mut program, name, &mut script);
        Ok(terminal.out.write_all(&script)?)
    }
}
