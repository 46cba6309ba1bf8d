//! The built-in descriptions of exports.

use std::io;

use anyhow::{Result, ensure};
use chalker_tiers::{Export, ExportChoice};
use serde::Serialize;

use crate::Answer;
use crate::format::{Align, Out, write_columns, write_csv};

pub fn built_in_names() -> String {
    Export::built_in_names().collect::<Vec<_>>().join(", ")
}

/// What `none`, or the name of a built-in export, stands for.
pub fn named_export(name: &str) -> Option<ExportChoice> {
    match name.eq_ignore_ascii_case("none") {
        true => Some(ExportChoice::Absent),
        false => Export::built_in(name).map(ExportChoice::Given),
    }
}

#[derive(Serialize)]
pub struct ExportList {
    exports: Vec<Described>,
}

#[derive(Serialize)]
struct Described {
    export: &'static str,
    name: String,
    toml: &'static str,
}

impl ExportList {
    /// The export with this name, or else all.
    pub fn find(wanted: Option<&str>) -> Result<Self> {
        let is_wanted = |key: &&str| wanted.is_none_or(|wanted| wanted.eq_ignore_ascii_case(key));
        let describe = |export| {
            let (name, toml) = (
                Export::built_in(export)?.name().to_owned(),
                Export::built_in_toml(export)?,
            );
            Some(Described { export, name, toml })
        };
        let exports: Vec<_> = Export::built_in_names()
            .filter(is_wanted)
            .filter_map(describe)
            .collect();
        ensure!(
            !exports.is_empty(),
            "there is no built-in export `{}`; there are {}",
            wanted.unwrap_or_default(),
            built_in_names()
        );
        Ok(Self { exports })
    }

    fn rows(&self) -> impl Iterator<Item = [String; 2]> + Clone {
        (self.exports.iter()).map(|one| [one.export.to_owned(), one.name.clone()])
    }
}

impl Answer for ExportList {
    fn json(&self) -> impl Serialize {
        self
    }

    fn text(&self, out: &mut Out) -> io::Result<()> {
        match &self.exports[..] {
            [only] => out.write_all(only.toml.as_bytes()),
            _ => write_columns(
                out,
                &[("Export", Align::Left), ("Name", Align::Left)],
                self.rows(),
            ),
        }
    }

    fn csv(&self, out: &mut Out) -> io::Result<()> {
        write_csv(out, &["export", "name"], self.rows())
    }
}
