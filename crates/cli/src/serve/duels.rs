//! Two-player tables, solved one at a time in the background while requests ask how far they are.

use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};
use std::sync::{Arc, LazyLock, Mutex, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::Instant;

use chalker_answers::Recent;
use chalker_answers::darts::tables::Pairing;
use chalker_darts::{Duel, Race, StrategyError};
use chalker_page::darts::{Duels, Table};
use rayon::{ThreadPool, ThreadPoolBuilder};

use super::limits;
use crate::duels::CacheArg;

/// In the global pool, the short solves of other requests would queue behind a long one. It lasts
/// because allocators keep freed memory by thread, so new threads would not reuse the last solve's.
static POOL: LazyLock<ThreadPool> = LazyLock::new(|| {
    ThreadPoolBuilder::new()
        .build()
        .expect("threads can be started")
});

type Solved = Result<Duel, StrategyError>;

pub struct Background {
    cache: CacheArg,
    done: Recent<Pairing, Table>,
    job: Mutex<Option<Job>>,
}

struct Job {
    pairing: Pairing,
    last_asked: Instant,
    signals: Arc<Signals>,
    thread: JoinHandle<Solved>,
}

#[derive(Default)]
struct Signals {
    percent: AtomicU32,
    is_cancelled: AtomicBool,
}

impl Duels for Background {
    fn ask(&self, pairing: &Pairing, _: &Race) -> Table {
        self.table(pairing)
    }
}

impl Background {
    pub fn new(cache: CacheArg) -> Self {
        let (done, job) = (Recent::new(limits::DUELS_KEPT), Mutex::default());
        Self { cache, done, job }
    }

    fn table(&self, pairing: &Pairing) -> Table {
        let mut job = self.job.lock().unwrap_or_else(PoisonError::into_inner);
        let finished = job.take_if(|job| job.thread.is_finished());
        if let Some((solved, table)) = finished.and_then(Job::collect) {
            self.done.get(&solved, || table);
        }
        if let Some(table) = self.done.find(pairing) {
            return table;
        }
        let job = job.get_or_insert_with(|| Job::start(pairing.clone(), self.cache));
        if job.pairing == *pairing {
            job.last_asked = Instant::now();
            return Table::Solving(job.signals.percent.load(Relaxed));
        }
        if job.last_asked.elapsed() > limits::DUEL_UNWATCHED {
            job.signals.is_cancelled.store(true, Relaxed);
        }
        Table::Waiting
    }
}

impl Job {
    fn start(pairing: Pairing, cache: CacheArg) -> Self {
        let signals = Arc::<Signals>::default();
        let (asked, shared) = (pairing.clone(), Arc::clone(&signals));
        Self {
            pairing,
            last_asked: Instant::now(),
            signals,
            thread: thread::spawn(move || solve(&asked, cache, &shared)),
        }
    }

    /// What a finished job gave, unless it was cancelled.
    fn collect(self) -> Option<(Pairing, Table)> {
        let table = match self.thread.join() {
            Ok(Ok(duel)) => Table::Ready(Arc::new(duel)),
            Ok(Err(StrategyError::Cancelled)) => return None,
            Ok(Err(error)) => Table::Failed(error.to_string()),
            Err(_) => Table::Failed("the solve failed; Chalker's terminal says why".to_owned()),
        };
        Some((self.pairing, table))
    }
}

fn solve(pairing: &Pairing, cache: CacheArg, signals: &Signals) -> Solved {
    let progress = |done: f64| {
        signals.percent.store((100.0 * done) as u32, Relaxed);
        match signals.is_cancelled.load(Relaxed) {
            true => ControlFlow::Break(()),
            false => ControlFlow::Continue(()),
        }
    };
    POOL.install(|| cache.find_or_solve(pairing, progress))
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use chalker_darts::{Game, Position, Skill};

    use super::*;

    #[test]
    fn a_solve_gives_way_only_once_nobody_watches_it() {
        let duels = Background::new(CacheArg { no_cache: true });
        let [long, short] = [501, 2].map(|start| Pairing {
            game: Game::default(),
            skills: [Skill::round(15.0).unwrap(); 2],
            starts: [Position::on(start); 2],
        });
        let is_cancelled_after = |unwatched| {
            duels.job.lock().unwrap().as_mut().unwrap().last_asked = Instant::now() - unwatched;
            assert!(matches!(duels.table(&short), Table::Waiting));
            let job = duels.job.lock().unwrap();
            job.as_ref().unwrap().signals.is_cancelled.load(Relaxed)
        };
        assert!(matches!(duels.table(&long), Table::Solving(_)));
        assert!(!is_cancelled_after(Duration::ZERO));
        assert!(is_cancelled_after(2 * limits::DUEL_UNWATCHED));

        while matches!(duels.table(&short), Table::Waiting | Table::Solving(_)) {
            thread::sleep(Duration::from_millis(10));
        }
        assert!(matches!(duels.table(&short), Table::Ready(..)));
        assert!(duels.done.find(&long).is_none());
    }
}
