//! The one thing to throw, as it would be called across the room.

use chalker_darts::{Effect, Game, Instruction, Layout, Route, Turn};

use super::aim::words::{aim_at, name, place};
use super::words::{called, capitalised, chalked_up, standing};

#[derive(Debug, PartialEq)]
pub struct Call {
    /// Such as "Treble 20" or "Bust on purpose".
    pub headline: String,
    /// The rest of the route, such as "then T19 Bull".
    pub then: Option<String>,
    /// Where exactly, or why, if the headline does not say it.
    pub remark: Option<String>,
    pub is_finish: bool,
}

impl Call {
    /// The first dart of a route, for a board on which no aim can be worked out.
    pub fn of_route(route: &Route) -> Self {
        let (first, rest) = (route.darts()[0], &route.darts()[1..]);
        let then = match (rest, route.leaves()) {
            ([], 0) => None,
            ([], left) => Some(format!("to leave {left}")),
            (_, 0) => Some(format!("then {}", chalked_up(rest))),
            (_, left) => Some(format!("then {}, to leave {left}", chalked_up(rest))),
        };
        Self {
            headline: capitalised(&called(first)),
            then,
            remark: None,
            is_finish: route.is_finish(),
        }
    }

    pub fn new(game: &Game, layout: &Layout, turn: Turn, instruction: &Instruction) -> Self {
        let (point, back) = (instruction.aim.point(), standing(turn.visit_start()));
        let busts = game.throw(turn.position(), instruction.aim.bed) == Effect::Bust;
        let Some(route) = &instruction.route else {
            let (headline, then) = match busts {
                true => ("Bust on purpose", format!("to go back to {back}")),
                false => (
                    "Miss on purpose",
                    format!("to stay on {}", standing(turn.position())),
                ),
            };
            let remark = Some(format!("aim {}", aim_at(layout, point)));
            return Self {
                headline: headline.to_owned(),
                then: Some(then),
                remark,
                is_finish: false,
            };
        };
        let (bed, place) = (name(layout, instruction.bed, point), place(layout, point));
        let finer = match place.strip_prefix(&bed) {
            Some(finer) => finer.strip_prefix(", ").map(str::to_owned),
            None => Some(format!("aim {}", aim_at(layout, point))),
        };
        let mut call = Self {
            headline: capitalised(&bed),
            remark: finer,
            ..Self::of_route(route)
        };
        if busts {
            call.headline += " or bust";
            call.then = Some(format!("a bust is meant: back to {back}"));
        }
        call
    }
}
