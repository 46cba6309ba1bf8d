//! The leg: scores, route, and the controls for the next entry.

use std::sync::Arc;

use chalker_answers::darts::routes::{conditions, percent};
use chalker_answers::darts::score::{averages, remark};
use chalker_answers::darts::words::{darts_in_words, spaced};
use chalker_darts::{Dart, Entry, Leg, Router, Visit};
use maud::{Markup, html};

use super::play::{Pad, Play};
use super::{aim, board, keypad, settings};
use crate::fields::Fields;
use crate::form::{Form, hidden};
use crate::paths::{AIM, LEG};

pub fn view(form: Form, play: &Play, routers: &[Arc<Router>]) -> Markup {
    let (state, leg) = (settings::state(form.fields), play.record.side());
    let pad = Pad::of(form.fields);
    html! {
        #leg.finished[leg.is_finished()] {
            .scores { @for place in 0..play.legs().len() { (score(play, place)) } }
            @if !leg.is_finished() {
                .advice {
                    (route(leg, &routers[play.record.thrower()]))
                    @if play.settings.game.layout().is_ok() {
                        (aim::placeholders(&state.url(AIM)))
                    } @else {
                        p #aim { "There is no best aim, since this board's radii are unknown." }
                    }
                }
            }
            (controls(form, &state, play, pad))
            .pad {
                @match pad {
                    _ if leg.is_finished() => (game_shot(&state, play)),
                    Pad::Board => (board::draw(&play.settings.game)),
                    Pad::Keypad => (keypad::draw(&play.settings.game, leg)),
                }
            }
            .sheet {
                @if play.record.entry_count() > 0 { (visits(play)) }
                @for (player, router) in play.settings.players.iter().zip(routers) {
                    p.faint { (player.name) ": " (conditions(router)) "." }
                }
            }
        }
    }
}

fn score(play: &Play, place: usize) -> Markup {
    let leg = &play.legs()[place];
    let is_up = place == play.record.thrower();
    html! {
        .score.up[is_up] aria-current=[is_up.then_some("true")] {
            .name { (play.settings.players[place].name) }
            .remaining { (leg.position().score()) }
            .average { @if let Some(average) = leg.average() { (format!("avg {average:.1}")) } }
            .last { @if let Some(visit) = leg.visits().last() { (last_visit(visit)) } }
        }
    }
}

fn last_visit(visit: &Visit) -> Markup {
    let remark = if visit.is_finish() {
        String::new()
    } else {
        remark(visit)
    };
    html! {
        (spaced(visit.darts())) " "
        b.bust[visit.is_bust()] { @if remark.is_empty() { (visit.scored()) } @else { (remark) } }
    }
}

fn route(leg: &Leg, router: &Router) -> Markup {
    let darts = darts_in_words(leg.darts_left());
    html! {
        #route {
            @match router.advise(leg.position(), leg.darts_left()) {
                Err(reason) => p.warning { (reason) },
                Ok(advice) => {
                    @let best = advice.best();
                    p.caption {
                        @if best.is_finish() {
                            "Finish with " (darts) " " b { (percent(best)) }
                        } @else {
                            "With " (darts) ", leave " b { (best.leaves()) }
                        }
                    }
                    p.darts.finish[best.is_finish()] { (spaced(best.darts())) }
                    p.fallback { @if let Some(fallback) = advice.fallback() { (fallback) } }
                }
            }
        }
    }
}

fn game_shot(state: &Fields, play: &Play) -> Markup {
    let mut next = state.with("leg", "");
    if play.legs().len() > 1 {
        next.set("first", ["opponent", "player"][play.settings.first]);
    }
    html! {
        .game-shot {
            h1 {
                "Game shot"
                @if play.legs().len() > 1 { ": " (play.settings.players[play.record.thrower()].name) }
            }
            p.lead { (averages(play.record.side()).unwrap_or_default()) }
            a #next-leg.button.primary href=(next.url(LEG)) { "Next leg" }
        }
    }
}

fn controls(form: Form, state: &Fields, play: &Play, pad: Pad) -> Markup {
    let (label, example, blank, other, other_name) = match pad {
        Pad::Board => ("Dart", "T20", Entry::Dart(Dart::MISS), "keypad", "Keypad"),
        Pad::Keypad => ("Visit total", "Total", Entry::Bust, "board", "Board"),
    };
    html! {
        .controls {
            button #undo type="button" data-do="undo" disabled[play.record.entry_count() == 0] { "Undo" }
            @if !play.record.side().is_finished() {
                form #entry action=(LEG) {
                    (hidden(state))
                    input #enter name="enter" value=(form.fields.typed("enter"))
                        aria-label=(label) placeholder=(example) enterkeyhint="go"
                        inputmode=[(pad == Pad::Keypad).then_some("none")]
                        autocomplete="off" autocapitalize="characters" spellcheck="false"
                        aria-invalid=[form.invalid("enter")] aria-describedby="enter-error";
                }
                button #blank.capital type="button" data-enter=(blank) {
                    (blank.to_string().to_lowercase())
                }
                button #switch type="button" data-pad=(other) { (other_name) }
            }
            (form.error("enter"))
        }
    }
}

/// The chalkboard: every visit, the latest first.
fn visits(play: &Play) -> Markup {
    let rounds = play.legs().iter().map(|leg| leg.visits().len()).max();
    html! {
        table #visits {
            thead {
                tr {
                    th { "Visit" }
                    @for player in &play.settings.players {
                        th { (player.name) } th.figure { "Left" }
                    }
                }
            }
            tbody {
                @for round in (0..rounds.unwrap_or(0)).rev() {
                    tr {
                        td.faint { (round + 1) }
                        @for leg in play.legs() {
                            @if let Some(visit) = leg.visits().get(round) {
                                td {
                                    (visit.scored()) " " b.bust[visit.is_bust()] { (remark(visit)) }
                                    small { (spaced(visit.darts())) }
                                }
                                td.figure { (visit.end().score()) }
                            } @else { td {} td {} }
                        }
                    }
                }
            }
        }
    }
}
