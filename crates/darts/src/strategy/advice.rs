//! The answer to "where should I aim?", from the value of every aim.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use super::error::StrategyError;
use super::player::Player;
use crate::board::{Layout, Point};
use crate::dart::Dart;
use crate::game::Game;
use crate::parallel;
use crate::skill::Skill;
use crate::throw::{AIM_RADIUS, Thrower, aims_at};

/// Chances to win this near the best are told apart by expected visits.
const SAME_CHANCE: f64 = 1e-6;
/// Values this near the best, as a share of the range of the outcomes' values, are a tie.
const TIE: f64 = 1e-7;

/// Aims this few millimetres apart are one and the same to a player.
const SAME_AIM: i32 = 10;

/// What an aim's value measures.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Goal {
    /// The expected points of one dart; more is better.
    Points,
    /// The expected visits to finish, the current one counted as 1; fewer is better.
    Visits,
    /// The chance to win the leg.
    WinChance,
}

/// A point to aim at, in whole millimetres from the centre, and what it is worth.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Aim {
    /// To the right.
    pub x: i32,
    /// Upwards.
    pub y: i32,
    /// The bed under the point, or a miss outside the doubles.
    pub bed: Dart,
    /// Its value, as the [`Goal`] measures it.
    pub value: f64,
}

impl Aim {
    /// Where it is.
    pub fn point(&self) -> Point {
        Point {
            x: self.x.into(),
            y: self.y.into(),
        }
    }
}

/// The best aim for one dart, the next best, and the value of every other.
///
/// Ties go to the aim nearest the centre, then the highest, then the leftmost.
#[derive(Clone, Debug)]
pub struct AimAdvice {
    goal: Goal,
    layout: Layout,
    field: Field,
    best: (i32, i32),
}

/// The expected worth of every aim, higher being better, row by row from the bottom.
#[derive(Clone, Debug)]
struct Field {
    rows: Vec<Vec<f64>>,
    /// The range of the outcomes' worths.
    range: f64,
}

impl Field {
    /// `outcomes` has the worth of each bed, then of a miss.
    fn new(thrower: &Thrower, outcomes: &[f64]) -> Self {
        let miss = outcomes[outcomes.len() - 1];
        let gains: Vec<f64> = outcomes.iter().map(|worth| worth - miss).collect();
        let surface = thrower.surface(&gains);
        let rows = parallel::map((-AIM_RADIUS..=AIM_RADIUS).collect(), |y| {
            let mut row = vec![miss; aims_at(y).count()];
            surface.add_row((*aims_at(y).start()).into(), y.into(), &mut row);
            row
        });
        let extreme = |pick: fn(f64, f64) -> f64| gains.iter().copied().fold(0.0, pick);
        let range = extreme(f64::max) - extreme(f64::min);
        Self { rows, range }
    }

    fn get(&self, (x, y): (i32, i32)) -> Option<f64> {
        let row = self
            .rows
            .get(usize::try_from(y.checked_add(AIM_RADIUS)?).ok()?)?;
        row.get(usize::try_from(x.checked_add(row.len() as i32 / 2)?).ok()?)
            .copied()
    }

    fn aims(&self) -> impl Iterator<Item = ((i32, i32), f64)> + Clone {
        (-AIM_RADIUS..).zip(&self.rows).flat_map(|(y, row)| {
            (-(row.len() as i32 / 2)..)
                .zip(row)
                .map(move |(x, &worth)| ((x, y), worth))
        })
    }

    /// The best of `aims`, with ties broken in the documented order.
    fn best(&self, aims: impl Iterator<Item = ((i32, i32), f64)> + Clone) -> (i32, i32) {
        let order = |&(x, y): &(i32, i32)| (x * x + y * y, Reverse(y), x);
        near_best(aims, TIE * self.range)
            .min_by_key(order)
            .expect("there are aims")
    }

    /// The aims that no neighbour beats.
    fn peaks(&self) -> impl Iterator<Item = (i32, i32)> {
        self.aims().filter_map(|((x, y), worth)| {
            let lower = |dx, dy| self.get((x + dx, y + dy)).is_none_or(|other| other < worth);
            let lower = |(dx, dy): (i32, i32)| lower(dx, dy) && lower(-dx, -dy);
            let is_peak = [(1, 0), (0, 1), (1, 1), (-1, 1)].into_iter().all(lower);
            is_peak.then_some((x, y))
        })
    }
}

fn near_best(
    aims: impl Iterator<Item = ((i32, i32), f64)> + Clone,
    gap: f64,
) -> impl Iterator<Item = (i32, i32)> {
    let best = (aims.clone().map(|(_, worth)| worth)).fold(f64::MIN, f64::max);
    aims.filter_map(move |(aim, worth)| (worth >= best - gap).then_some(aim))
}

impl AimAdvice {
    /// Where one dart scores the most points on average.
    ///
    /// ```
    /// use chalker_darts::{AimAdvice, Game, Skill};
    ///
    /// let best = AimAdvice::most_points(&Game::default(), Skill::round(15.0)?)?.best();
    /// assert_eq!((best.x, best.y), (-2, 105));
    /// assert!((best.value - 21.76207).abs() < 1e-5);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn most_points(game: &Game, skill: Skill) -> Result<Self, StrategyError> {
        let points: Vec<f64> = game.outcomes().map(|dart| dart.points().into()).collect();
        let field = Field::new(&Thrower::new(game, skill)?, &points);
        Ok(Self::of(Goal::Points, game.layout()?, field))
    }

    /// `outcomes` are minus the visits after this one.
    pub(super) fn fewest_visits(player: &Player, outcomes: &[f64]) -> Self {
        let field = Field::new(player.aims().thrower(), outcomes);
        Self::of(Goal::Visits, player.layout.clone(), field)
    }

    pub(super) fn best_chance(player: &Player, chances: &[f64], visits: &[f64]) -> Self {
        let field = Field::new(player.aims().thrower(), chances);
        let mut rivals: Vec<_> = near_best(field.aims(), SAME_CHANCE).collect();
        if rivals.len() > 1 {
            let visits = Field::new(player.aims().thrower(), visits);
            rivals = vec![
                visits.best(
                    rivals
                        .iter()
                        .filter_map(|&aim| Some((aim, visits.get(aim)?))),
                ),
            ];
        }
        Self {
            goal: Goal::WinChance,
            layout: player.layout.clone(),
            field,
            best: rivals[0],
        }
    }

    fn of(goal: Goal, layout: Layout, field: Field) -> Self {
        let best = field.best(field.aims());
        Self {
            goal,
            layout,
            field,
            best,
        }
    }

    /// What the values measure.
    pub fn goal(&self) -> Goal {
        self.goal
    }

    /// The board that the aims lie on.
    pub fn layout(&self) -> &Layout {
        &self.layout
    }

    /// The aim to take.
    pub fn best(&self) -> Aim {
        self.at(self.best.0, self.best.1)
            .expect("the best aim is an aim")
    }

    /// The value of aiming at a point, if it is within [`AIM_RADIUS`] of the centre.
    pub fn value_at(&self, x: i32, y: i32) -> Option<f64> {
        let worth = self.field.get((x, y))?;
        Some(match self.goal {
            Goal::Points => worth.max(0.0),
            Goal::Visits => (1.0 - worth).max(1.0),
            Goal::WinChance => worth.clamp(0.0, 1.0),
        })
    }

    /// For each other bed, the better of its middle and any peak in it; the best first.
    ///
    /// An aim just over the wire from a better one would tell nothing, and is left out.
    pub fn alternatives(&self) -> Vec<Aim> {
        let middles = self.layout.patches().iter().map(|patch| patch.middle());
        let middles = middles.map(|at| (at.x.round() as i32, at.y.round() as i32));
        let worth = |aim: &Aim| self.field.get((aim.x, aim.y)).unwrap_or(f64::MIN);
        let mut by_bed: BTreeMap<Dart, Aim> = BTreeMap::new();
        for aim in middles
            .chain(self.field.peaks())
            .filter_map(|(x, y)| self.at(x, y))
        {
            let held = by_bed.entry(aim.bed).or_insert(aim);
            if worth(&aim) > worth(held) + TIE * self.field.range {
                *held = aim;
            }
        }
        by_bed.remove(&self.best().bed);
        let mut aims: Vec<Aim> = by_bed.into_values().collect();
        aims.sort_by(|a, b| worth(b).total_cmp(&worth(a)));
        let mut listed = vec![self.best()];
        for aim in aims {
            let is_apart =
                |other: &Aim| (aim.x - other.x).pow(2) + (aim.y - other.y).pow(2) > SAME_AIM.pow(2);
            if listed.iter().all(is_apart) {
                listed.push(aim);
            }
        }
        listed.split_off(1)
    }

    fn at(&self, x: i32, y: i32) -> Option<Aim> {
        let mut aim = Aim {
            x,
            y,
            bed: Dart::MISS,
            value: self.value_at(x, y)?,
        };
        aim.bed = self.layout.bed_at(aim.point());
        Some(aim)
    }
}
