//! Controls that stand in the answer, and belong to the question's form.

use maud::{Markup, html};

use crate::form::Form;

pub fn line(form: Form, name: &str, label: &str, if_empty: &str, mode: &str) -> Markup {
    let control = html! {
        input form="question" id=(name) name=(name) value=(form.fields.typed(name))
            placeholder=(if_empty) inputmode=(mode) autocomplete="off" autocapitalize="off"
            spellcheck="false" aria-invalid=[form.invalid(name)] aria-describedby={ (name) "-error" };
    };
    form.labelled(name, label, control)
}

pub fn select(form: Form, name: &str, label: &str, options: &[(&str, &str)]) -> Markup {
    let chosen = form.fields.typed(name);
    let control = html! {
        select form="question" id=(name) name=(name) aria-invalid=[form.invalid(name)] {
            @for &(value, label) in options {
                option value=(value) selected[value == chosen] { (label) }
            }
        }
    };
    form.labelled(name, label, control)
}

/// A button that asks the same question with one more field, and then shows the element `shows`.
pub fn refine(name: &str, value: &str, shows: &str, label: &str) -> Markup {
    html! { button form="question" name=(name) value=(value) data-shows=(shows) { (label) } }
}

pub fn download(list: &str, file_name: &str) -> Markup {
    html! { button form="question" name="download" value=(list) data-name=(file_name) { "Download CSV" } }
}
