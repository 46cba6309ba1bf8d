//! The best play within a visit, given what it is worth to end the visit on each lower score.
//!
//! The one thing that a state owes to where its visit began is the worth of going back there, after
//! a bust or three misses. Under a fixed policy the state's value is a line in that worth, so under
//! the best policy it is convex. Each state keeps the lines found so far, and searches again only
//! where their chords leave room for a better one.

use super::player::Player;
use crate::game::{DARTS_PER_VISIT, Effect, Position};

/// The scores remembered below the newest: more than three of the highest dart.
const REMEMBERED: usize = 256;
/// The beds of any board, and a miss.
const MOST_OUTCOMES: usize = 84;

/// By darts in hand, the searches to spend on narrowing a gap before one at the worth asked about.
const PROBES: [u32; DARTS_PER_VISIT as usize] = [0, 2, 0];
/// How far to search beyond the known tangents, as a share of their span.
const GALLOP: f64 = 0.5;

/// What a policy is worth, as `base + stay ×` the worth of going back to the start of the visit.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Line {
    pub(super) base: f64,
    /// The chance of going back.
    pub(super) stay: f64,
    /// The expected darts in hand when the leg is won, over the visits that do not go back.
    pub(super) spare: f64,
}

impl Line {
    const BACK: Self = Self {
        base: 0.0,
        stay: 1.0,
        spare: 0.0,
    };

    pub(super) fn at(self, back: f64) -> f64 {
        self.base + self.stay * back
    }
}

/// What is known of one state.
#[derive(Clone, Default)]
enum Known {
    #[default]
    Nothing,
    /// The state cannot go back.
    Always(Line),
    /// The best line at each of some worths of going back, in ascending order.
    Tangents(Vec<(f64, Line)>),
}

/// One player's visits, against one state of the world outside the visit.
pub(super) struct Visits {
    /// The most that a dart scores.
    highest_dart: u32,
    /// The worth of winning.
    win: f64,
    tolerance: f64,
    /// By darts in hand, then score.
    states: [Vec<Known>; DARTS_PER_VISIT as usize],
}

impl Visits {
    /// Each dart's aim may fall short of the best by about `tolerance`.
    pub(super) fn new(player: &Player, win: f64, tolerance: f64) -> Self {
        Self {
            highest_dart: player.game.highest_dart(),
            win,
            tolerance,
            states: std::array::from_fn(|_| vec![Known::Nothing; REMEMBERED]),
        }
    }

    /// Says what ending a visit on `score` is worth. Scores come in ascending order.
    pub(super) fn settle(&mut self, score: u32, worth: f64, spare: f64) {
        let slot = score as usize % REMEMBERED;
        for states in &mut self.states {
            states[slot] = Known::Nothing;
        }
        // No visit from a higher score reaches these, and their tangents are most of the memory.
        for thrown in 1..DARTS_PER_VISIT {
            if let Some(passed) = score.checked_sub(thrown * self.highest_dart) {
                let states = &mut self.states[(DARTS_PER_VISIT - thrown) as usize];
                states[passed as usize % REMEMBERED] = Known::Nothing;
            }
        }
        self.states[0][slot] = Known::Always(Line {
            base: worth,
            stay: 0.0,
            spare,
        });
    }

    /// The best policy for a whole visit from `start`, when going back is worth `back`.
    pub(super) fn whole(&mut self, player: &Player, start: Position, back: f64) -> Line {
        self.search(player, true, start, DARTS_PER_VISIT, back)
    }

    /// What each bed, then a miss, is worth at `position` in a visit that began at `start`.
    pub(super) fn outcomes(
        &mut self,
        player: &Player,
        start: Position,
        position: Position,
        darts: u32,
        back: f64,
    ) -> Vec<f64> {
        let mut lines = [Line::BACK; MOST_OUTCOMES];
        let count = self.follow(player, position == start, position, darts, back, &mut lines);
        lines[..count].iter().map(|line| line.at(back)).collect()
    }

    /// Fills `lines` with what follows each outcome of the next dart, and counts them.
    fn follow(
        &mut self,
        player: &Player,
        at_start: bool,
        position: Position,
        darts: u32,
        back: f64,
        lines: &mut [Line],
    ) -> usize {
        let unmoved = match (at_start, darts - 1) {
            (true, 0) => Line::BACK,
            (true, left) => self.search(player, true, position, left, back),
            (false, left) => self.line(player, position.score(), left, back),
        };
        let effects = player.moves.effects(position);
        for (line, &effect) in lines.iter_mut().zip(effects) {
            *line = match effect {
                Effect::Continue(next) if next == position => unmoved,
                Effect::Continue(next) => self.line(player, next.score(), darts - 1, back),
                Effect::Bust => Line::BACK,
                Effect::Finish => Line {
                    base: self.win,
                    stay: 0.0,
                    spare: (darts - 1).into(),
                },
            };
        }
        effects.len()
    }

    fn search(
        &mut self,
        player: &Player,
        at_start: bool,
        position: Position,
        darts: u32,
        back: f64,
    ) -> Line {
        let mut lines = [Line::BACK; MOST_OUTCOMES];
        let count = self.follow(player, at_start, position, darts, back, &mut lines);
        let values = lines.map(|line| line.at(back));
        let miss = lines[count - 1];
        let mut best = miss;
        for (bed, chance) in player
            .aims()
            .best(&values[..count], self.tolerance)
            .chances()
        {
            best.base += chance * (lines[bed].base - miss.base);
            best.stay += chance * (lines[bed].stay - miss.stay);
            best.spare += chance * (lines[bed].spare - miss.spare);
        }
        best
    }

    /// The best policy from a settled `score`.
    #[inline]
    fn line(&mut self, player: &Player, score: u32, darts: u32, back: f64) -> Line {
        match &self.states[darts as usize][score as usize % REMEMBERED] {
            Known::Always(line) => *line,
            _ => self.refine(player, score, darts, back),
        }
    }

    fn refine(&mut self, player: &Player, score: u32, darts: u32, back: f64) -> Line {
        let (position, slot) = (Position::on(score), score as usize % REMEMBERED);
        let mut probes = 0;
        loop {
            let probe = match &self.states[darts as usize][slot] {
                Known::Tangents(tangents) => match consult(tangents, back, self.tolerance) {
                    Ok(line) => return line,
                    Err(probe) if probes < PROBES[darts as usize] => probe,
                    Err(_) => back,
                },
                _ => back,
            };
            probes += 1;
            let line = self.search(player, false, position, darts, probe);
            match &mut self.states[darts as usize][slot] {
                Known::Tangents(tangents) => {
                    let place = tangents.partition_point(|&(at, _)| at < probe);
                    tangents.insert(place, (probe, line));
                }
                unknown if player.can_bust(score, darts) => {
                    *unknown = Known::Tangents(vec![(probe, line)])
                }
                unknown => *unknown = Known::Always(line),
            }
            if probe == back {
                return line;
            }
        }
    }
}

/// A line within `tolerance` of the best at `back`, or else where a search would tell the most.
#[inline]
fn consult(tangents: &[(f64, Line)], back: f64, tolerance: f64) -> Result<Line, f64> {
    let place = tangents.partition_point(|&(at, _)| at < back);
    let (lowest, highest) = (tangents[0].0, tangents[tangents.len() - 1].0);
    // The slope is a chance, which bounds the value beyond the last tangent on either side.
    let (line, room, probe) = match (tangents[..place].last(), tangents.get(place)) {
        (Some(&(left, below)), Some(&(right, above))) => {
            let share = (back - left) / (right - left);
            let chord = below.at(left) + share * (above.at(right) - below.at(left));
            let line = if below.at(back) > above.at(back) {
                below
            } else {
                above
            };
            let crossing = (below.base - above.base) / (above.stay - below.stay);
            let probe = if left < crossing && crossing < right {
                crossing
            } else {
                back
            };
            (line, chord - line.at(back), probe)
        }
        (None, Some(&(_, line))) => (
            line,
            line.stay * (lowest - back),
            back - GALLOP * (highest - back),
        ),
        (Some(&(_, line)), None) => (
            line,
            (1.0 - line.stay) * (back - highest),
            back + GALLOP * (back - lowest),
        ),
        (None, None) => return Err(back),
    };
    if room <= tolerance {
        Ok(line)
    } else {
        Err(probe)
    }
}
