//! Loops that use the caller's thread pool when the `threads` feature is on.

#[cfg(feature = "threads")]
use rayon::prelude::*;

/// `work` on each of `items`, with the results in order.
pub(crate) fn map<T: Send, R: Send>(items: Vec<T>, work: impl Fn(T) -> R + Sync + Send) -> Vec<R> {
    #[cfg(feature = "threads")]
    let items = items.into_par_iter();
    #[cfg(not(feature = "threads"))]
    let items = items.into_iter();
    items.map(work).collect()
}

/// How many items [`map`] works on at once.
pub(crate) fn threads() -> usize {
    #[cfg(feature = "threads")]
    return rayon::current_num_threads();
    #[cfg(not(feature = "threads"))]
    1
}
