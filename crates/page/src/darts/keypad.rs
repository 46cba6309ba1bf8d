//! The keypad for visit totals.

use chalker_darts::{DARTS_PER_VISIT, Entry, Game, Leg};
use maud::{Markup, html};

/// Offered in the row that has the ways to finish once there are any.
const COMMON_TOTALS: [u32; 3] = [26, 45, 60];

pub fn draw(game: &Game, leg: &Leg) -> Markup {
    let total = leg.position().score();
    let digit = |digit: u32| html! { button type="button" data-digit=(digit) { (digit) } };
    html! {
        .keypad {
            @if game.can_finish(leg.position(), DARTS_PER_VISIT) {
                @for darts in 1..=DARTS_PER_VISIT {
                    button.quick type="button" data-enter=(Entry::TotalIn { total, darts })
                        disabled[!game.can_finish(leg.position(), darts)] { "Out in " (darts) }
                }
            } @else {
                @for total in COMMON_TOTALS {
                    button.quick type="button" data-enter=(total)
                        disabled[!game.is_possible_total(total)] { (total) }
                }
            }
            @for number in 1..=9 { (digit(number)) }
            button type="button" data-do="erase" aria-label="Erase a digit" { "←" }
            (digit(0))
            button #submit.primary form="entry" { "Enter" }
        }
    }
}
