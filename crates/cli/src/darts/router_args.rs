//! The flags that routes depend on.

use anyhow::Result;
use chalker_answers::Notes;
use chalker_answers::darts::routes::{GOALS, Goal, parse_preferred, router};
use chalker_darts::{Dart, Router};
use clap::Args;

use super::rules::RulesArgs;
use super::skill::SkillArgs;
use crate::one_of::one_of;

#[derive(Args)]
pub struct RouterArgs {
    /// Your own doubles, the favourite first; one wins unless it costs too much
    #[arg(long, value_name = "D16,D20", value_delimiter = ',', value_parser = parse_preferred)]
    prefer: Vec<Dart>,
    #[command(flatten)]
    skill: SkillArgs,
    #[command(flatten)]
    rules: RulesArgs,
}

#[derive(Args)]
pub struct GoalArg {
    /// What a route is for: the best chance to finish in this visit, or the fewest visits in the leg
    #[arg(long, default_value = "visit", value_parser = one_of(GOALS), ignore_case = true)]
    pub goal: Goal,
}

impl RouterArgs {
    pub fn router(&self, notes: &mut Notes) -> Result<Router> {
        let skill = self.skill.skill()?;
        router(&self.rules.game()?, skill, &self.prefer, notes)
    }
}
