//! Picking a program, and editing its file.

use chalker_answers::tiers::programs::rules_in_words;
use chalker_tiers::{Length, Program};
use maud::{Markup, html};

use super::example_history;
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

fn is_edited(fields: &Fields) -> bool {
    !(fields.typed("rules").lines()).eq(chosen_file(fields).unwrap_or_default().lines())
}

/// The line by which an answer says what rules it follows.
pub fn named(fields: &Fields, program: &Program) -> Markup {
    html! {
        p.faint #under {
            "Under " b { (program.name()) } @if is_edited(fields) { ", as edited" }
            ": " (rules_in_words(program)) "."
        }
    }
}

pub fn controls(form: Form) -> Markup {
    let chosen = chosen_file(form.fields);
    let list = html! {
        select #program name="program"
            aria-invalid=[form.invalid("program")] aria-describedby="program-error" {
            @for (name, file) in choices() {
                @let program = Program::from_toml(file).expect("the choices are valid");
                option value=(name) data-rules=(file) data-history=(example_history::of(&program))
                    selected[Some(file) == chosen] {
                    @if name == OWN.0 { "Your own (a coffee club to edit)" } @else { (program.name()) }
                }
            }
        }
    };
    html! {
        (form.labelled("program", "Program", list))
        details open[is_edited(form.fields) || form.invalid("rules").is_some()] {
            summary { "See or edit its rules" }
            (form.lines("rules", "Program file", "", 15))
            .buttons {
                button type="button" data-do="undo-rules" { "Undo my edits" }
                button type="button" data-do="save-rules" { "Download" }
            }
        }
    }
}
