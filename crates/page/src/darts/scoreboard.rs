//! Where every player stands, and the visits that got them there.

use chalker_answers::darts::score::remark;
use chalker_answers::darts::words::chalked_up;
use chalker_darts::{Match, Visit};
use maud::{Markup, html};

pub fn scores(record: &Match) -> Markup {
    let (won, count) = (record.won(), record.players().len());
    let has_sets = record
        .format()
        .is_some_and(|format| format.sets_to_win() > 1);
    let has_legs = count > 1 && (record.legs().len() > 1 || record.format().is_some());
    html! {
        .scores.many[count > 2] {
            @for (place, (player, leg)) in record.players().iter().zip(record.leg().sides()).enumerate() {
                @let is_up = place == record.thrower();
                .score.up[is_up] aria-current=[is_up.then_some("true")] {
                    .name { (player.name()) }
                    .won {
                        @if has_sets { b.sets title="Sets" { (won[place].sets) } }
                        @if has_legs { b.legs title="Legs" { (won[place].legs) } }
                    }
                    .remaining { (leg.position().score()) }
                    .average { @if let Some(average) = record.figures(place).average { (format!("avg {average:.1}")) } }
                    .last { @if let Some(visit) = leg.visits().last() { (last_visit(visit)) } }
                }
            }
        }
    }
}

fn last_visit(visit: &Visit) -> Markup {
    let remark = Some(remark(visit)).filter(|remark| !remark.is_empty() && !visit.is_finish());
    html! {
        span { (chalked_up(visit.darts())) } " "
        b.bust[visit.is_bust()] { (remark.unwrap_or_else(|| visit.scored().to_string())) }
    }
}

/// The chalkboard: every visit of the leg, the latest first.
pub fn visits(record: &Match) -> Markup {
    let sides = record.leg().sides();
    let rounds = sides.iter().map(|leg| leg.visits().len()).max();
    html! {
        table #visits {
            thead { tr { @for player in record.players() { th colspan="2" { (player.name()) } } } }
            tbody {
                @for round in (0..rounds.unwrap_or(0)).rev() {
                    tr {
                        @for leg in sides {
                            @if let Some(visit) = leg.visits().get(round) {
                                td {
                                    (visit.scored()) " " b.bust[visit.is_bust()] { (remark(visit)) }
                                    small { (chalked_up(visit.darts())) }
                                }
                                td.figure.faint { (visit.end().score()) }
                            } @else { td {} td {} }
                        }
                    }
                }
            }
        }
    }
}

/// Such as "Ann 2, Bob 1": sets if the match has them, and else legs.
pub fn standing(record: &Match) -> String {
    let has_sets = record
        .format()
        .is_some_and(|format| format.sets_to_win() > 1);
    let players = record.players().iter().zip(record.won());
    let scores = players.map(|(player, won)| {
        format!(
            "{} {}",
            player.name(),
            if has_sets { won.sets } else { won.legs }
        )
    });
    scores.collect::<Vec<_>>().join(", ")
}

/// Such as "501, double out, first to 2 legs".
pub fn terms(record: &Match) -> String {
    let mut starts: Vec<_> = record
        .players()
        .iter()
        .map(|one| one.start().to_string())
        .collect();
    if starts.iter().all(|start| *start == starts[0]) {
        starts.truncate(1);
    }
    let length = record.format().map(
        |format| match (format.legs_to_win(), format.sets_to_win()) {
            (1, 1) => ", one leg".to_owned(),
            (legs, 1) | (1, legs) => format!(", first to {legs} legs"),
            (legs, sets) => format!(", first to {sets} sets, each first to {legs} legs"),
        },
    );
    format!(
        "{}, {}{}",
        starts.join(" v "),
        record.game(),
        length.unwrap_or_default()
    )
}
