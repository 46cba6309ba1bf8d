//! Picking a program, and editing its file.

use chalker_tiers::{Length, Program};
use maud::{Markup, html};

use crate::fields::{Beside, Fields, NOT_LISTED, Refusal};
use crate::form::Form;
use crate::limits;

/// The choice that is there to be edited.
const OWN: (&str, &str) = ("own", include_str!("starter.toml"));

pub fn starter() -> Program {
    Program::from_toml(OWN.1).expect("the starter is valid")
}

/// Each choice with its file.
fn choices() -> impl Iterator<Item = (&'static str, &'static str)> {
    let file = |name| Some((name, Program::built_in_toml(name)?));
    [OWN]
        .into_iter()
        .chain(Program::built_in_names().filter_map(file))
}

fn chosen_file(fields: &Fields) -> Option<&'static str> {
    let chosen = fields.given("program").unwrap_or(OWN.0);
    let found = choices().find(|(name, _)| name.eq_ignore_ascii_case(chosen));
    found.map(|(_, file)| file)
}

/// The rules as edited, or else those of the choice.
pub fn read(fields: &Fields) -> Result<Program, Refusal> {
    let file = match fields.given("rules") {
        Some(_) => fields.typed("rules"),
        None => chosen_file(fields).ok_or(NOT_LISTED).beside("program")?,
    };
    let program = Program::from_toml(file).beside("rules")?;
    if program.window_length() != Length::Unlimited && program.window() > limits::WINDOW {
        let most = limits::WINDOW;
        let words = format!("the page takes a window of up to {most}; `chalker tiers` takes more");
        return Err(Refusal::new("rules", words));
    }
    Ok(program)
}

/// Puts the choice's file into the editor, unless that holds one.
pub fn fill_in(fields: &mut Fields) {
    if let (None, Some(file)) = (fields.given("rules"), chosen_file(fields)) {
        fields.set("rules", file);
    }
}

pub fn controls(form: Form) -> Markup {
    let chosen = chosen_file(form.fields);
    let is_edited = !(form.fields.typed("rules").lines()).eq(chosen.unwrap_or_default().lines());
    let label = |name| Program::built_in(name).map(|program| program.name().to_owned());
    let list = html! {
        select #program name="program"
            aria-invalid=[form.invalid("program")] aria-describedby="program-error" {
            @for (name, file) in choices() {
                @let is_chosen = Some(file) == chosen;
                // Edits outlast a look at another program.
                @let rules = if is_chosen { form.fields.typed("rules") } else { file };
                option value=(name) data-rules=(rules) selected[is_chosen] {
                    (label(name).as_deref().unwrap_or("Your own (a coffee club to edit)"))
                }
            }
        }
    };
    html! {
        (form.labelled("program", "Program", list))
        details open[is_edited || form.invalid("rules").is_some()] {
            summary { "See or edit its rules" }
            (form.lines("rules", "Program file", "", 15))
        }
    }
}
