//! Where to aim. The script fetches it after the leg, so that a tap never waits for a solve.

use std::sync::Arc;

use chalker_answers::darts::aim::{heatmap, words};
use chalker_answers::darts::tables::Pairing;
use chalker_darts::{AIM_RADIUS, AimAdvice, Goal, StrategyError, Turn};
use maud::{Markup, PreEscaped, html};

use super::play::Play;
use super::tables::{Table, Tables, Throw};
use crate::limits;
use crate::response::{Reply, Response};

/// What the leg shows until its [`reply`] arrives, under the same ids.
pub fn placeholders(url: &str) -> Markup {
    html! { p #aim data-source=(url) {} p #outlook {} #map {} #table-status {} }
}

/// The aim for the best chance to win if that table is ready, and else for the fewest visits.
pub fn reply(tables: &Arc<Tables>, play: &Play) -> Reply {
    let (settings, leg, thrower) = (play.settings, play.record.side(), play.record.thrower());
    let (game, start) = (&settings.game, settings.start);
    let turn = Turn::within(leg.visit_start(), leg.position(), leg.darts_left());
    let (skill, mut duel, mut status) = (settings.players[thrower].skill, None, None);
    if settings.players.len() == 2 {
        let (rival, other) = (
            settings.players[1 - thrower].skill,
            play.legs()[1 - thrower].position(),
        );
        let starts = [game.start(start.min(limits::DUEL_START)); 2];
        let (pairing, side) = Pairing::of(game, [skill, rival], starts);
        let is_covered = turn.visit_start().score().max(other.score()) <= limits::DUEL_START;
        match tables.duels.ask(&pairing) {
            Table::Ready(table) if is_covered => duel = Some((table, side, (rival, other))),
            table => status = Some(table_status(&table)),
        }
    }
    let (game, against) = (game.clone(), duel.as_ref().map(|duel| duel.2));
    let throw = Throw {
        game,
        skill,
        turn,
        against,
    };
    let respond = |aim| {
        Response::Html(
            200,
            html! { (aim) #table-status { (status.unwrap_or_default()) } },
        )
    };
    if let Some(aim) = tables.aims.find(&throw) {
        return Reply::Now(respond(aim));
    }
    let tables = Arc::clone(tables);
    Reply::AfterSolve(Box::new(move || {
        let advise = || match duel {
            Some((duel, side, (_, other))) => duel.advise(side, turn, other),
            None => tables.solo(&throw.game, skill, start)?.advise(turn),
        };
        respond(tables.aims.get(&throw, || advice(&throw, advise())))
    }))
}

/// The script asks again for as long as there is a `progress`.
fn table_status(table: &Table) -> Markup {
    html! {
        @match table {
            Table::Solving(percent) => label { "Working out the chance to win" progress max="100" value=(percent) {} },
            Table::Waiting => label { "Waiting for another leg's table" progress {} },
            Table::Ready(..) => { "The chance to win shows from " (limits::DUEL_START) " each" },
            Table::Failed(reason) => { "No chance to win: " (reason) },
        }
    }
}

fn advice(throw: &Throw, advice: Result<AimAdvice, StrategyError>) -> Markup {
    let advice = match advice {
        Ok(advice) => advice,
        Err(reason) => return html! { p #aim { "No aim: " (reason) } p #outlook {} #map {} },
    };
    let best = advice.best();
    html! {
        p #aim {
            "For the leg, aim at " b { (words::place(advice.layout(), best.point())) }
            @if let Some(meant) = words::on_purpose(&throw.game, throw.turn, best) { "; " (meant) }
        }
        p #outlook.win[advice.goal() == Goal::WinChance] { (words::outlook(advice.goal(), best.value)) }
        (map(&advice))
    }
}

fn map(advice: &AimAdvice) -> Markup {
    let (layout, scale) = (advice.layout(), heatmap::Scale::of(advice));
    let (best, corner, side) = (advice.best(), -AIM_RADIUS, 2 * AIM_RADIUS);
    // The `svg` crate escapes its own text.
    let drawn = |part: &dyn ToString| PreEscaped(part.to_string());
    html! {
        #map {
            button #enlarge type="button" data-do="enlarge" aria-expanded="false"
                aria-label={ "Heat map; the best aim is " (words::coordinates(best)) } {
                svg.heat viewBox=(format!("{corner} {corner} {side} {side}")) {
                    (drawn(&heatmap::heat(advice, scale)))
                    (drawn(&heatmap::wires(layout)))
                    g.numbers { (drawn(&heatmap::numbers(layout))) }
                    g.marker { (drawn(&heatmap::marker(best.point()))) }
                }
                svg.legend viewBox="-205 -22 410 56" { (drawn(&heatmap::legend(advice.goal(), scale))) }
            }
        }
    }
}
