//! `darts match`.

use std::io::Write;

use anyhow::Result;
use chalker_darts::{Goal, MatchFormat, StrategyError};
use clap::Args;
use serde_json::Value;

use super::aim::no_strategy;
use super::aim::words::value;
use super::duel::{CacheArg, write_skills};
use super::rules::RulesArgs;
use super::skill::{OpponentArgs, SkillArgs, skill_json};
use crate::output::{
    Align, Columns, CsvRows, Format, FormatArg, Out, Outcome, terminal_text, write_json,
};

const KEYS: [&str; 4] = [
    "leg_throwing_first",
    "leg_throwing_second",
    "match_throwing_first",
    "match_throwing_second",
];

/// Find your chances to win a leg and a match, both sides playing their best
///
/// The throw alternates between legs, and each set is opened by the player who did not open the
/// last. The first run for two skills takes some seconds; its table is kept for later runs and for
/// `darts aim --opponent`.
#[derive(Args)]
#[command(after_help = "Examples:\n  \
    chalker darts match --average 55 --opponent-average 48 --best-of-legs 5\n  \
    chalker darts match --start 301 --in double --sigma 20")]
pub struct MatchArgs {
    /// The score that both players start from
    #[arg(
        long,
        value_name = "SCORE",
        default_value_t = 501,
        allow_negative_numbers = true
    )]
    start: u32,
    /// The most legs in a set; odd
    #[arg(
        long,
        value_name = "N",
        default_value_t = 1,
        allow_negative_numbers = true
    )]
    best_of_legs: u32,
    /// The most sets in the match; odd
    #[arg(
        long,
        value_name = "N",
        default_value_t = 1,
        allow_negative_numbers = true
    )]
    best_of_sets: u32,
    #[command(flatten)]
    skill: SkillArgs,
    #[command(flatten)]
    opponent: OpponentArgs,
    #[command(flatten)]
    rules: RulesArgs,
    #[command(flatten)]
    cache: CacheArg,
    #[command(flatten)]
    output: FormatArg,
}

impl MatchArgs {
    pub fn run(self, out: &mut Out) -> Result<Outcome> {
        let format = MatchFormat::best_of(self.best_of_legs, self.best_of_sets)?;
        let game = self.rules.measured_game()?;
        let skill = self.skill.skill_or_default()?;
        let skills = [skill, self.opponent.skill()?.unwrap_or(skill)];
        let start = game.start(self.start);
        let solve = || -> Result<_, StrategyError> {
            let (duel, side) = self.cache.duel(&game, skills, [start; 2])?;
            let first = duel.win_chance(side, start, start)?;
            let second = 1.0 - duel.win_chance(side.other(), start, start)?;
            Ok((duel, side, first, second))
        };
        let (duel, side, first, second) = match solve() {
            Ok(solved) => solved,
            Err(error) => return no_strategy(out, self.output.format, &game, error),
        };
        let whole = format.win_chances(first, second);
        let chances = [first, second, whole.0, whole.1];
        match self.output.format {
            Format::Text => {
                self.write_chances(out, chances)?;
                let rules = game.to_string();
                writeln!(out, "\nFor {}, {}.", self.start, terminal_text(&rules))?;
                write_skills(out, &duel, side)?;
            }
            Format::Json => {
                let mut answer = Value::from_iter(KEYS.into_iter().zip(chances));
                answer["skill"] = skill_json(skills[0]);
                answer["opponent_skill"] = skill_json(skills[1]);
                write_json(out, &answer)?;
            }
            Format::Csv => {
                let mut rows = CsvRows::new(out, &KEYS)?;
                rows.row(chances.map(|chance| chance.to_string()))?;
                rows.finish()?;
            }
        }
        Ok(Outcome::Answered)
    }

    fn write_chances(&self, out: &mut Out, chances: [f64; 4]) -> Result<()> {
        let header = [
            ("Your chance to win", Align::Left),
            ("Throwing first", Align::Right),
            ("Throwing second", Align::Right),
        ];
        let mut table = Columns::new(out, &header);
        let [first, second, match_first, match_second] =
            chances.map(|chance| value(Goal::WinChance, chance));
        table.row(["a leg".to_owned(), first, second])?;
        let format = match (self.best_of_legs, self.best_of_sets) {
            (1, 1) => return Ok(table.finish()?),
            (most, 1) | (1, most) => format!("the best of {most} legs"),
            (legs, sets) => format!("the best of {sets} sets of {legs} legs"),
        };
        table.row([format, match_first, match_second])?;
        Ok(table.finish()?)
    }
}
