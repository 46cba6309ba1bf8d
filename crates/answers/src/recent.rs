//! The few values that were used last.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, OnceLock, PoisonError};

pub struct Recent<K, V> {
    capacity: usize,
    /// The most recently used first.
    cells: Mutex<VecDeque<(K, Arc<OnceLock<V>>)>>,
}

impl<K: PartialEq + Clone, V: Clone> Recent<K, V> {
    pub fn new(capacity: usize) -> Self {
        let cells = Mutex::default();
        Self { capacity, cells }
    }

    /// The value for `key`, if it is ready.
    pub fn find(&self, key: &K) -> Option<V> {
        self.cell(key, false)?.get().cloned()
    }

    /// The most recently used of the ready values that suit.
    pub fn find_where(&self, suits: impl Fn(&K, &V) -> bool) -> Option<V> {
        let cells = self.cells.lock().unwrap_or_else(PoisonError::into_inner);
        let mut ready = (cells.iter()).filter_map(|(key, cell)| Some((key, cell.get()?)));
        let key = ready.find(|(key, value)| suits(key, value))?.0.clone();
        drop(cells);
        self.find(&key)
    }

    /// The value for `key`. Threads that ask together share one run of `work`.
    pub fn get(&self, key: &K, work: impl FnOnce() -> V) -> V {
        let cell = self.cell(key, true).unwrap_or_default();
        cell.get_or_init(work).clone()
    }

    fn cell(&self, key: &K, may_add: bool) -> Option<Arc<OnceLock<V>>> {
        let mut cells = self.cells.lock().unwrap_or_else(PoisonError::into_inner);
        let place = cells.iter().position(|(known, _)| known == key);
        let found = place.and_then(|place| cells.remove(place));
        cells.push_front(found.or_else(|| may_add.then(|| (key.clone(), Arc::default())))?);
        let cell = Arc::clone(&cells[0].1);
        cells.truncate(self.capacity);
        Some(cell)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_least_recently_used_value_is_the_one_worked_out_again() {
        let recent = Recent::new(2);
        let keys = "abacab".chars().enumerate();
        let made_at: Vec<_> = keys.map(|(time, key)| recent.get(&key, || time)).collect();
        assert_eq!(made_at, [0, 1, 0, 3, 0, 5]);
    }
}
