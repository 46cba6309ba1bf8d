//! Where to aim. The script fetches it after the leg, so that a tap never waits for a solve.

use chalker_darts::{AIM_RADIUS, AimAdvice, Goal, Position, Skill, StrategyError, Turn};
use maud::{Markup, PreEscaped, html};

use super::duels::{Pairing, Table};
use super::play::Play;
use super::settings::Settings;
use super::tables::{Tables, Throw};
use crate::darts::aim::{heatmap, words};
use crate::serve::lane::Failure;
use crate::serve::limits;

/// Where a leg stands.
pub struct Moment {
    thrower: usize,
    turn: Turn,
    against: Option<(Skill, Position)>,
}

impl Moment {
    pub fn of(play: &Play) -> Self {
        let (leg, other) = (play.current(), 1 - play.thrower);
        let against = play.settings.players.get(other).zip(play.legs.get(other));
        Self {
            thrower: play.thrower,
            turn: Turn::within(leg.visit_start(), leg.position(), leg.darts_left()),
            against: against.map(|(player, leg)| (player.skill, leg.position())),
        }
    }
}

/// What the leg shows until [`parts`] arrive, under the same ids.
pub fn placeholders(url: &str) -> Markup {
    html! { p #aim data-source=(url) {} p #outlook {} #map {} #table-status {} }
}

/// The aim for the best chance to win if that table is ready, and else for the fewest visits.
pub async fn parts(
    tables: &Tables,
    settings: &Settings,
    moment: Moment,
) -> Result<Markup, Failure> {
    let Moment {
        thrower,
        turn,
        against,
    } = moment;
    let (game, skill) = (&settings.game, settings.players[thrower].skill);
    let throw = |against| Throw {
        game: game.clone(),
        skill,
        turn,
        against,
    };
    let mut status = None;
    if let (Some((_, other)), [first, second]) = (against, &settings.players[..]) {
        let table = tables.duels.ask(&Pairing {
            game: game.clone(),
            skills: [first.skill, second.skill],
            start: game.start(settings.start.min(limits::DUEL_START)),
        });
        let is_covered = turn.visit_start().score().max(other.score()) <= limits::DUEL_START;
        match table {
            Table::Ready(duel, side) if is_covered => {
                let side = if thrower == 0 { side } else { side.other() };
                let work = tables
                    .solves
                    .run(move || advice(duel.advise(side, turn, other)));
                let advice = tables.aims.get(throw(against), work).await?;
                return Ok(html! { (advice) #table-status {} });
            }
            table => status = Some(table_status(&table)),
        }
    }
    let work = async {
        let solo = tables.solo(game, skill, settings.start).await?;
        let advise = move || advice(solo.and_then(|solo| solo.advise(turn)));
        tables.solves.run(advise).await
    };
    let advice = tables.aims.get(throw(None), work).await?;
    Ok(html! { (advice) #table-status { @if let Some(status) = status { (status) } } })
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

fn advice(advice: Result<AimAdvice, StrategyError>) -> Markup {
    let advice = match advice {
        Ok(advice) => advice,
        Err(reason) => return html! { p #aim { "No aim: " (reason) } p #outlook {} #map {} },
    };
    let best = advice.best();
    html! {
        p #aim { "For the leg, aim at " b { (words::place(advice.layout(), best.point())) } }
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
