//! The answer about purchases: where a member stands, and how to stay there.

use chalker_answers::tiers::columns::NO_TIER;
use chalker_answers::tiers::days::{Now, parse_date};
use chalker_tiers::{Account, Amount, Ledger, LedgerError, Program, Tier, long_date};
use jiff::civil::Date;
use maud::{Markup, html};

use super::{ledger, planning, totals_plot};
use crate::fields::{Beside, Fields, Refusal};
use crate::limits;

pub fn answer(
    fields: &Fields,
    file: Option<&[u8]>,
    program: &Program,
    now: &Now,
) -> Result<Markup, Refusal> {
    let on = fields
        .read("on", parse_date)?
        .unwrap_or_else(|| now.today(program));
    let ledger = match ledger::read(fields, file, program, on)? {
        Some(ledger) => ledger,
        None => {
            Ledger::from_purchases(program, None::<(&str, Date, Amount)>).beside("purchases")?
        }
    };
    let notes = ledger::notes(&ledger, on);
    match ledger.account(fields.given("customer")) {
        Err(LedgerError::SeveralCustomers(_)) => Ok(customers(&ledger, on, notes)),
        account => member(fields, program, account.beside("customer")?, on, notes),
    }
}

fn member(
    fields: &Fields,
    program: &Program,
    account: Account,
    on: Date,
    notes: Markup,
) -> Result<Markup, Refusal> {
    let status = account.status(on);
    let held = status
        .tier
        .and_then(|tier| program.level_named(tier.name()));
    let plan = planning::plan(fields, program, account.spend(), on, held.unwrap_or(0))?;
    Ok(html! {
        .card #status {
            @if let Some(id) = account.id() {
                p.faint {
                    "Customer " b { (id) } " "
                    button.link form="question" name="customer" value="" { "Choose another" }
                }
            }
            h1 { (status.tier.map_or("No tier", Tier::name)) }
            @for sentence in status.sentences() { p { (sentence) } }
            (totals_plot::draw(program, account, &status, plan.as_ref().ok()))
            (notes)
        }
        (planning::view(program, &plan))
    })
}

fn customers(ledger: &Ledger, on: Date, notes: Markup) -> Markup {
    let (accounts, unit) = (ledger.accounts(), ledger.program().unit());
    let shown = accounts.len().min(limits::CUSTOMERS_SHOWN);
    html! {
        .card #customers {
            h1 { (accounts.len()) " customers" }
            p {
                "As of " (long_date(on)) ". Choose one for the plot and the plan."
                @if shown < accounts.len() {
                    " These are the first " (shown) "; type any other under “Customer”."
                }
            }
            (notes)
            table {
                thead { tr { th { "Customer" } th.figure { "Total" } th { "Tier" } } }
                tbody {
                    @for account in &accounts[..shown] {
                        @let (id, status) = (account.id().unwrap_or_default(), account.status(on));
                        tr {
                            td {
                                button.link form="question" name="customer" value=(id) { (id) }
                                @if let Some(drop) = status.drop {
                                    small { "drops on " (long_date(drop.on)) }
                                }
                            }
                            td.figure { (unit.grouped(status.window_total)) }
                            td.tier { (status.tier.map_or(NO_TIER, Tier::name)) }
                        }
                    }
                }
            }
        }
    }
}
