//! A fit as text, JSON or CSV.

use std::io::Write;
use std::ops::RangeInclusive;
use std::path::Path;

use anyhow::Result;
use chalker_darts::{Averages, Fit};
use serde_json::{Value, json};

use crate::output::{CsvRows, Format, Out, terminal_text, write_json};

pub fn write(out: &mut Out, format: Format, fit: &Fit, player: Option<&Path>) -> Result<()> {
    match format {
        Format::Text => write_text(out, fit, player)?,
        Format::Json => write_json(out, &Value::from_iter(fields(fit)))?,
        Format::Csv => {
            let (keys, values): (Vec<&str>, Vec<Value>) = fields(fit).into_iter().unzip();
            let mut rows = CsvRows::new(out, &keys)?;
            rows.row(values.iter().map(cell))?;
            rows.finish()?;
        }
    }
    Ok(())
}

fn write_text(out: &mut Out, fit: &Fit, player: Option<&Path>) -> Result<()> {
    writeln!(out, "{fit}")?;
    let skill = fit.skill();
    let Averages { leg, scoring, .. } = skill.averages();
    writeln!(
        out,
        "With best play that is an average of {leg:.1}, and a scoring average of {scoring:.1}."
    )?;
    let flag = match player.map(Path::to_string_lossy) {
        Some(path) if path.contains(' ') => format!("--player \"{}\"", terminal_text(&path)),
        Some(path) => format!("--player {}", terminal_text(&path)),
        // Rounding could take an axis out of range.
        None if fit.is_at_limit() && !skill.is_round() => return Ok(()),
        None if skill.is_round() => format!("--sigma {:.2}", skill.sigma()),
        None => {
            let (x, y, rho) = (skill.sigma_x(), skill.sigma_y(), skill.rho());
            format!("--sigma {x:.2},{y:.2},{rho:.3}")
        }
    };
    let saved = if player.is_some() { "Saved. " } else { "" };
    writeln!(out, "{saved}To play by it: chalker darts aim 501 {flag}")?;
    Ok(())
}

fn fields(fit: &Fit) -> [(&'static str, Value); 13] {
    let pair =
        |interval: Option<RangeInclusive<f64>>| json!(interval.map(RangeInclusive::into_inner));
    let skill = fit.skill();
    [
        ("sigma", json!(fit.sigma())),
        ("sigma_interval", pair(Some(fit.sigma_interval()))),
        ("sigma_x", json!(skill.sigma_x())),
        ("sigma_y", json!(skill.sigma_y())),
        ("rho", json!(skill.rho())),
        ("darts_thrown", json!(fit.darts_thrown())),
        ("round", json!(skill.is_round())),
        ("sigma_x_interval", pair(fit.sigma_x_interval())),
        ("sigma_y_interval", pair(fit.sigma_y_interval())),
        ("rho_interval", pair(fit.rho_interval())),
        ("thin", json!(fit.is_thin())),
        ("at_limit", json!(fit.is_at_limit())),
        ("wild_darts", json!(fit.wild_darts())),
    ]
}

fn cell(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::Array(ends) => ends.iter().map(cell).collect::<Vec<_>>().join(" "),
        other => other.to_string(),
    }
}
