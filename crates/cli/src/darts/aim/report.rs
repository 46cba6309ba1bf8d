//! Advice on where to aim, as text, JSON or CSV.

use std::io::{self, Write};

use chalker_darts::{Aim, AimAdvice, Goal, Skill};
use serde_json::{Value, json};

use super::words;
use crate::darts::skill::skill_json;
use crate::output::{self, Align, Columns, CsvRows, Out};

const ALTERNATIVES: usize = 4;

pub fn write_text(out: &mut Out, question: &str, advice: &AimAdvice) -> io::Result<()> {
    let (best, goal) = (advice.best(), advice.goal());
    writeln!(
        out,
        "{question}: aim at {}",
        words::place(advice.layout(), best.point())
    )?;
    writeln!(out, "  {}", words::coordinates(best))?;
    writeln!(out, "  {}\n", words::outlook(goal, best.value))?;
    let header = [
        ("Next best", Align::Left),
        (words::measure(goal), Align::Right),
        ("Cost", Align::Right),
    ];
    let mut table = Columns::new(out, &header);
    for aim in advice.alternatives().into_iter().take(ALTERNATIVES) {
        table.row([
            words::place(advice.layout(), aim.point()),
            words::value(goal, aim.value),
            words::value(goal, (aim.value - best.value).abs()),
        ])?;
    }
    table.finish()
}

pub fn write_json(
    out: &mut Out,
    advice: &AimAdvice,
    skill: Skill,
    opponent: Option<Skill>,
) -> io::Result<()> {
    let entry = |aim: Aim| {
        let words = words::place(advice.layout(), aim.point());
        json!({
            "aim": { "x": aim.x, "y": aim.y, "bed": aim.bed, "words": words },
            key(advice.goal()): aim.value,
        })
    };
    let mut answer = entry(advice.best());
    let alternatives = advice.alternatives().into_iter().take(ALTERNATIVES);
    answer["alternatives"] = Value::from_iter(alternatives.map(entry));
    answer["skill"] = skill_json(skill);
    if let Some(opponent) = opponent {
        answer["opponent_skill"] = skill_json(opponent);
    }
    output::write_json(out, &answer)
}

pub fn write_csv(out: &mut Out, advice: &AimAdvice) -> io::Result<()> {
    let Aim {
        x, y, bed, value, ..
    } = advice.best();
    let mut rows = CsvRows::new(out, &["x", "y", "bed", key(advice.goal())])?;
    rows.row([
        x.to_string(),
        y.to_string(),
        bed.to_string(),
        value.to_string(),
    ])?;
    rows.finish()
}

fn key(goal: Goal) -> &'static str {
    match goal {
        Goal::Points => "expected_points",
        Goal::Visits => "expected_visits",
        _ => "win_probability",
    }
}
