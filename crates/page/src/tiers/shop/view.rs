//! The cards of the shop's view, or one of its lists as a file.

use std::hash::{DefaultHasher, Hash, Hasher};

use chalker_answers::tiers::columns::customers;
use chalker_answers::tiers::selection::members;
use chalker_tiers::{Ledger, long_date};
use jiff::civil::Date;
use maud::{Markup, html};

use super::lists::{self, Lists};
use super::{counts_plot, trial};
use crate::fields::{Fields, Refusal};
use crate::form::Form;
use crate::tiers::answer::Answer;
use crate::tiers::ledger::Remarks;
use crate::tiers::program;

pub fn answer(
    fields: &Fields,
    ledger: &Ledger,
    on: Date,
    remarks: &Remarks,
) -> Result<Answer, Refusal> {
    let (fields, program) = (&lists::opened(fields), ledger.program());
    let everyone = members(&ledger.accounts(), on);
    let lists = Lists::new(fields, ledger, &everyone, on);
    if let Some(text) = lists.download() {
        return text.map(Answer::Csv);
    }
    let daily = ledger.daily().expect("the page reads ledgers by day");
    let (trial, refusal) = trial::card(fields, &daily, program, on);
    let form = Form {
        fields,
        refusal: lists.refusal(),
    };
    // Under other rules the script draws all anew, and keeps no control as it was typed.
    let mut rules = DefaultHasher::new();
    (fields.typed("rules").lines()).for_each(|line| line.hash(&mut rules));
    let view = html! {
        .shop id={ "shop-" (rules.finish()) } {
            .card #customers {
                h1 { (customers(everyone.len() as u64)) " on " time { (long_date(on)) } }
                (program::named(fields, program))
                (remarks.warnings)
                (counts_plot::draw(ledger, &daily, on))
                (remarks.notes)
            }
            .urgent { (lists.dropping_card(form)) (lists.nearly_card(form)) }
            (trial)
            (lists.full_card(form))
        }
    };
    Ok(Answer::View(view, refusal.or(form.refusal.cloned())))
}

/// Carries the view's controls through a look at one customer.
pub fn carried(fields: &Fields) -> Markup {
    let is_ours = |name: &str| lists::FIELDS.contains(&name) || trial::has_field(name);
    html! {
        @for (name, value) in fields.pairs().filter(|(name, _)| is_ours(name)) {
            input form="question" type="hidden" name=(name) value=(value);
        }
    }
}
