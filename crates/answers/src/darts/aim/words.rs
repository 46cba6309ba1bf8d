//! Aims and their values in a player's words, which `aim` and the page share.

use std::f64::consts::{PI, TAU};

use chalker_darts::{Aim, Dart, Effect, Game, Goal, Layout, Patch, Point, Position, Ring, Turn};

use crate::darts::words::{darts_in_words, percentage, standing};

/// Nobody aims finer than this, in millimetres.
const FINEST: f64 = 1.5;

/// Such as "121 with 2 darts, against 40".
pub fn question(turn: Option<Turn>, opponent: Option<Position>) -> String {
    let Some(turn) = turn else {
        return "For the most points".to_owned();
    };
    let against = opponent.map(|opponent| format!(", against {}", standing(opponent)));
    let darts = darts_in_words(turn.darts_left());
    format!(
        "{} with {darts}{}",
        standing(turn.position()),
        against.unwrap_or_default()
    )
}

/// An aim that busts or scores nothing looks like a mistake unless it is said to be meant.
pub fn on_purpose(game: &Game, turn: Turn, aim: Aim) -> Option<String> {
    let (what, score) = match game.throw(turn.position(), aim.bed) {
        Effect::Bust => ("busts, and puts you back", turn.visit_start()),
        Effect::Continue(next) if next == turn.position() => {
            ("scores nothing, and keeps you", next)
        }
        _ => return None,
    };
    Some(format!("a dart right there {what} on {}", standing(score)))
}

/// Such as "T19, a little towards the 7".
pub fn place(layout: &Layout, point: Point) -> String {
    let number = layout.numbers()[layout.sector_at(point)];
    let (radius, patch) = (point.radius(), layout.patch_at(point));
    let parts = match patch {
        Some(patch) if patch.bed == Dart::BULLSEYE && radius < FINEST => {
            return "the bullseye".to_owned();
        }
        Some(patch) if patch.bed.is_bull() => {
            let bull = if patch.bed == Dart::BULLSEYE {
                "bullseye"
            } else {
                "outer bull"
            };
            return format!("the {bull}, {radius:.0} mm out towards the {number}");
        }
        Some(patch) => [Some(patch.bed.to_string()), depth(layout, patch, radius)],
        None => {
            let edge = layout.bed_at(Point::polar(layout.radius() - 0.01, point.angle()));
            let beyond = (radius - layout.radius()).max(1.0);
            [Some(format!("a point {beyond:.0} mm outside {edge}")), None]
        }
    };
    let parts: Vec<String> = parts
        .into_iter()
        .chain([side(layout, point)])
        .flatten()
        .collect();
    parts.join(", ")
}

/// How far out in `patch`, where that is worth saying.
fn depth(layout: &Layout, patch: &Patch, radius: f64) -> Option<String> {
    let (inwards, outwards) = (radius - patch.inner, patch.outer - radius);
    if patch.bed.ring() != Some(Ring::Single) {
        let edge = if inwards < outwards { "inner" } else { "outer" };
        return (inwards.min(outwards) < FINEST).then(|| format!("on its {edge} wire"));
    }
    // A single has two long parts, so it is placed by the nearer ring.
    let (gap, way, beyond) = if inwards < outwards {
        (inwards, "outside", patch.inner - 0.01)
    } else {
        (outwards, "inside", patch.outer + 0.01)
    };
    let neighbour = layout.bed_at(Point::polar(beyond, patch.angle));
    let ring = match neighbour.ring() {
        _ if neighbour.is_bull() => "bull".to_owned(),
        Some(ring) => ring.to_string(),
        None => "edge".to_owned(),
    };
    Some(format!("{:.0} mm {way} the {ring}", gap.max(1.0)))
}

/// Which way from the middle line of its sector, where that is worth saying.
fn side(layout: &Layout, point: Point) -> Option<String> {
    let (numbers, sector) = (layout.numbers(), layout.sector_at(point));
    let sweep = TAU / numbers.len() as f64;
    let turn = (point.angle() - sector as f64 * sweep + PI).rem_euclid(TAU) - PI;
    let step = if turn > 0.0 { 1 } else { numbers.len() - 1 };
    let neighbour = numbers[(sector + step) % numbers.len()];
    let (off_line, to_wire) = (
        turn.abs() * point.radius(),
        (sweep / 2.0 - turn.abs()) * point.radius(),
    );
    let how = match off_line {
        ..FINEST => return None,
        _ if to_wire < FINEST => "on the wire with",
        _ if off_line < to_wire => "a little towards",
        _ => "well towards",
    };
    Some(format!("{how} the {neighbour}"))
}

/// Such as "2 mm left and 105 mm up from the centre".
pub fn coordinates(aim: Aim) -> String {
    let along = |offset: i32, [less, more]: [&str; 2]| {
        let way = if offset < 0 { less } else { more };
        (offset != 0).then(|| format!("{} mm {way}", offset.abs()))
    };
    let moves = [
        along(aim.x, ["left", "right"]),
        along(aim.y, ["down", "up"]),
    ];
    let moves: Vec<String> = moves.into_iter().flatten().collect();
    if moves.is_empty() {
        return "the very centre".to_owned();
    }
    format!("{} from the centre", moves.join(" and "))
}

/// What a value measures, as a title.
pub fn measure(goal: Goal) -> &'static str {
    match goal {
        Goal::Points => "Points a dart",
        Goal::Visits => "Visits to finish",
        _ => "Chance to win",
    }
}

/// A value under its [`measure`].
pub fn value(goal: Goal, value: f64) -> String {
    match goal {
        Goal::Points => format!("{value:.2}"),
        Goal::Visits => format!("{value:.3}"),
        _ => percentage(value, 2),
    }
}

/// The gap between two values.
pub fn cost(goal: Goal, gap: f64) -> String {
    match goal {
        Goal::WinChance => format!("{:.2}%", 100.0 * gap),
        _ => value(goal, gap),
    }
}

/// A value in a sentence, such as "9.579 visits to finish on average, this one included".
pub fn outlook(goal: Goal, worth: f64) -> String {
    let figure = value(goal, worth);
    match goal {
        Goal::Points => format!("{figure} points a dart on average"),
        Goal::Visits => format!("{figure} visits to finish on average, this one included"),
        _ => format!("{figure} chance to win the leg"),
    }
}

#[cfg(test)]
mod tests {
    use chalker_darts::Game;

    use super::*;

    #[test]
    fn places_are_said_as_a_player_would() {
        let layout = Game::default().layout().unwrap();
        for (x, y, expected) in [
            (0, 103, "T20"),
            (-2, 105, "T20, a little towards the 5"),
            (11, 102, "T20, well towards the 1"),
            (15, 102, "T20, on the wire with the 1"),
            (-36, -97, "T19, a little towards the 7"),
            (0, -169, "D3, on its outer wire"),
            (0, 120, "S20, 13 mm outside the treble"),
            (150, 0, "S6, 12 mm inside the double"),
            (-30, 0, "S11, 14 mm outside the bull"),
            (0, 190, "a point 20 mm outside D20"),
            (1, 0, "the bullseye"),
            (-4, 0, "the bullseye, 4 mm out towards the 11"),
            (0, -10, "the outer bull, 10 mm out towards the 3"),
        ] {
            let point = Point {
                x: x.into(),
                y: y.into(),
            };
            assert_eq!(place(&layout, point), expected);
        }
    }
}
