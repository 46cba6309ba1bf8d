//! The flags that routes depend on.

use anyhow::Result;
use chalker_answers::Notes;
use chalker_answers::darts::routes::{parse_preferred, router};
use chalker_darts::{Dart, Router};
use clap::Args;

use super::rules::RulesArgs;
use super::skill::SkillArgs;

#[derive(Args)]
pub struct RouterArgs {
    /// Your own doubles, the favourite first, to go ahead of the usual ones
    #[arg(long, value_name = "D16,D20", value_delimiter = ',', value_parser = parse_preferred)]
    prefer: Vec<Dart>,
    #[command(flatten)]
    skill: SkillArgs,
    #[command(flatten)]
    rules: RulesArgs,
}

impl RouterArgs {
    pub fn router(&self, notes: &mut Notes) -> Result<Router> {
        let skill = self.skill.skill()?;
        router(&self.rules.game()?, skill, &self.prefer, notes)
    }
}
