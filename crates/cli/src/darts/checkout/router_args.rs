//! The flags that routes depend on.

use anyhow::{Context, Result};
use chalker_darts::{Dart, DartError, Ring, Router};
use clap::Args;

use crate::darts::rules::RulesArgs;
use crate::darts::skill::SkillArgs;
use crate::output::note;

/// Reads a finishing bed. Players name a double by its number alone.
pub fn parse_preferred(text: &str) -> Result<Dart, DartError> {
    match text.trim().parse() {
        Ok(number @ (1..=20 | 25)) => Dart::new(Ring::Double, number),
        _ => text.parse(),
    }
}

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
    pub fn router(&self) -> Result<Router> {
        let skill = self.skill.skill()?;
        let router = Router::new(
            &self.rules.game()?,
            skill.unwrap_or(Router::default_skill()),
        );
        if skill.is_some() && router.skill().is_none() {
            let board = router.game().board().name();
            note(format!(
                "the {board} board has no radii, so your skill does not change the routes"
            ));
        }
        router.prefer(&self.prefer).context("--prefer")
    }
}
