//! `tiers exports`: the built-in descriptions of exports.

use anyhow::Result;
use chalker_answers::tiers::exports::ExportList;
use clap::Args;

use crate::terminal::{FormatArg, Terminal};

#[derive(Args)]
#[command(after_help = "Example:\n  chalker tiers exports shopify > my-export.toml")]
pub struct Exports {
    /// Print this export's description, to copy, edit and give to --export
    name: Option<String>,
    #[command(flatten)]
    output: FormatArg,
}

impl Exports {
    pub fn run(self, terminal: &mut Terminal) -> Result<()> {
        terminal.write(self.output.format, &ExportList::find(self.name.as_deref())?)
    }
}
