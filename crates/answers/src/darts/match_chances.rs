//! The chances to win a leg and a match.

use std::cmp::Ordering;
use std::io;

use anyhow::{Result, ensure};
use chalker_darts::{
    Averages, Game, MatchFormat, Position, Side, Skill, Solo, StrategyError, fair_starts,
};
use serde::Serialize;

use super::boards::require_radii;
use super::skill::{SkillJson, or_default, write_skills};
use super::tables::{Pairing, Tables, or_no_strategy};
use super::words::percentage;
use crate::format::{Align, Out, terminal_text, write_columns, write_csv};
use crate::{Answer, NoSolution, Notes};

const KEYS: [&str; 6] = [
    "leg_throwing_first",
    "leg_throwing_second",
    "match_throwing_first",
    "match_throwing_second",
    "start",
    "opponent_start",
];

/// The flags of `darts match`.
pub struct Question {
    pub game: Game,
    pub start: u32,
    /// The same as `start` by default.
    pub opponent_start: Option<u32>,
    /// Lower the weaker player's start until a leg is nearest to even.
    pub fair: bool,
    pub best_of_legs: u32,
    pub best_of_sets: u32,
    /// Estimate, with no table.
    pub quick: bool,
    pub skill: Option<Skill>,
    pub opponent_skill: Option<Skill>,
}

pub struct Chances<'a> {
    question: &'a Question,
    players: [(Skill, Averages); 2],
    starts: [u32; 2],
    /// In the order of [`KEYS`].
    chances: [f64; 4],
}

impl Question {
    pub fn answer(
        &self,
        tables: &impl Tables,
        notes: &mut Notes,
    ) -> Result<Result<Chances<'_>, NoSolution>> {
        let format = MatchFormat::best_of(self.best_of_legs, self.best_of_sets)?;
        require_radii(&self.game)?;
        let skill = or_default(self.skill, notes);
        let skills = [skill, self.opponent_skill.unwrap_or(skill)];
        ensure!(
            !self.fair || self.opponent_start.is_none(),
            "--fair chooses the starts, so leave out --opponent-start; --start is the stronger player's"
        );
        or_no_strategy(&self.game, self.solve(tables, skills, format))
    }

    fn solve(
        &self,
        tables: &impl Tables,
        skills: [Skill; 2],
        format: MatchFormat,
    ) -> Result<Chances<'_>, StrategyError> {
        let game = &self.game;
        let mut starts = [self.start, self.opponent_start.unwrap_or(self.start)];
        // A table holds every lower start, unless the players have yet to get in.
        let is_fair_by_table = self.fair && !self.quick && game.start(self.start).is_in();
        if self.fair && !is_fair_by_table {
            starts.copy_from_slice(&fair_starts(game, &skills, self.start)?);
        }
        let (pairing, side) = Pairing::of(game, skills, starts.map(|start| game.start(start)));
        let sides = [side, side.other()];
        let described = |solo: &Solo| (solo.skill(), solo.averages());
        // Each side's chance when it throws first.
        let firsts = |starts: [u32; 2], win_chance: &dyn Fn(Side, Position, Position) -> _| {
            [0, 1].map(|own| {
                win_chance(
                    sides[own],
                    game.start(starts[own]),
                    game.start(starts[1 - own]),
                )
            })
        };
        let ([own, other], players) = if self.quick {
            let race = tables.race(&pairing)?;
            let firsts = firsts(starts, &|side, own, other| {
                race.win_chance(side, own, other)
            });
            (firsts, sides.map(|side| described(race.solo(side))))
        } else {
            let duel = tables.duel(&pairing)?;
            if is_fair_by_table {
                let fair = duel.fair_starts(self.start)?;
                starts = sides.map(|side| fair[usize::from(side == Side::Opponent)]);
            }
            let firsts = firsts(starts, &|side, own, other| {
                duel.win_chance(side, own, other)
            });
            (firsts, sides.map(|side| described(duel.solo(side))))
        };
        let (first, second) = (own?, 1.0 - other?);
        let whole = format.win_chances(first, second);
        Ok(Chances {
            question: self,
            players,
            starts,
            chances: [first, second, whole.0, whole.1],
        })
    }
}

#[derive(Serialize)]
struct Json {
    leg_throwing_first: f64,
    leg_throwing_second: f64,
    match_throwing_first: f64,
    match_throwing_second: f64,
    start: u32,
    opponent_start: u32,
    exact: bool,
    skill: SkillJson,
    opponent_skill: SkillJson,
}

impl Answer for Chances<'_> {
    fn json(&self) -> impl Serialize {
        Json {
            leg_throwing_first: self.chances[0],
            leg_throwing_second: self.chances[1],
            match_throwing_first: self.chances[2],
            match_throwing_second: self.chances[3],
            start: self.starts[0],
            opponent_start: self.starts[1],
            exact: !self.question.quick,
            skill: self.players[0].into(),
            opponent_skill: self.players[1].into(),
        }
    }

    fn text(&self, out: &mut Out) -> io::Result<()> {
        let [own, other] = self.starts;
        if self.question.fair {
            let about = if self.question.quick { "about " } else { "" };
            match own.cmp(&other) {
                Ordering::Less => writeln!(out, "For an even leg, you start on {about}{own}.\n"),
                Ordering::Equal => writeln!(out, "Neither of you needs a start.\n"),
                Ordering::Greater => writeln!(
                    out,
                    "For an even leg, your opponent starts on {about}{other}.\n"
                ),
            }?;
        }
        let header = [
            ("Your chance to win", Align::Left),
            ("Throwing first", Align::Right),
            ("Throwing second", Align::Right),
        ];
        let [first, second, match_first, match_second] =
            self.chances.map(|chance| match self.question.quick {
                true => format!("about {}", percentage(chance, 0)),
                false => percentage(chance, 2),
            });
        let format = match (self.question.best_of_legs, self.question.best_of_sets) {
            (1, 1) => None,
            (most, 1) | (1, most) => Some(format!("the best of {most} legs")),
            (legs, sets) => Some(format!("the best of {sets} sets of {legs} legs")),
        };
        let mut rows = vec![["a leg".to_owned(), first, second]];
        rows.extend(format.map(|format| [format, match_first, match_second]));
        write_columns(&mut *out, &header, rows)?;
        let against = if own == other {
            String::new()
        } else {
            format!(" against {other}")
        };
        let rules = self.question.game.to_string();
        writeln!(out, "\nFor {own}{against}, {}.", terminal_text(&rules))?;
        write_skills(out, &self.players)?;
        if self.question.quick {
            writeln!(
                out,
                "This is an estimate, in which neither player heeds the other's score."
            )?;
        }
        Ok(())
    }

    fn csv(&self, out: &mut Out) -> io::Result<()> {
        let starts = self.starts.map(f64::from);
        let cells = self.chances.iter().chain(&starts).map(f64::to_string);
        write_csv(out, &KEYS, [cells.collect::<Vec<_>>()])
    }
}
