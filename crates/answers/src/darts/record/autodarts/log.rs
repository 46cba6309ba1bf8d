//! The little that is kept of an Autodarts file.

use std::ops::Range;

use chalker_darts::{Dart, Point};

/// The millimetres in one unit of Autodarts' coordinates, whose y points up as ours does.
pub const UNIT: f64 = 170.0;

/// It has a bed, a point or both, unless it is unseen.
#[derive(Clone, Copy, PartialEq)]
pub struct Throw {
    pub bed: Option<Dart>,
    pub point: Option<Point>,
    /// A bounce-out, or a miss that the app filled in.
    pub is_unseen: bool,
}

pub struct Turn {
    /// Places among [`Log::throws`].
    pub throws: Range<u32>,
    /// A place among [`Log::ids`].
    pub player: u8,
    /// Which list of `turns` holds it. A match has one for each leg.
    pub list: u32,
    pub round: Option<u16>,
    /// The score that it left, and the points that it scored.
    pub scores: Option<[u16; 2]>,
}

#[derive(Default)]
pub struct Settings {
    pub variant: Option<String>,
    pub start: Option<u32>,
    pub in_mode: Option<String>,
    pub out_mode: Option<String>,
    pub bull_mode: Option<String>,
    pub legs_to_win: Option<u32>,
    pub sets_to_win: Option<u32>,
    pub date: Option<String>,
}

#[derive(Default)]
pub struct Log {
    pub throws: Vec<Throw>,
    pub turns: Vec<Turn>,
    /// Each `playerId`, in the order of their first turns. Turns that have none share an empty one.
    pub ids: Vec<String>,
    /// The ids and names of the list `players`.
    pub listed: Vec<(String, String)>,
    pub settings: Settings,
    /// How many darts were left out because the state before had them too.
    pub repeats: usize,
}

impl Log {
    pub fn throws_of(&self, turn: &Turn) -> &[Throw] {
        &self.throws[turn.throws.start as usize..turn.throws.end as usize]
    }

    /// By place among [`Log::ids`].
    pub fn names(&self) -> Vec<&str> {
        let name = |id: &'_ String| self.listed.iter().position(|(listed, _)| listed == id);
        (self.ids.iter())
            .map(|id| name(id).map_or(id.as_str(), |place| &self.listed[place].1))
            .collect()
    }

    /// Whether it says that it is x01, or its scores count down as in x01.
    pub fn is_x01(&self) -> bool {
        if let Some(variant) = &self.settings.variant {
            return variant.eq_ignore_ascii_case("x01");
        }
        let mut last = [None; 256];
        let mut counts_down = |turn: &Turn| {
            let Some([left, points]) = turn.scores.map(|scores| scores.map(u32::from)) else {
                return false;
            };
            last[usize::from(turn.player)].replace(left) == Some(left + points) && points > 0
        };
        self.settings.start.is_some() || self.turns.iter().any(&mut counts_down)
    }
}
