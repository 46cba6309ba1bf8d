//! The built-in programs.

use std::io;

use anyhow::{Context, Result};
use chalker_tiers::{Program, Tier};
use serde::Serialize;

use crate::Answer;
use crate::format::{Align, Out, write_columns, write_csv};

const CSV_HEADER: [&str; 5] = ["program", "name", "period", "window", "tiers"];

pub fn built_in_names() -> String {
    Program::built_in_names().collect::<Vec<_>>().join(", ")
}

#[derive(Serialize)]
pub struct Listed {
    program: String,
    name: String,
    period: &'static str,
    window: usize,
    tiers: Vec<Threshold>,
    toml: &'static str,
}

#[derive(Serialize)]
struct Threshold {
    name: String,
    from: String,
}

impl Listed {
    pub fn find(key: &str) -> Result<Self> {
        let key = key.to_lowercase();
        let unknown = || {
            format!(
                "there is no built-in program `{key}`; there are {}",
                built_in_names()
            )
        };
        let toml = Program::built_in_toml(&key).with_context(unknown)?;
        let program = Program::from_toml(toml)?;
        let threshold = |tier: &Tier| Threshold {
            name: tier.name().to_owned(),
            from: program.unit().plain(tier.from()),
        };
        Ok(Self {
            program: key,
            name: program.name().to_owned(),
            period: program.calendar().noun(),
            window: program.window(),
            tiers: program.tiers().iter().map(threshold).collect(),
            toml,
        })
    }

    fn cells(&self) -> [String; 5] {
        let tiers: Vec<_> = self.tiers.iter().map(|tier| &*tier.name).collect();
        let (window, tiers) = (self.window.to_string(), tiers.join(", "));
        [&self.program, &self.name, self.period, &window, &tiers].map(str::to_owned)
    }
}

impl Answer for Listed {
    fn json(&self) -> impl Serialize {
        self
    }

    fn text(&self, out: &mut Out) -> io::Result<()> {
        out.write_all(self.toml.as_bytes())
    }

    fn csv(&self, out: &mut Out) -> io::Result<()> {
        write_csv(out, &CSV_HEADER, [self.cells()])
    }
}

#[derive(Serialize)]
pub struct ProgramList {
    programs: Vec<Listed>,
}

impl ProgramList {
    pub fn built_in() -> Result<Self> {
        let programs = Program::built_in_names()
            .map(Listed::find)
            .collect::<Result<_>>()?;
        Ok(Self { programs })
    }
}

impl Answer for ProgramList {
    fn json(&self) -> impl Serialize {
        self
    }

    fn text(&self, out: &mut Out) -> io::Result<()> {
        let header =
            ["Program", "Name", "Period", "Window", "Tiers"].map(|title| (title, Align::Left));
        write_columns(out, &header, self.programs.iter().map(Listed::cells))
    }

    fn csv(&self, out: &mut Out) -> io::Result<()> {
        write_csv(out, &CSV_HEADER, self.programs.iter().map(Listed::cells))
    }
}
