//! Thresholds and rewards to try, with the counts and the cost that follow.

use std::cmp::Ordering;

use chalker_answers::tiers::columns::{customers, grouped};
use chalker_answers::tiers::compare::has_rewards;
use chalker_answers::tiers::days::parse_date;
use chalker_answers::tiers::program_file::with_tiers_of;
use chalker_tiers::{Amount, Comparison, Daily, Program, ProgramProblem, Reward, Tier};
use jiff::civil::Date;
use maud::{Markup, html};

use super::controls;
use crate::fields::{Beside, Fields, Refusal};
use crate::form::Form;
use crate::limits;

/// The field that holds the [`stamp`] of the program for which the figures were typed.
const STAMP: &str = "trial";
const COST_FROM: &str = "cost-from";

pub fn has_field(name: &str) -> bool {
    [STAMP, COST_FROM].contains(&name) || name.starts_with("from-") || name.starts_with("reward-")
}

/// A tier's threshold and reward, as they stand in their fields.
type Figures = [String; 2];

fn field_names(level: usize) -> [String; 2] {
    [format!("from-{level}"), format!("reward-{level}")]
}

fn figures_of(program: &Program, tier: &Tier) -> Figures {
    let from = program.unit().number(tier.from()).normalized().to_string();
    let reward = tier.reward().map(|reward| reward.to_string());
    [from, reward.unwrap_or_default()]
}

fn stamp(program: &Program) -> String {
    let figures = program.tiers().iter().map(|tier| figures_of(program, tier));
    Vec::from_iter(figures.flatten()).join(" ")
}

/// What was typed for another program is dropped.
fn typed(fields: &Fields, program: &Program) -> Vec<Figures> {
    let is_current = !fields.has(STAMP) || fields.typed(STAMP) == stamp(program);
    let of_tier = |(level, tier)| {
        let mut figures = figures_of(program, tier);
        for (figure, name) in figures.iter_mut().zip(field_names(level)) {
            if is_current && fields.has(&name) {
                *figure = fields.typed(&name).to_owned();
            }
        }
        figures
    };
    (1..).zip(program.tiers()).map(of_tier).collect()
}

fn edited(program: &Program, typed: &[Figures]) -> Result<Program, Refusal> {
    let edit = |(tier, [from, reward]): (&Tier, &Figures)| {
        let blame = |error: String| Refusal::new(STAMP, format!("{}: {error}", tier.name()));
        let from = match from.trim() {
            "" => return Err(blame("write the amount from which it starts".to_owned())),
            from => (program.unit().parse(from)).map_err(|error| blame(error.to_string()))?,
        };
        let percent = Some(reward.trim().trim_end_matches('%')).filter(|it| !it.is_empty());
        let reward = percent.map(|percent| format!("{percent}%").parse::<Reward>());
        let reward = (reward.transpose())
            .map_err(|_| blame("write a reward from 0% to 100%, such as 2.5%".to_owned()))?;
        let moved = match from == tier.from() {
            true => tier.clone(),
            false => tier.moved_to(from, Amount::from_units(1)),
        };
        Ok(moved.with_reward(reward))
    };
    let tiers = program.tiers().iter().zip(typed).map(edit);
    let edited = program.clone().with_tiers(tiers.collect::<Result<_, _>>()?);
    edited.map_err(|error| match error.problem() {
        ProgramProblem::OutOfOrder { name, lower, .. } => {
            Refusal::new(STAMP, format!("{name} must start above {lower}"))
        }
        _ => Refusal::new(STAMP, error),
    })
}

fn first_day(fields: &Fields, on: Date) -> Result<Option<Date>, Refusal> {
    match fields.read(COST_FROM, parse_date)? {
        Some(from) if from > on => Err("that is after the “As of” day").beside(COST_FROM),
        from => Ok(from),
    }
}

/// The card, and the refusal of one of its fields. Until that is fixed it shows no figures.
pub fn card(
    fields: &Fields,
    daily: &Daily,
    program: &Program,
    on: Date,
) -> (Markup, Option<Refusal>) {
    let typed = typed(fields, program);
    let asked = edited(program, &typed).and_then(|tried| Ok((tried, first_day(fields, on)?)));
    let tried = asked
        .as_ref()
        .ok()
        .and_then(|(tried, from)| Some((tried, daily.compare(&daily.under(tried)?, *from, on))));
    let form = Form {
        fields,
        refusal: asked.as_ref().err(),
    };
    let is_changed = (tried.as_ref()).is_none_or(|(tried, _)| stamp(tried) != stamp(program));
    let comparison = tried.as_ref().map(|(_, comparison)| comparison);
    let file = (tried.as_ref().filter(|_| is_changed))
        .and_then(|(tried, _)| with_tiers_of(fields.typed("rules"), tried).ok());
    let card = html! {
        .card #thresholds tabindex="-1" {
            h2 { "Try other thresholds" }
            input form="question" type="hidden" name=(STAMP) value=(stamp(program));
            (table(program, &typed, comparison))
            (form.error(STAMP))
            #cost role="status" {
                @if let Some((tried, comparison)) = &tried { (verdict([program, tried], comparison)) }
            }
            (controls::line(form, COST_FROM, "Count rewards from", "the ledger’s start", "text"))
            .buttons {
                @if let Some(file) = file {
                    button form="question" name="rules" value=(file) { "Use in the program" }
                }
                @if is_changed { (controls::refine(STAMP, "undone", "#thresholds", "Undo")) }
            }
        }
    };
    (card, form.refusal.cloned())
}

fn table(program: &Program, typed: &[Figures], comparison: Option<&Comparison>) -> Markup {
    let can_edit = typed.len() <= limits::TIERS_EDITED;
    let outcome =
        |level: usize| comparison.map(|it| it.outcomes.each_ref().map(|side| side.tiers[level]));
    html! {
        table.trial {
            thead {
                tr {
                    th { "Tier" } th { "From" } th { "Reward" }
                    th.figure { "Customers" } th.figure { "Rewards cost" }
                }
            }
            tbody {
                @for (index, (tier, figures)) in program.tiers().iter().zip(typed).enumerate().rev() {
                    tr {
                        td.tier { (tier.name()) }
                        @for ((name, figure), label) in field_names(index + 1).iter().zip(figures).zip(["From", "Reward"]) {
                            td data-label=(label) {
                                input form="question" id=(name) name=[can_edit.then_some(name)] value=(figure)
                                    disabled[!can_edit] inputmode="decimal" autocomplete="off"
                                    aria-label={ (tier.name()) ": " (label) };
                            }
                        }
                        @let outcome = outcome(index + 1);
                        td.figure data-label="Customers" {
                            @if let Some(sides) = outcome { (beside_old(sides.map(|it| grouped(it.customers)))) }
                        }
                        td.figure data-label="Rewards cost" {
                            @if let Some(sides) = outcome {
                                (beside_old(sides.map(|it| program.unit().grouped(it.reward_cost))))
                            }
                        }
                    }
                }
            }
        }
        @if !can_edit {
            p.faint { "With more than " (limits::TIERS_EDITED) " tiers, edit them in the program’s file." }
        }
    }
}

fn beside_old([old, new]: [String; 2]) -> Markup {
    html! { b { (new) } @if old != new { small { "was " (old) } } }
}

fn verdict(programs: [&Program; 2], comparison: &Comparison) -> Markup {
    let [old, new] = comparison.outcomes.each_ref().map(|it| it.reward_cost);
    let money = |amount| programs[0].unit().grouped(amount);
    let gap = old.max(new).checked_sub(old.min(new)).map(money);
    let level = |side: usize, tier: Option<&Tier>| programs[side].level_named(tier?.name());
    let [rise, fall] = [Ordering::Greater, Ordering::Less].map(|way| {
        let moves = comparison.moves.iter();
        let moves = moves.filter(|one| level(1, one.to).cmp(&level(0, one.from)) == way);
        moves.map(|one| one.customers.len() as u64).sum::<u64>()
    });
    html! {
        @if programs.into_iter().any(has_rewards) {
            p.lead {
                "Rewards cost " b { (money(new)) }
                @if let Some(gap) = gap.filter(|_| old != new) {
                    ", which is " (gap) (if new < old { " less" } else { " more" })
                }
                "."
            }
        } @else {
            p { "Give a tier a reward, such as 5%, to see what it costs." }
        }
        @if rise > 0 { p { (customers(rise)) " would hold a higher tier." } }
        @if fall > 0 { p { (customers(fall)) " would hold a lower tier, or none." } }
    }
}
