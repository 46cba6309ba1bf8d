//! The form for the rules and the players.

use chalker_answers::darts::boards;
use maud::{Markup, html};

use super::settings::{SEATS, Seat, USUAL_AVERAGE, USUAL_START};
use crate::form::{Form, Keys, hidden};
use crate::paths::LEG;

const DOUBLE: (&str, &str) = ("double", "Double");
const MASTER: (&str, &str) = ("master", "Master");
const STRAIGHT: (&str, &str) = ("straight", "Straight");

pub fn view(form: Form) -> Markup {
    let [player, opponent] = &SEATS;
    let boards: Vec<_> = boards::built_in().collect();
    let boards: Vec<_> = boards
        .iter()
        .map(|(name, board)| (*name, board.name()))
        .collect();
    let more = html! {
        (form.radios("in", "Start on", &[STRAIGHT, DOUBLE, MASTER]))
        (form.radios("bull", "Bull", &[("split", "25 and 50"), ("fat", "All 50")]))
        .pair {
            (form.select("board", "Board", &boards))
            (form.line("prefer", "Your favourite doubles", "the usual ones", Keys::Text))
            (form.line(player.sigma, "Your sigma, in mm", "from the average", Keys::Text))
            .for-two { (form.line(opponent.sigma, "Their sigma", "from the average", Keys::Text)) }
        }
    };
    let is_unusual = |(name, usual)| form.fields.given(name).is_some_and(|given| given != usual);
    let unusual = [
        ("in", STRAIGHT.0),
        ("bull", "split"),
        ("board", boards[0].0),
    ];
    let mut folded = vec!["prefer", player.sigma, opponent.sigma];
    folded.extend(
        unusual
            .into_iter()
            .filter(|&one| is_unusual(one))
            .map(|(name, _)| name),
    );
    html! {
        form.card.setup action=(LEG) {
            h1 { "Play a leg" }
            (form.radios("players", "Players", &[("1", "Alone"), ("2", "Two")]))
            (seat(form, player, "Your"))
            .for-two {
                (seat(form, opponent, "Their"))
                (form.radios("first", "First to throw", &[("player", "You"), ("opponent", "They")]))
            }
            (form.line("start", "Start from", &USUAL_START.to_string(), Keys::Decimal))
            (form.radios("out", "Finish on", &[DOUBLE, MASTER, STRAIGHT]))
            (form.folded("More rules", &folded, more))
            (hidden(&form.fields.only(&["pad"])))
            // First, so that the Enter key does not throw the leg away.
            @if let Some(leg) = form.fields.given("leg") {
                button #resume name="leg" value=(leg) aria-invalid=[form.invalid("leg")] {
                    "Go on with the same leg"
                }
            }
            (form.error("leg"))
            button #play.primary { "Start a new leg" }
            (form.error("darts-left"))
        }
    }
}

fn seat(form: Form, seat: &Seat, whose: &str) -> Markup {
    let average = format!("{whose} 3-dart average");
    html! {
        .pair {
            (form.line(seat.average, &average, USUAL_AVERAGE, Keys::Decimal))
            (form.line(seat.name, &format!("{whose} name"), seat.usual_name, Keys::Text))
        }
    }
}
