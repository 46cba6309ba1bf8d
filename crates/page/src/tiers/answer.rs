//! What a tiers question gets.

use maud::Markup;

use crate::fields::Refusal;

pub enum Answer {
    /// With the refusal of one of its own controls, which spoils only a part of it.
    View(Markup, Option<Refusal>),
    Csv(String),
}

impl From<Markup> for Answer {
    fn from(view: Markup) -> Self {
        Self::View(view, None)
    }
}
