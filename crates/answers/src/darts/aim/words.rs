//! Aims and their values in a player's words, which `aim` and the page share.

use chalker_darts::{Aim, Effect, Game, Goal, Position, Turn};

pub use super::place::{aim_at, name, place};
use crate::darts::words::{darts_in_words, percentage, standing};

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
pub fn outlook(goal: Goal, of_aim: f64) -> String {
    let figure = value(goal, of_aim);
    match goal {
        Goal::Points => format!("{figure} points a dart on average"),
        Goal::Visits => format!("{figure} visits to finish on average, this one included"),
        _ => format!("{figure} chance to win the leg"),
    }
}
