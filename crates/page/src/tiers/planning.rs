//! The tier to hold, and the cheapest plan for it.

use std::fmt::Display;

use chalker_answers::tiers::days::parse_date;
use chalker_answers::tiers::plan::parse_pin;
use chalker_tiers::{Amount, Goal, NoPlan, Period, Plan, PlanError, Program, long_date};
use jiff::ToSpan;
use jiff::civil::Date;
use maud::{Markup, html};

use crate::fields::{Beside, Fields, Refusal, quoted};
use crate::form::{Form, Keys};
use crate::limits;

pub fn controls(form: Form) -> Markup {
    let more = html! {
        .pair {
            (form.line("step", "Pay in packs of", "any size", Keys::Decimal))
            (form.line("cap", "Most per period", "no limit", Keys::Decimal))
        }
        (form.line("from", "Have the tier from", "the “As of” day", Keys::Text))
        (form.lines("pin", "Fixed payments, one a line", "2026-08-01=0", 2))
        (form.tick("continuous", "Also keep it until each period's payment"))
    };
    html! {
        .pair {
            (form.line("tier", "Tier to hold", "your own", Keys::Text))
            (form.line("until", "Until", "a year later", Keys::Text))
        }
        (form.folded("More about the plan", &["step", "cap", "from", "pin", "continuous"], more))
    }
}

/// The plan that the form asks for, which by default holds the level `held`, or else the lowest.
pub fn plan(
    fields: &Fields,
    program: &Program,
    spent: impl IntoIterator<Item = (Period, Amount)>,
    on: Date,
    held: usize,
) -> Result<Result<Plan, NoPlan>, Refusal> {
    let capped = fields.read("cap", |cap| program.unit().parse(cap))?;
    let capped = capped
        .map(|cap| program.lower_cap(cap))
        .transpose()
        .beside("cap")?;
    let program = capped.as_ref().unwrap_or(program);
    chalker_tiers::plan(program, spent, &goal(fields, program, on, held)?).map_err(|error| {
        let field = match error {
            PlanError::Step => "step",
            PlanError::NegativePin(_)
            | PlanError::PinOutside(_)
            | PlanError::PinnedTwice(_)
            | PlanError::PinBeforeStart(..) => "pin",
            _ => "until",
        };
        Refusal::new(field, error)
    })
}

fn goal(fields: &Fields, program: &Program, on: Date, held: usize) -> Result<Goal, Refusal> {
    let level = fields.read("tier", |name| program.level_of(name))?;
    let from = fields.read("from", parse_date)?.unwrap_or(on);
    let until = fields.read("until", parse_date)?;
    let until = until.unwrap_or(
        from.max(on)
            .saturating_add(1.year())
            .saturating_sub(1.day()),
    );
    let period = |day| program.calendar().period_of(day);
    if period(until).since(period(from.min(on))) >= limits::PERIODS as i64 {
        let (most, noun) = (limits::PERIODS, program.calendar().noun());
        let words = format!("the page plans up to {most} {noun}s; `chalker tiers plan` takes more");
        return Err(Refusal::new("until", words));
    }
    let mut goal = Goal::new(level.unwrap_or(held.max(1)), on, until)
        .with_from(from)
        .with_continuous(fields.is_ticked("continuous"));
    if let Some(step) = fields.read("step", |step| program.unit().parse(step))? {
        goal = goal.with_step(step);
    }
    for pin in fields.list("pin")? {
        let blame = |error: &dyn Display| Refusal::new("pin", format!("in `{pin}`: {error}"));
        let (day, amount) = parse_pin(pin).map_err(|error| blame(&error))?;
        let amount = program.unit().parse(&amount);
        goal = goal.with_pin(day, amount.map_err(|error| blame(&error))?);
    }
    Ok(goal)
}

pub fn view(program: &Program, plan: &Result<Plan, NoPlan>) -> Markup {
    html! {
        .card #plan {
            h2 { @if plan.as_ref().is_ok_and(|plan| !plan.proven) { "A plan" } @else { "The cheapest plan" } }
            @match plan {
                Err(no_plan) => p.warning { (quoted(&no_plan.reason)) },
                Ok(plan) => {
                    p.lead { (plan.summary) }
                    @if !plan.payments.is_empty() { (payments(program, plan)) }
                }
            }
        }
    }
}

fn payments(program: &Program, plan: &Plan) -> Markup {
    html! {
        table {
            thead { tr { th { "Pay on" } th { "At the latest" } th.figure { "Amount" } } }
            tbody {
                @for payment in &plan.payments {
                    tr {
                        td { (long_date(payment.on)) small { (payment.note(program)) } }
                        td { (long_date(payment.by)) }
                        td.figure { (program.unit().grouped(payment.amount)) }
                    }
                }
            }
        }
    }
}
