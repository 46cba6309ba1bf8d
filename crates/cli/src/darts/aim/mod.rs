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
use super::position::{parse_darts_left, position};
use super::rules::RulesArgs;
use super::skill::{OpponentArgs, SkillArgs, skill_in_words};
use super::words::{BEST_FOR_THE_LEG, FINISH_NOW};
use crate::files;
use crate::output::{Format, FormatArg, Out, Outcome, no_solution, terminal_text};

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
    #[arg(long, value_name = "N", default_value_t = 3, requires = "score", value_parser = parse_darts_left)]
    darts_left: u32,
    /// The score that this visit began on, which a bust returns to [default: the score left]
    #[arg(long, value_name = "SCORE", requires = "score")]
    visit_start: Option<u32>,
    /// You have yet to meet the rule given by --in
    #[arg(long, requires = "score")]
    not_in: bool,
    /// You met the rule given by --in during this visit, so a bust puts you out again
    #[arg(long, requires = "visit_start", conflicts_with = "not_in")]
    just_in: bool,
    /// The score that your opponent has left
    #[arg(long, value_name = "SCORE", requires = "score")]
    opponent: Option<u32>,
    /// Your opponent has yet to meet the rule given by --in
    #[arg(long, requires = "opponent")]
    opponent_not_in: bool,
    /// Draw the value of every aim on the board, as an SVG file; - prints it in place of the answer
    #[arg(long, value_name = "FILE.svg", value_parser = parse_svg_path)]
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

fn parse_svg_path(text: &str) -> Result<PathBuf, &'static str> {
    let path = PathBuf::from(text);
    match path.extension() {
        Some(kind) if !kind.eq_ignore_ascii_case("svg") => {
            Err("the picture is an SVG, so give a name such as aim.svg")
        }
        _ => Ok(path),
    }
}

/// What the advice was worked out from.
enum Solved {
    Nothing,
    Solo(Box<Solo>),
    Duel(Box<Duel>, Side),
}

impl AimArgs {
    pub fn run(self, out: &mut Out) -> Result<Outcome> {
        let game = self.rules.measured_game()?;
        let opponent_skill = self.opponent_skill.skill()?;
        if opponent_skill.is_some() && self.opponent.is_none() {
            bail!("the opponent's skill needs both scores, as in `darts aim 121 --opponent 40`");
        }
        let turn = self
            .score
            .map(|score| self.turn(&game, score))
            .transpose()?;
        let opponent = (self.opponent)
            .map(|score| position(&game, score, self.opponent_not_in, "--opponent-not-in"));
        let skill = self.skill.skill_or_default()?;
        let skills = [skill, opponent_skill.unwrap_or(skill)];
        let (advice, solved) = match self.advise(&game, skills, turn, opponent) {
            Ok(answer) => answer,
            Err(error) => return no_strategy(out, self.output.format, &game, error),
        };

        let question = words::question(turn, opponent);
        if let Some(path) = &self.heatmap {
            let against = opponent.map(|_| format!(", against {}", skills[1]));
            let conditions = format!("For {game}, {skill}{}.", against.unwrap_or_default());
            let picture = heatmap::page(&advice, &question, &conditions);
            if path == "-" {
                writeln!(out, "{picture}")?;
                return Ok(Outcome::Answered);
            }
            files::write(path, picture.to_string().as_bytes())?;
        }
        match self.output.format {
            Format::Text => {
                report::write_text(out, &question, &advice, &game, turn)?;
                write_conditions(out, &game, skill, &solved)?;
            }
            Format::Json => report::write_json(out, &advice, skill, opponent.map(|_| skills[1]))?,
            Format::Csv => report::write_csv(out, &advice)?,
        }
        Ok(Outcome::Answered)
    }

    fn turn(&self, game: &Game, score: u32) -> Result<Turn> {
        let began_on = self.visit_start.unwrap_or(score);
        if self.not_in {
            if began_on != score {
                bail!(
                    "a player who is not in has scored nothing; if you got in during this visit, \
                     give --just-in in place of --not-in"
                );
            }
            let start = position(game, score, true, "--not-in");
            return Ok(Turn::within(start, start, self.darts_left));
        }
        let start = position(game, began_on, self.just_in, "--just-in");
        Ok(Turn::within(start, Position::on(score), self.darts_left))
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
    writeln!(
        out,
        "This answers {BEST_FOR_THE_LEG}; `darts checkout` answers {FINISH_NOW}."
    )?;
    Ok(())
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
            no_solution(out, format, &format!("{error} ({game})"))
        }
        StrategyError::ImpossibleTurn { .. } => {
            bail!("{error}; check --visit-start and --darts-left")
        }
        _ => Err(error.into()),
    }
}
