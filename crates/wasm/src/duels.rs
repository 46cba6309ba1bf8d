//! Two-player tables, solved a step at a time between requests. A script drives the steps.

use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError};

use chalker_answers::Recent;
use chalker_answers::darts::tables::Pairing;
use chalker_darts::{Duel, DuelSolver, Race};
use wasm_bindgen::prelude::*;

/// A phone has little memory, and a match needs one table.
const DUELS_KEPT: usize = 3;

static DONE: LazyLock<Recent<Pairing, Arc<Duel>>> = LazyLock::new(|| Recent::new(DUELS_KEPT));
static JOB: Mutex<Option<(Pairing, DuelSolver)>> = Mutex::new(None);

fn job() -> MutexGuard<'static, Option<(Pairing, DuelSolver)>> {
    JOB.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A finished table that covers the pairing.
pub fn solved(pairing: &Pairing) -> Option<Arc<Duel>> {
    DONE.find_where(|known, duel| known.has_players_of(pairing) && duel.covers(pairing.starts))
}

/// Makes this the table to solve, in place of any other. `race` has its players alone.
pub fn want(pairing: &Pairing, race: &Race) {
    let mut job = job();
    job.take_if(|(solving, _)| solving != pairing);
    job.get_or_insert_with(|| (pairing.clone(), DuelSolver::new(race)));
}

/// The share that is done of the table that is being solved, if one is.
#[wasm_bindgen]
pub fn progress() -> Option<f64> {
    Some(job().as_ref()?.1.progress())
}

/// Solves for some milliseconds, and after the last step gives the table to keep.
#[wasm_bindgen]
pub fn step() -> Option<Vec<u8>> {
    let mut job = job();
    job.as_mut()?.1.step();
    let (pairing, solver) = job.take_if(|(_, solver)| solver.is_done())?;
    Some(DONE.get(&pairing, || Arc::new(solver.finish())).to_bytes())
}

/// A name for the table that is being solved, if one is.
#[cfg(feature = "darts")]
#[wasm_bindgen]
pub fn wanted_table() -> Option<String> {
    use std::hash::{DefaultHasher, Hash, Hasher};

    let mut hasher = DefaultHasher::new();
    format!("{:?}", job().as_ref()?.0).hash(&mut hasher);
    Some(format!("{:016x}", hasher.finish()))
}

/// Ends the solve if these bytes are its table.
#[cfg(feature = "darts")]
#[wasm_bindgen]
pub fn restore_table(bytes: &[u8]) {
    job().take_if(|(pairing, _)| {
        let duel = Duel::from_bytes(&pairing.game, pairing.skills, bytes);
        let duel = duel.filter(|duel| duel.covers(pairing.starts));
        duel.map(|duel| DONE.get(pairing, || Arc::new(duel)))
            .is_some()
    });
}
