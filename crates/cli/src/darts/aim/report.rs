//! Advice on where to aim, as text, JSON or CSV.

use std::io::{self, Write};

use chalker_darts::{Aim, AimAdvice, Effect, Game, Goal, Skill, Turn};
use serde_json::{Value, json};

use super::words;
use crate::darts::skill::skill_json;
use crate::darts::words::standing;
use crate::output::{self, Align, Columns, CsvRows, Out};

const ALTERNATIVES: usize = 4;

pub fn write_text(
    out: &mut Out,
    question: &str,
    advice: &AimAdvice,
    game: &Game,
    turn: Option<Turn>,
) -> io::Result<()> {
    let (best, goal) = (advice.best(), advice.goal());
    let place = |aim: Aim| words::place(advice.layout(), aim.point());
    let effect = |aim: Aim| turn.map(|turn| (turn, game.throw(turn.position(), aim.bed)));
    writeln!(out, "{question}: aim at {}", place(best))?;
    writeln!(out, "  {}", words::coordinates(best))?;
    // Such an aim looks like a mistake unless it is said to be meant.
    match effect(best) {
        Some((turn, Effect::Bust)) => {
            let start = standing(turn.visit_start());
            writeln!(
                out,
                "  a dart right there busts, and puts you back on {start}"
            )?;
        }
        Some((turn, Effect::Continue(next))) if next == turn.position() => {
            let score = standing(next);
            writeln!(
                out,
                "  a dart right there scores nothing, and keeps you on {score}"
            )?;
        }
        _ => {}
    }
    writeln!(out, "  {}\n", words::outlook(goal, best.value))?;
    let header = [
        ("Next best", Align::Left),
        (words::measure(goal), Align::Right),
        ("Cost", Align::Right),
    ];
    let mut table = Columns::new(out, &header);
    for aim in advice.alternatives().into_iter().take(ALTERNATIVES) {
        let busts = matches!(effect(aim), Some((_, Effect::Bust)));
        table.row([
            place(aim) + if busts { " (bust)" } else { "" },
            words::value(goal, aim.value),
            words::cost(goal, (aim.value - best.value).abs()),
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
