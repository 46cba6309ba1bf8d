//! The few values that were used last.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, PoisonError};

use tokio::sync::OnceCell;

pub struct Memo<K, V> {
    capacity: usize,
    /// The most recently used first.
    cells: Mutex<VecDeque<(K, Arc<OnceCell<V>>)>>,
}

impl<K: PartialEq, V: Clone> Memo<K, V> {
    pub fn new(capacity: usize) -> Self {
        let cells = Mutex::default();
        Self { capacity, cells }
    }

    /// The value for `key`. Requests that ask together share one run of `work`.
    pub async fn get<E>(&self, key: K, work: impl Future<Output = Result<V, E>>) -> Result<V, E> {
        self.cell(key).get_or_try_init(|| work).await.cloned()
    }

    fn cell(&self, key: K) -> Arc<OnceCell<V>> {
        let mut cells = self.cells.lock().unwrap_or_else(PoisonError::into_inner);
        let place = cells.iter().position(|(known, _)| *known == key);
        let found = place.and_then(|place| cells.remove(place));
        let cell = found.map(|(_, cell)| cell).unwrap_or_default();
        cells.push_front((key, Arc::clone(&cell)));
        cells.truncate(self.capacity);
        cell
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test]
    async fn the_least_recently_used_value_is_the_one_worked_out_again() {
        let memo = Memo::new(2);
        let mut made_at = Vec::new();
        for (time, key) in "abacab".chars().enumerate() {
            made_at.push(memo.get(key, async { Ok::<_, ()>(time) }).await.unwrap());
        }
        assert_eq!(made_at, [0, 1, 0, 3, 0, 5]);
    }
}
