//! Two-player tables for `aim --opponent` and `match`: from the cache, or solved with a progress bar.

mod cache;

use std::io::{self, Write};
use std::ops::ControlFlow;

use chalker_darts::{Duel, Game, Position, Side, Skill, StrategyError};
use clap::Args;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::skill::skill_in_words;
use crate::output::{Out, warn};
use cache::Cache;

const PROGRESS_STEPS: u64 = 1000;

#[derive(Args, Clone, Copy)]
pub struct CacheArg {
    /// Solve the two-player table afresh, and do not keep it
    #[arg(long, help_heading = "Output")]
    no_cache: bool,
}

impl CacheArg {
    /// A table that covers `starts`, and the side in it of the first of `skills`.
    pub fn duel(
        &self,
        game: &Game,
        skills: [Skill; 2],
        starts: [Position; 2],
    ) -> Result<(Duel, Side), StrategyError> {
        self.duel_with(game, skills, starts, solve)
    }

    /// As [`CacheArg::duel`], with another way to `solve` a table that is not in the cache.
    pub fn duel_with(
        &self,
        game: &Game,
        mut skills: [Skill; 2],
        mut starts: [Position; 2],
        solve: impl FnOnce(&Game, [Skill; 2], [Position; 2]) -> Result<Duel, StrategyError>,
    ) -> Result<(Duel, Side), StrategyError> {
        // In a fixed order, so that one table serves both players of a leg.
        let order = |side: usize| {
            let skill = skills[side];
            (
                skill.sigma_x(),
                skill.sigma_y(),
                skill.rho(),
                starts[side].score(),
            )
        };
        let mut side = Side::Player;
        if order(1) < order(0) {
            skills.reverse();
            starts.reverse();
            side = Side::Opponent;
        }
        let cache = (!self.no_cache).then(|| Cache::new(game, skills)).flatten();
        if let Some(duel) = cache.as_ref().and_then(|cache| cache.find(starts)) {
            return Ok((duel, side));
        }
        let duel = solve(game, skills, starts)?;
        if let Some(Err(error)) = cache.map(|cache| cache.keep(starts, &duel)) {
            warn(format!(
                "the table was not kept for next time ({error:#}); set CHALKER_CACHE_DIR, or pass --no-cache"
            ));
        }
        Ok((duel, side))
    }
}

fn solve(game: &Game, skills: [Skill; 2], starts: [Position; 2]) -> Result<Duel, StrategyError> {
    let style = ProgressStyle::with_template("Solving the leg [{bar:30}] {percent}%, {eta} left");
    // The bar draws only on a terminal.
    let bar = ProgressBar::new(PROGRESS_STEPS)
        .with_style(style.expect("the template is valid").progress_chars("=> "))
        .with_finish(ProgressFinish::AndClear);
    Duel::solve(game, skills, starts, |done| {
        bar.set_position((done * PROGRESS_STEPS as f64) as u64);
        ControlFlow::Continue(())
    })
}

/// Names the skills of both players, of whom the reader is `side`.
pub fn write_skills(out: &mut Out, duel: &Duel, side: Side) -> io::Result<()> {
    for (who, side) in [("You", side), ("Your opponent", side.other())] {
        let solo = duel.solo(side);
        writeln!(
            out,
            "{who}: {}.",
            skill_in_words(solo.skill(), solo.averages())
        )?;
    }
    Ok(())
}
