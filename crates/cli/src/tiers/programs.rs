//! `tiers programs`: the built-in programs.

use std::io::Write;

use anyhow::{Context, Result};
use chalker_tiers::{Program, Tier};
use clap::Args;
use serde_json::{Value, json};

use super::program_arg::built_in_names;
use crate::output::{Align, Columns, CsvRows, Format, FormatArg, Out, Outcome, write_json};

#[derive(Args)]
#[command(after_help = "Example:\n  chalker tiers programs maplestory-kr > my-program.toml")]
pub struct Programs {
    /// Print this program's file, to copy and edit
    name: Option<String>,
    #[command(flatten)]
    output: FormatArg,
}

impl Programs {
    pub fn run(self, out: &mut Out) -> Result<Outcome> {
        let names = match &self.name {
            Some(name) => vec![name.to_lowercase()],
            None => Program::built_in_names().map(str::to_owned).collect(),
        };
        let listed = (names.iter().map(|name| Listed::find(name))).collect::<Result<Vec<_>>>()?;
        match (self.output.format, self.name.is_some()) {
            (Format::Text, true) => write!(out, "{}", listed[0].toml)?,
            (Format::Json, true) => write_json(out, &listed[0].json())?,
            (Format::Json, false) => {
                let programs: Vec<_> = listed.iter().map(Listed::json).collect();
                write_json(out, &json!({ "programs": programs }))?;
            }
            (Format::Text, false) => {
                let header = ["Program", "Name", "Period", "Window", "Tiers"];
                let mut table = Columns::new(out, &header.map(|title| (title, Align::Left)));
                listed.iter().try_for_each(|one| table.row(one.cells()))?;
                table.finish()?;
            }
            (Format::Csv, _) => {
                let mut rows =
                    CsvRows::new(out, &["program", "name", "period", "window", "tiers"])?;
                listed.iter().try_for_each(|one| rows.row(one.cells()))?;
                rows.finish()?;
            }
        }
        Ok(Outcome::Answered)
    }
}

struct Listed<'a> {
    key: &'a str,
    toml: &'static str,
    program: Program,
}

impl<'a> Listed<'a> {
    fn find(key: &'a str) -> Result<Self> {
        let toml = Program::built_in_toml(key).with_context(|| {
            format!(
                "there is no built-in program `{key}`; there are {}",
                built_in_names()
            )
        })?;
        let program = Program::from_toml(toml)?;
        Ok(Self { key, toml, program })
    }

    fn cells(&self) -> [String; 5] {
        let program = &self.program;
        let tiers: Vec<_> = program.tiers().iter().map(Tier::name).collect();
        [
            self.key.to_owned(),
            program.name().to_owned(),
            program.calendar().noun().to_owned(),
            program.window().to_string(),
            tiers.join(", "),
        ]
    }

    fn json(&self) -> Value {
        let program = &self.program;
        let tier =
            |tier: &Tier| json!({ "name": tier.name(), "from": program.unit().plain(tier.from()) });
        json!({
            "program": self.key,
            "name": program.name(),
            "period": program.calendar().noun(),
            "window": program.window(),
            "tiers": program.tiers().iter().map(tier).collect::<Vec<_>>(),
            "toml": self.toml,
        })
    }
}
