//! JSON lists that are never held in memory.

use std::cell::Cell;

use serde::{Serialize, Serializer};

/// `{"rows": […]}`.
#[derive(Serialize)]
pub struct Rows<T> {
    pub rows: T,
}

/// A list that is serialised as its iterator runs.
pub struct Streamed<I>(Cell<Option<I>>);

impl<I: Iterator> Streamed<I> {
    pub fn new(items: I) -> Self {
        Self(Cell::new(Some(items)))
    }

    /// The items, the first time.
    pub fn take(&self) -> impl Iterator<Item = I::Item> {
        self.0.take().into_iter().flatten()
    }
}

impl<I: Iterator<Item: Serialize>> Serialize for Streamed<I> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.take())
    }
}
