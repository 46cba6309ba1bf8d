//! The greatest spend behind a history in the format of Baekjoon 20413.

use std::io;

use anyhow::{Context, Result};
use chalker_tiers::BaekjoonInput;
use serde::Serialize;

use super::bounds::{Impossible, Subject};
use crate::Answer;
use crate::format::{Out, write_csv};
use crate::input::Input;

const LIMIT_MIB: u64 = 32;

pub fn read(mut input: Input) -> Result<BaekjoonInput> {
    BaekjoonInput::parse(&input.text(LIMIT_MIB)?).context(input.name)
}

#[derive(Serialize)]
pub struct Greatest {
    max: String,
}

pub fn greatest(input: &BaekjoonInput) -> Result<Result<Greatest, Impossible<'_>>> {
    let (program, evidence) = (input.program(), input.evidence());
    Ok(
        match input.greatest_total()?.map(|max| program.unit().plain(max)) {
            Ok(max) => Ok(Greatest { max }),
            Err(conflict) => Err(Impossible(Subject { program, evidence }, conflict)),
        },
    )
}

impl Answer for Greatest {
    fn json(&self) -> impl Serialize {
        self
    }

    fn text(&self, out: &mut Out) -> io::Result<()> {
        writeln!(out, "{}", self.max)
    }

    fn csv(&self, out: &mut Out) -> io::Result<()> {
        write_csv(out, &["max"], [[&self.max]])
    }
}
