//! A point on the board, as players say it.

use std::f64::consts::{PI, TAU};

use chalker_darts::{Dart, Layout, Patch, Point, Ring};

use crate::darts::words::called;

/// Nobody aims finer than this, in millimetres.
const FINEST: f64 = 1.5;
/// "Just outside" reaches this many millimetres off the board.
const JUST: f64 = 8.0;

/// Such as "big 14", "treble 19, a little towards the 7" and "just outside double 8".
pub fn place(layout: &Layout, point: Point) -> String {
    locate(layout, point).1
}

/// What follows "aim": such as "at big 14", "at the bull" and "just outside double 8".
pub fn aim_at(layout: &Layout, point: Point) -> String {
    let (lead, place) = locate(layout, point);
    format!("{lead}{place}")
}

/// As [`called`], but a single is "big" or "small" by where the `aim` lies.
pub fn name(layout: &Layout, bed: Dart, aim: Point) -> String {
    let Some(number) = bed.number().filter(|_| is_single(bed)) else {
        return called(bed);
    };
    let parts = || layout.patches().iter().filter(|patch| patch.bed == bed);
    let has_inner = parts().any(|part| part.outer <= aim.radius());
    let has_outer = parts().any(|part| part.inner > aim.radius());
    match (has_inner, has_outer) {
        (true, false) => format!("big {number}"),
        (false, true) => format!("small {number}"),
        _ => format!("single {number}"),
    }
}

/// The words that lead up to the place in a sentence, and the place.
fn locate(layout: &Layout, point: Point) -> (&'static str, String) {
    let number = layout.numbers()[layout.sector_at(point)];
    let (radius, target) = (point.radius(), layout.target_at(point));
    let named = |bed| name(layout, bed, point);
    let (lead, place) = match layout.patch_at(point) {
        Some(patch) if patch.bed == Dart::BULLSEYE && radius < FINEST => {
            return ("at the ", named(patch.bed));
        }
        Some(patch) if patch.bed.is_bull() => {
            return (
                "at the ",
                format!(
                    "{}, {radius:.0} mm out towards the {number}",
                    named(patch.bed)
                ),
            );
        }
        Some(_) if target.is_bull() => {
            return ("", format!("just outside the bull, towards the {number}"));
        }
        Some(patch) if patch.bed == target => {
            ("at ", named(target) + &depth(layout, patch, radius))
        }
        Some(patch) if radius - patch.inner < patch.outer - radius => {
            ("", format!("just outside {}", named(target)))
        }
        Some(_) => ("", format!("just {} {}", inwards(point), named(target))),
        None if target == Dart::MISS => {
            let edge = layout.bed_at(Point::polar(layout.radius() - 0.01, point.angle()));
            return ("", format!("off the board, beyond {}", named(edge)));
        }
        None => match radius - layout.radius() {
            ..=JUST => ("", format!("just outside {}", named(target))),
            beyond => ("", format!("{beyond:.0} mm outside {}", named(target))),
        },
    };
    let side = side(layout, point).map(|side| format!(", {side}"));
    (lead, place + &side.unwrap_or_default())
}

fn is_single(bed: Dart) -> bool {
    bed.ring() == Some(Ring::Single) && !bed.is_bull()
}

/// The way to the centre. "Just inside" a bed would be taken to mean in it.
fn inwards(Point { x, y }: Point) -> &'static str {
    match (y.abs() > x.abs(), y > 0.0, x > 0.0) {
        (true, true, _) => "below",
        (true, false, _) => "above",
        (false, _, true) => "left of",
        (false, _, false) => "right of",
    }
}

/// How far out in `patch`, after a comma, if it is not about the middle.
fn depth(layout: &Layout, patch: &Patch, radius: f64) -> String {
    let (gap, wire, beyond) = if radius - patch.inner < patch.outer - radius {
        (radius - patch.inner, "inner", patch.inner - 0.01)
    } else {
        (patch.outer - radius, "outer", patch.outer + 0.01)
    };
    let neighbour = layout.bed_at(Point::polar(beyond, patch.angle));
    match neighbour.ring() {
        _ if !is_single(patch.bed) && gap < FINEST => format!(", on its {wire} wire"),
        _ if !is_single(patch.bed) || gap > 0.3 * (patch.outer - patch.inner) => String::new(),
        _ if neighbour.is_bull() => ", near the bull".to_owned(),
        Some(ring) => format!(", near the {ring}"),
        None => ", near the edge".to_owned(),
    }
}

/// Which way from the middle line of its sector, if it is far enough to say.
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

#[cfg(test)]
mod tests {
    use chalker_darts::Game;

    use super::*;

    #[test]
    fn places_are_said_as_a_player_would() {
        let layout = Game::default().layout().unwrap();
        for (x, y, expected) in [
            (0, 103, "treble 20"),
            (-2, 105, "treble 20, a little towards the 5"),
            (11, 102, "treble 20, well towards the 1"),
            (15, 102, "treble 20, on the wire with the 1"),
            (0, 109, "just outside treble 20"),
            (0, 96, "just below treble 20"),
            (-96, 0, "just right of treble 11"),
            (0, -169, "double 3, on its outer wire"),
            (-164, -53, "just outside double 8"),
            (0, 190, "20 mm outside double 20"),
            (0, 220, "off the board, beyond double 20"),
            (-127, 41, "big 14"),
            (-19, -60, "small 19"),
            (0, 118, "big 20, near the treble"),
            (152, 0, "big 6, near the double"),
            (-30, 0, "small 11, near the bull"),
            (1, 0, "bull"),
            (-4, 0, "bull, 4 mm out towards the 11"),
            (0, -10, "outer bull, 10 mm out towards the 3"),
            (0, -18, "just outside the bull, towards the 3"),
        ] {
            let point = Point {
                x: x.into(),
                y: y.into(),
            };
            assert_eq!(place(&layout, point), expected);
        }
    }

    #[test]
    fn a_sentence_takes_each_kind_of_place() {
        let layout = Game::default().layout().unwrap();
        let aim = |y| aim_at(&layout, Point { x: 0.0, y });
        assert_eq!(
            [0.0, 135.0, 173.0].map(aim),
            ["at the bull", "at big 20", "just outside double 20"]
        );
    }
}
