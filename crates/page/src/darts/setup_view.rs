//! The form for a new match, under the offer to go on with the last one.

use chalker_answers::darts::words::spaced;
use chalker_darts::Match;
use maud::{Markup, html};

use super::players::Players;
use super::settings::{SEATS, Seat, USUAL_START, usual_skill};
use super::stored::route;
use super::{rules, scoreboard};
use crate::form::{Form, Keys};
use crate::paths::{LEG, MATCH, SETUP};

const PLAYERS: [(&str, &str); 4] = [("1", "Alone"), ("2", "Two"), ("3", "Three"), ("4", "Four")];
const LEGS: [(&str, &str); 9] = [
    ("", "No limit"),
    ("1", "One leg"),
    ("2", "Best of 3"),
    ("3", "Best of 5"),
    ("4", "Best of 7"),
    ("5", "Best of 9"),
    ("6", "Best of 11"),
    ("7", "Best of 13"),
    ("10", "Best of 19"),
];
const SETS: [(&str, &str); 4] = [
    ("", "No sets"),
    ("2", "Best of 3"),
    ("3", "Best of 5"),
    ("4", "Best of 7"),
];
const FIRSTS: [&str; 4] = ["Player 1", "Player 2", "Player 3", "Player 4"];

pub fn resume(id: &str, record: &Match) -> Markup {
    let scores: Vec<_> = (record.leg().sides().iter())
        .map(|leg| leg.position().score().to_string())
        .collect();
    html! {
        .card.setup {
            p { b { (scoreboard::standing(record)) } ". Leg " (record.legs().len()) " stands at " (scores.join(" v ")) "." }
            a #resume.button.primary href=(route(MATCH, id)) { "Go on with this match" }
        }
    }
}

pub fn view(form: Form) -> Markup {
    let known = Players::sent(form.fields);
    let firsts: Vec<_> = SEATS.iter().map(|seat| seat.word).zip(FIRSTS).collect();
    let for_each_seat = |control: &dyn Fn(usize, &Seat) -> Markup| {
        html! { .pair { @for (place, seat) in SEATS.iter().enumerate() { div data-seat=(place + 1) { (control(place, seat)) } } } }
    };
    let starts = html! {
        (for_each_seat(&|place, seat| form.line(seat.start, &format!("{} starts on", FIRSTS[place]), "the same", Keys::Decimal)))
        button #fair name="fair" value="1" formaction=(SETUP) { "Make the starts fair" }
        p.faint { "Weaker players start lower, so that each leg is as near to even as it can be." }
    };
    let more = html! {
        (rules::other_controls(form))
        (form.select("sets", "Sets", &SETS))
        (for_each_seat(&|place, seat| doubles(form, seat, &known, &format!("{}'s doubles", FIRSTS[place]))))
    };
    let folded = [
        rules::unusual(form.fields),
        vec!["sets"],
        SEATS.map(|seat| seat.prefer).to_vec(),
    ];
    html! {
        form #setup.card.setup action=(LEG) {
            // The Enter key presses a form's first button.
            button.spoken tabindex="-1" aria-hidden="true" { "Start" }
            h1 { "New match" }
            (form.radios("players", "Players", &PLAYERS))
            @for (place, seat) in SEATS.iter().enumerate() {
                .seat data-seat=(place + 1) { (player(form, place, seat, &known)) }
            }
            .pair {
                (form.line("start", "Start from", &USUAL_START.to_string(), Keys::Decimal))
                (form.select("legs", "Legs", &LEGS))
            }
            (rules::finish_control(form))
            div data-seat="2" {
                (form.select("first", "First to throw", &firsts))
                (form.folded("Different starts", &SEATS.map(|seat| seat.start), starts))
            }
            (form.folded("More rules", &folded.concat(), more))
            (form.error("leg"))
            button #play.primary { "Start a new match" }
            datalist #known data-usual=(usual_average()) {
                @for player in &known.0 { option value=(player.name) data-average=(player.match_average) {} }
            }
        }
    }
}

fn player(form: Form, place: usize, seat: &Seat, known: &Players) -> Markup {
    let name = html! {
        input id=(seat.name) name=(seat.name) value=(form.fields.typed(seat.name)) list="known"
            placeholder=(seat.name(form.fields)) data-average-field=(seat.match_average) autocomplete="off"
            aria-invalid=[form.invalid(seat.name)] aria-describedby={ (seat.name) "-error" };
    };
    html! {
        .pair {
            (form.labelled(seat.name, FIRSTS[place], name))
            (skill(form, seat, known))
        }
        @if place > 0 { (form.tick(seat.bot, "A bot throws")) }
    }
}

/// The match average, unless the address gave the skill in another way.
pub fn skill(form: Form, seat: &Seat, known: &Players) -> Markup {
    let remembered = known
        .find(seat.name(form.fields))
        .map(|one| one.match_average.to_string());
    let others = [
        (seat.sigma, "Scatter, in mm"),
        (seat.average, "Average in practice"),
    ];
    match others
        .into_iter()
        .find(|(name, _)| form.fields.is_ticked(name))
    {
        Some((name, label)) => form.line(name, label, "", Keys::Text),
        None => form.line(
            seat.match_average,
            "Match average",
            &remembered.unwrap_or_else(usual_average),
            Keys::Decimal,
        ),
    }
}

pub fn doubles(form: Form, seat: &Seat, known: &Players, label: &str) -> Markup {
    let remembered = known
        .find(seat.name(form.fields))
        .map(|one| spaced(&one.preferred()));
    let remembered = remembered.filter(|doubles| !doubles.is_empty());
    form.line(
        seat.prefer,
        label,
        remembered.as_deref().unwrap_or("the usual ones"),
        Keys::Text,
    )
}

fn usual_average() -> String {
    format!("{:.0}", usual_skill().match_average())
}
