//! Where a player stands, and who they play.

use anyhow::{Result, bail};
use chalker_darts::{AimAdvice, Game, Position, Skill, StrategyError, Turn};

use super::report::Aimed;
use crate::darts::boards::require_radii;
use crate::darts::position::position;
use crate::darts::skill::or_default;
use crate::darts::tables::{Pairing, Tables, or_no_strategy};
use crate::{NoSolution, Notes};

/// The flags of `darts aim`.
pub struct Question {
    pub game: Game,
    pub score: Option<u32>,
    pub darts_left: u32,
    pub visit_start: Option<u32>,
    pub not_in: bool,
    pub just_in: bool,
    pub opponent: Option<u32>,
    pub opponent_not_in: bool,
    pub skill: Option<Skill>,
    pub opponent_skill: Option<Skill>,
}

impl Question {
    pub fn answer(
        &self,
        tables: &impl Tables,
        notes: &mut Notes,
    ) -> Result<Result<Aimed<'_>, NoSolution>> {
        let game = &self.game;
        require_radii(game)?;
        if self.opponent_skill.is_some() && self.opponent.is_none() {
            bail!("the opponent's skill needs both scores, as in `darts aim 121 --opponent 40`");
        }
        let turn = self
            .score
            .map(|score| self.turn(score, notes))
            .transpose()?;
        let opponent = (self.opponent).map(|score| {
            position(
                game,
                score,
                self.opponent_not_in,
                "--opponent-not-in",
                notes,
            )
        });
        let skill = or_default(self.skill, notes);
        or_no_strategy(game, self.advise(tables, skill, turn, opponent))
    }

    fn turn(&self, score: u32, notes: &mut Notes) -> Result<Turn> {
        let began_on = self.visit_start.unwrap_or(score);
        if self.not_in {
            if began_on != score {
                bail!(
                    "a player who is not in has scored nothing; if you got in during this visit, \
                     give --just-in in place of --not-in"
                );
            }
            let start = position(&self.game, score, true, "--not-in", notes);
            return Ok(Turn::within(start, start, self.darts_left));
        }
        let start = position(&self.game, began_on, self.just_in, "--just-in", notes);
        Ok(Turn::within(start, Position::on(score), self.darts_left))
    }

    fn advise(
        &self,
        tables: &impl Tables,
        skill: Skill,
        turn: Option<Turn>,
        opponent: Option<Position>,
    ) -> Result<Aimed<'_>, StrategyError> {
        let game = &self.game;
        turn.map_or(Ok(()), |turn| turn.check(game))?;
        let (advice, players) = match (turn, opponent) {
            (None, _) => (
                AimAdvice::most_points(game, skill)?,
                vec![(skill, skill.averages())],
            ),
            (Some(turn), None) => {
                let solo = tables.solo(game, skill, turn.visit_start())?;
                (solo.advise(turn)?, vec![(skill, solo.averages())])
            }
            (Some(turn), Some(opponent)) => {
                let skills = [skill, self.opponent_skill.unwrap_or(skill)];
                let (pairing, side) = Pairing::of(game, skills, [turn.visit_start(), opponent]);
                let duel = tables.duel(&pairing)?;
                let solos = [side, side.other()].map(|side| duel.solo(side));
                let players = solos.map(|solo| (solo.skill(), solo.averages()));
                (duel.advise(side, turn, opponent)?, players.to_vec())
            }
        };
        Ok(Aimed {
            game,
            turn,
            opponent,
            players,
            advice,
        })
    }
}
