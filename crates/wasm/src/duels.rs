//! Two-player tables, solved a step at a time between requests. The worker's script drives the
//! steps, and keeps the tables between visits.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError};

use chalker_answers::Recent;
use chalker_answers::darts::tables::Pairing;
use chalker_darts::{Duel, DuelSolver, Race};
use chalker_page::darts::{Duels, Table, Tables};
use wasm_bindgen::prelude::*;

/// A phone has little memory, and a match needs one table.
const DUELS_KEPT: usize = 2;

pub static TABLES: LazyLock<Arc<Tables>> = LazyLock::new(|| Arc::new(Tables::new(Stepwise)));
static DONE: LazyLock<Recent<Pairing, Arc<Duel>>> = LazyLock::new(|| Recent::new(DUELS_KEPT));
static JOB: Mutex<Option<(Pairing, DuelSolver)>> = Mutex::new(None);

fn job() -> MutexGuard<'static, Option<(Pairing, DuelSolver)>> {
    JOB.lock().unwrap_or_else(PoisonError::into_inner)
}

struct Stepwise;

impl Duels for Stepwise {
    /// One person is at the screen, so the pairing that was asked for last is the one to solve.
    fn ask(&self, pairing: &Pairing, race: &Race) -> Table {
        if let Some(duel) = DONE.find(pairing) {
            return Table::Ready(duel);
        }
        let mut job = job();
        job.take_if(|(solving, _)| solving != pairing);
        let (_, solver) = job.get_or_insert_with(|| (pairing.clone(), DuelSolver::new(race)));
        Table::Solving((100.0 * solver.progress()) as u32)
    }
}

/// A name for the table that is being solved, if one is.
#[wasm_bindgen]
pub fn wanted_table() -> Option<String> {
    let job = job();
    let (
        Pairing {
            game,
            skills,
            starts,
        },
        _,
    ) = job.as_ref()?;
    let mut hasher = DefaultHasher::new();
    format!("{game:?}{skills:?}{starts:?}").hash(&mut hasher);
    Some(format!("{:016x}", hasher.finish()))
}

/// Ends the solve if these bytes are its table.
#[wasm_bindgen]
pub fn restore_table(bytes: &[u8]) {
    job().take_if(|(pairing, _)| {
        let duel = Duel::from_bytes(&pairing.game, pairing.skills, bytes);
        let duel = duel.filter(|duel| duel.covers(pairing.starts));
        duel.map(|duel| DONE.get(pairing, || Arc::new(duel)))
            .is_some()
    });
}

/// Solves for some milliseconds, and after the last step gives the table to keep.
#[wasm_bindgen]
pub fn step() -> Option<Vec<u8>> {
    let mut job = job();
    job.as_mut()?.1.step();
    let (pairing, solver) = job.take_if(|(_, solver)| solver.is_done())?;
    Some(DONE.get(&pairing, || Arc::new(solver.finish())).to_bytes())
}
