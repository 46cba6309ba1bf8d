//! Controls that show what was typed, each with its error beside it.

use maud::{Markup, html};

use crate::exchange::Response;
use crate::fields::{Fields, Refusal};

#[derive(Clone, Copy)]
pub struct Form<'a> {
    pub fields: &'a Fields,
    pub refusal: Option<&'a Refusal>,
}

/// The keyboard that a phone offers for a line of text.
#[derive(Clone, Copy)]
pub enum Keys {
    Text,
    Decimal,
}

impl Form<'_> {
    pub fn respond(self, page: Markup) -> Response {
        Response::Html(self.refusal.map_or(200, |_| 422), page)
    }

    /// The value of `aria-invalid`.
    pub fn invalid(self, name: &str) -> Option<&'static str> {
        (self.refusal?.field == name).then_some("true")
    }

    /// The place for a field's error, which the script fills too.
    pub fn error(self, name: &str) -> Markup {
        let refusal = self.refusal.filter(|refusal| refusal.field == name);
        html! {
            p.error id={ (name) "-error" } role="alert" {
                @if let Some(refusal) = refusal { (refusal.message) }
            }
        }
    }

    pub fn labelled(self, name: &str, label: &str, control: Markup) -> Markup {
        html! { .field { label for=(name) { (label) } (control) (self.error(name)) } }
    }

    /// A line of text. `if_empty` says what is taken when nothing is typed.
    pub fn line(self, name: &str, label: &str, if_empty: &str, keys: Keys) -> Markup {
        let mode = match keys {
            Keys::Text => "text",
            Keys::Decimal => "decimal",
        };
        let control = html! {
            input id=(name) name=(name) value=(self.fields.typed(name)) placeholder=(if_empty)
                inputmode=(mode) autocomplete="off" autocapitalize="off" spellcheck="false"
                aria-invalid=[self.invalid(name)] aria-describedby={ (name) "-error" };
        };
        self.labelled(name, label, control)
    }

    pub fn lines(self, name: &str, label: &str, example: &str, rows: u32) -> Markup {
        let control = html! {
            textarea id=(name) name=(name) rows=(rows) placeholder=(example) wrap="off"
                autocapitalize="off" spellcheck="false"
                aria-invalid=[self.invalid(name)] aria-describedby={ (name) "-error" } {
                // Browsers drop a first line break, which would shift line numbers.
                "\n" (self.fields.typed(name))
            }
        };
        self.labelled(name, label, control)
    }

    /// A list of values and their labels, of which the first is the default.
    pub fn select(self, name: &str, label: &str, options: &[(&str, &str)]) -> Markup {
        let chosen = self.chosen(name, options);
        let control = html! {
            select id=(name) name=(name)
                aria-invalid=[self.invalid(name)] aria-describedby={ (name) "-error" } {
                @for &(value, label) in options {
                    option value=(value) selected[value == chosen] { (label) }
                }
            }
        };
        self.labelled(name, label, control)
    }

    /// As [`Form::select`], with every option in sight.
    pub fn radios(self, name: &str, label: &str, options: &[(&str, &str)]) -> Markup {
        let chosen = self.chosen(name, options);
        html! {
            fieldset.field aria-describedby={ (name) "-error" } {
                legend { (label) }
                .segments {
                    @for &(value, label) in options {
                        label {
                            input type="radio" name=(name) value=(value) checked[value == chosen];
                            (label)
                        }
                    }
                }
                (self.error(name))
            }
        }
    }

    pub fn tick(self, name: &str, label: &str) -> Markup {
        html! {
            label.tick {
                input type="checkbox" id=(name) name=(name) checked[self.fields.is_ticked(name)];
                (label)
            }
        }
    }

    /// Controls that stay folded away until one of `names` is given or refused.
    pub fn folded(self, title: &str, names: &[&str], controls: Markup) -> Markup {
        let matters = |name: &&str| self.fields.is_ticked(name) || self.invalid(name).is_some();
        html! { details open[names.iter().any(matters)] { summary { (title) } (controls) } }
    }

    fn chosen<'o>(self, name: &str, options: &[(&'o str, &str)]) -> &'o str {
        let typed = self.fields.typed(name).trim();
        let found = options
            .iter()
            .find(|(value, _)| value.eq_ignore_ascii_case(typed));
        found.unwrap_or(&options[0]).0
    }
}

/// Carries fields through a form that does not show them.
pub fn hidden(fields: &Fields) -> Markup {
    html! { @for (name, value) in fields.pairs() { input type="hidden" name=(name) value=(value); } }
}
