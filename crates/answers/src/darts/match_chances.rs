//! The chances to win a leg and a match.

use std::io;

use anyhow::Result;
use chalker_darts::{Averages, Game, MatchFormat, Skill, Solo, StrategyError};
use serde::Serialize;

use super::boards::require_radii;
use super::skill::{SkillJson, or_default, write_skills};
use super::tables::{Pairing, Tables, or_no_strategy};
use super::words::percentage;
use crate::format::{Align, Out, terminal_text, write_columns, write_csv};
use crate::{Answer, NoSolution, Notes};

const KEYS: [&str; 4] = [
    "leg_throwing_first",
    "leg_throwing_second",
    "match_throwing_first",
    "match_throwing_second",
];

/// The flags of `darts match`.
pub struct Question {
    pub game: Game,
    pub start: u32,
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
        let start = self.game.start(self.start);
        let (pairing, side) = Pairing::of(&self.game, skills, [start; 2]);
        let sides = [side, side.other()];
        let described = |solo: &Solo| (solo.skill(), solo.averages());
        // Each side's chance when it throws first.
        let solve = || -> Result<_, StrategyError> {
            if self.quick {
                let race = tables.race(&pairing)?;
                let firsts = sides.map(|side| race.win_chance(side, start, start));
                return Ok((firsts, sides.map(|side| described(race.solo(side)))));
            }
            let duel = tables.duel(&pairing)?;
            let firsts = sides.map(|side| duel.win_chance(side, start, start));
            Ok((firsts, sides.map(|side| described(duel.solo(side)))))
        };
        let chances = solve().and_then(|([own, other], players)| {
            let (first, second) = (own?, 1.0 - other?);
            let whole = format.win_chances(first, second);
            Ok(Chances {
                question: self,
                players,
                chances: [first, second, whole.0, whole.1],
            })
        });
        or_no_strategy(&self.game, chances)
    }
}

#[derive(Serialize)]
struct Json {
    leg_throwing_first: f64,
    leg_throwing_second: f64,
    match_throwing_first: f64,
    match_throwing_second: f64,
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
            exact: !self.question.quick,
            skill: self.players[0].into(),
            opponent_skill: self.players[1].into(),
        }
    }

    fn text(&self, out: &mut Out) -> io::Result<()> {
        let Question { game, start, .. } = self.question;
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
        writeln!(out, "\nFor {start}, {}.", terminal_text(&game.to_string()))?;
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
        write_csv(out, &KEYS, [self.chances.map(|chance| chance.to_string())])
    }
}
