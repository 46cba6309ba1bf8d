//! Two-player tables: from the cache, or solved with a progress bar.

use std::ops::ControlFlow;
use std::sync::Arc;

use chalker_answers::darts::tables::{Pairing, Tables};
use chalker_darts::{Duel, StrategyError};
use clap::Args;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use crate::cache::Cache;
use crate::terminal::say;

const PROGRESS_STEPS: u64 = 1000;

#[derive(Args, Clone, Copy)]
pub struct CacheArg {
    /// Solve the two-player table afresh, and do not keep it
    #[arg(long, help_heading = "Output")]
    pub no_cache: bool,
}

impl CacheArg {
    /// The table from the cache, or else solved while `progress` is told how far it is.
    pub fn find_or_solve(
        &self,
        pairing: &Pairing,
        progress: impl FnMut(f64) -> ControlFlow<()>,
    ) -> Result<Duel, StrategyError> {
        let (game, skills, starts) = (&pairing.game, pairing.skills, pairing.starts);
        let cache = (!self.no_cache).then(|| Cache::new(game, skills)).flatten();
        if let Some(duel) = cache.as_ref().and_then(|cache| cache.find(starts)) {
            return Ok(duel);
        }
        let duel = Duel::solve(game, skills, starts, progress)?;
        if let Some(Err(error)) = cache.map(|cache| cache.keep(starts, &duel)) {
            let advice = "set CHALKER_CACHE_DIR, or pass --no-cache";
            say(
                "warning",
                format!("the table was not kept for next time ({error:#}); {advice}"),
            );
        }
        Ok(duel)
    }
}

impl Tables for CacheArg {
    fn duel_at_hand(&self, pairing: &Pairing) -> Option<Arc<Duel>> {
        let cache = (!self.no_cache).then(|| Cache::new(&pairing.game, pairing.skills))??;
        cache.find(pairing.starts).map(Arc::new)
    }

    fn duel(&self, pairing: &Pairing) -> Result<Arc<Duel>, StrategyError> {
        let style =
            ProgressStyle::with_template("Solving the leg [{bar:30}] {percent}%, {eta} left");
        // The bar draws only on a terminal.
        let bar = ProgressBar::new(PROGRESS_STEPS)
            .with_style(style.expect("the template is valid").progress_chars("=> "))
            .with_finish(ProgressFinish::AndClear);
        let duel = self.find_or_solve(pairing, |done| {
            bar.set_position((done * PROGRESS_STEPS as f64) as u64);
            ControlFlow::Continue(())
        });
        duel.map(Arc::new)
    }
}
