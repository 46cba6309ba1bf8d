//! Where a member stands, and how to stay there.

use chalker_tiers::{Account, Program, Tier};
use jiff::civil::Date;
use maud::{Markup, html};

use super::ledger::Remarks;
use super::{planning, program, totals_plot};
use crate::fields::{Fields, Refusal};

pub fn answer(
    fields: &Fields,
    program: &Program,
    account: Account,
    on: Date,
    remarks: &Remarks,
) -> Result<Markup, Refusal> {
    let status = account.status(on);
    let held = status
        .tier
        .and_then(|tier| program.level_named(tier.name()));
    let plan = planning::plan(fields, program, account.spend(), on, held.unwrap_or(0))?;
    Ok(html! {
        .card #status {
            @if let Some(id) = account.id() {
                p.whose {
                    span { "Customer " b { (id) } @for cell in account.shown().flatten() { small { (cell) } } }
                    @if fields.is_ticked("customer") {
                        button.link form="question" name="customer" value="" { "All customers" }
                    }
                }
            }
            h1 { (status.tier.map_or("No tier", Tier::name)) }
            (program::named(fields, program))
            (remarks.warnings)
            .sentences { @for sentence in status.sentences() { p { (sentence) } } }
            (totals_plot::draw(program, account, &status, plan.as_ref().ok()))
            (remarks.notes)
        }
        (planning::view(program, &plan))
    })
}
