//! Two-player tables, solved one at a time in the background while requests ask how far they are.

use std::collections::VecDeque;
use std::ops::ControlFlow;
use std::sync::atomic::{AtomicBool, AtomicU32, Ordering::Relaxed};
use std::sync::{Arc, LazyLock, Mutex, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::Instant;

use chalker_darts::{Duel, Game, Position, Side, Skill, StrategyError};
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::darts::duel::CacheArg;
use crate::serve::limits;

/// In the global pool, the short solves of other requests would queue behind a long one. It lasts
/// because allocators keep freed memory by thread, so new threads would not reuse the last solve's.
static POOL: LazyLock<ThreadPool> = LazyLock::new(|| {
    ThreadPoolBuilder::new()
        .build()
        .expect("threads can be started")
});

type Solved = Result<(Duel, Side), StrategyError>;

#[derive(Clone, PartialEq)]
pub struct Pairing {
    pub game: Game,
    pub skills: [Skill; 2],
    pub start: Position,
}

#[derive(Clone)]
pub enum Table {
    /// With the side in it of the first of the skills.
    Ready(Arc<Duel>, Side),
    /// The percentage that is done.
    Solving(u32),
    /// Another pairing is being solved.
    Waiting,
    Failed(String),
}

pub struct Duels {
    cache: CacheArg,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    /// The most recently used first.
    done: VecDeque<(Pairing, Table)>,
    job: Option<Job>,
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

impl Duels {
    pub fn new(cache: CacheArg) -> Self {
        let state = Mutex::default();
        Self { cache, state }
    }

    /// Answers at once, and starts the solve if it can.
    pub fn ask(&self, pairing: &Pairing) -> Table {
        let mut state = self.state.lock().unwrap_or_else(PoisonError::into_inner);
        let State { done, job } = &mut *state;
        let finished = job.take_if(|job| job.thread.is_finished());
        let place = done.iter().position(|(known, _)| known == pairing);
        let used = place.and_then(|place| done.remove(place));
        for entry in finished.and_then(Job::collect).into_iter().chain(used) {
            done.push_front(entry);
        }
        done.truncate(limits::DUELS_KEPT);
        if let Some((_, table)) = done.front().filter(|(known, _)| known == pairing) {
            return table.clone();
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
            Ok(Ok((duel, side))) => Table::Ready(Arc::new(duel), side),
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
    let solve = |game: &Game, skills, starts| Duel::solve(game, skills, starts, progress);
    let Pairing {
        game,
        skills,
        start,
    } = pairing;
    POOL.install(|| cache.duel_with(game, *skills, [*start; 2], solve))
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use clap::{Args, Command, FromArgMatches};

    use super::*;

    #[test]
    fn a_solve_gives_way_only_once_nobody_watches_it() {
        let flags =
            CacheArg::augment_args(Command::new("serve")).get_matches_from(["serve", "--no-cache"]);
        let duels = Duels::new(CacheArg::from_arg_matches(&flags).unwrap());
        let [long, short] = [501, 2].map(|start| Pairing {
            game: Game::default(),
            skills: [Skill::round(15.0).unwrap(); 2],
            start: Position::on(start),
        });
        let is_cancelled_after = |unwatched| {
            duels.state.lock().unwrap().job.as_mut().unwrap().last_asked =
                Instant::now() - unwatched;
            assert!(matches!(duels.ask(&short), Table::Waiting));
            let state = duels.state.lock().unwrap();
            state
                .job
                .as_ref()
                .unwrap()
                .signals
                .is_cancelled
                .load(Relaxed)
        };
        assert!(matches!(duels.ask(&long), Table::Solving(_)));
        assert!(!is_cancelled_after(Duration::ZERO));
        assert!(is_cancelled_after(2 * limits::DUEL_UNWATCHED));

        while matches!(duels.ask(&short), Table::Waiting | Table::Solving(_)) {
            thread::sleep(Duration::from_millis(10));
        }
        assert!(matches!(duels.ask(&short), Table::Ready(..)));
        assert_eq!(duels.state.lock().unwrap().done.len(), 1);
    }
}
