//! `darts aim`.

pub mod heatmap;
mod report;
pub mod words;

use std::io::Write;
use std::path::PathBuf;

use anyhow::{Result, bail};
use chalker_darts::{AimAdvice, Duel, Game, Position, Side, Skill, Solo, StrategyError, Turn};
use clap::Args;

use super::duel::{CacheArg, write_skills};
use super::rules::RulesArgs;
use super::skill::{OpponentArgs, SkillArgs, skill_in_words};
use crate::files;
use crate::output::{Format, FormatArg, Out, Outcome, no_solution, terminal_text, warn};

/// Find where you should aim, given how you really throw
///
/// With no score it maximises the points of one dart. With a score it minimises the expected visits
/// to finish, the current one counted as 1. With --opponent it maximises your chance to win the leg.
///
/// This answers "what is best for the leg?", while `darts checkout` answers "how do I finish now?".
#[derive(Args)]
#[command(
    after_help = "Examples:\n  chalker darts aim --average 45 --heatmap aim.svg\n  \
    chalker darts aim 50 --darts-left 1 --visit-start 90 --average 45\n  \
    chalker darts aim 121 --opponent 40 --average 60 --opponent-average 75"
)]
pub struct AimArgs {
    /// The score left
    #[arg(allow_negative_numbers = true)]
    score: Option<u32>,
    /// The darts in hand
    #[arg(long, value_name = "N", default_value_t = 3, requires = "score", value_parser = clap::value_parser!(u32).range(1..=3))]
    darts_left: u32,
    /// The score that this visit began on, which a bust returns to [default: the score left]
    #[arg(long, value_name = "SCORE", requires = "score")]
    visit_start: Option<u32>,
    /// You have yet to meet the rule given by --in
    #[arg(long, requires = "score")]
    not_in: bool,
    /// The score that your opponent has left
    #[arg(long, value_name = "SCORE", requires = "score")]
    opponent: Option<u32>,
    /// Your opponent has yet to meet the rule given by --in
    #[arg(long, requires = "opponent")]
    opponent_not_in: bool,
    /// Draw the value of every aim on the board, as an SVG file
    #[arg(long, value_name = "FILE.svg")]
    heatmap: Option<PathBuf>,
    #[command(flatten)]
    skill: SkillArgs,
    #[command(flatten)]
    opponent_skill: OpponentArgs,
    #[command(flatten)]
    rules: RulesArgs,
    #[command(flatten)]
    cache: CacheArg,
    #[command(flatten)]
    output: FormatArg,
}

/// What the advice was worked out from.
enum Solved {
    Nothing,
    Solo(Box<Solo>),
    Duel(Box<Duel>, Side),
}

impl AimArgs {
    pub fn run(self, out: &mut Out) -> Result<Outcome> {
        let game = self.rules.game()?;
        let opponent_skill = self.opponent_skill.skill()?;
        if opponent_skill.is_some() && self.opponent.is_none() {
            bail!("the opponent's skill needs both scores, as in `darts aim 121 --opponent 40`");
        }
        if (self.not_in || self.opponent_not_in) && game.start(0).is_in() {
            warn("everyone is in under straight in; add --in double or --in master");
        }
        if self.not_in
            && self
                .visit_start
                .is_some_and(|start| Some(start) != self.score)
        {
            bail!("a player who is not in has scored nothing; drop --not-in or --visit-start");
        }
        let skill = self.skill.skill_or_default()?;
        let position = |score, not_in| {
            if not_in {
                game.start(score)
            } else {
                Position::on(score)
            }
        };
        let turn = self.score.map(|score| {
            let start = position(self.visit_start.unwrap_or(score), self.not_in);
            Turn::within(start, position(score, self.not_in), self.darts_left)
        });
        let opponent = (self.opponent).map(|score| position(score, self.opponent_not_in));
        let skills = [skill, opponent_skill.unwrap_or(skill)];
        let (advice, solved) = match self.advise(&game, skills, turn, opponent) {
            Ok(answer) => answer,
            Err(error) => return no_strategy(out, self.output.format, &game, error),
        };

        let question = words::question(turn, opponent);
        if let Some(path) = &self.heatmap {
            let picture = heatmap::page(&advice, &question, &format!("For {game}, {skill}."));
            if path == "-" {
                writeln!(out, "{picture}")?;
                return Ok(Outcome::Answered);
            }
            files::write(path, picture.to_string().as_bytes())?;
        }
        match self.output.format {
            Format::Text => {
                report::write_text(out, &question, &advice)?;
                write_conditions(out, &game, skill, &solved)?;
            }
            Format::Json => report::write_json(out, &advice, skill, opponent.map(|_| skills[1]))?,
            Format::Csv => report::write_csv(out, &advice)?,
        }
        Ok(Outcome::Answered)
    }

    fn advise(
        &self,
        game: &Game,
        skills: [Skill; 2],
        turn: Option<Turn>,
        opponent: Option<Position>,
    ) -> Result<(AimAdvice, Solved), StrategyError> {
        let Some(turn) = turn else {
            return Ok((AimAdvice::most_points(game, skills[0])?, Solved::Nothing));
        };
        turn.check(game)?;
        let Some(opponent) = opponent else {
            let solo = Solo::solve(game, skills[0], turn.visit_start())?;
            return Ok((solo.advise(turn)?, Solved::Solo(solo.into())));
        };
        let (duel, side) = self
            .cache
            .duel(game, skills, [turn.visit_start(), opponent])?;
        Ok((
            duel.advise(side, turn, opponent)?,
            Solved::Duel(duel.into(), side),
        ))
    }
}

fn write_conditions(out: &mut Out, game: &Game, skill: Skill, solved: &Solved) -> Result<()> {
    writeln!(out, "\nFor {}.", terminal_text(&game.to_string()))?;
    match solved {
        Solved::Nothing => {
            return Ok(writeln!(
                out,
                "You: {}.",
                skill_in_words(skill, skill.averages())
            )?);
        }
        Solved::Solo(solo) => writeln!(out, "You: {}.", skill_in_words(skill, solo.averages()))?,
        Solved::Duel(duel, side) => write_skills(out, duel, *side)?,
    }
    let scope = r#"This answers "what is best for the leg?"; `darts checkout` answers "how do I finish now?"."#;
    Ok(writeln!(out, "{scope}")?)
}

/// A leg that cannot end is an answer of a kind; any other `error` is bad input.
pub fn no_strategy(
    out: &mut Out,
    format: Format,
    game: &Game,
    error: StrategyError,
) -> Result<Outcome> {
    match error {
        StrategyError::NeverFinishes(_) | StrategyError::MayStrand { .. } => {
            no_solution(out, format, &format!("Under {game}, {error}."))
        }
        StrategyError::ImpossibleTurn { .. } => {
            bail!("{error}; check --visit-start and --darts-left")
        }
        _ => Err(error.into()),
    }
}
