//! Loops that use the caller's thread pool when the `threads` feature is on.

#[cfg(feature = "threads")]
use rayon::prelude::*;

pub(crate) fn threads() -> usize {
    cfg_select! {
        feature = "threads" => rayon::current_num_threads(),
        _ => 1,
    }
}

/// `work` on each of `items`, with the results in order.
pub(crate) fn map<T: Send, R: Send>(
    items: impl IntoIterator<Item = T>,
    work: impl Fn(T) -> R + Sync + Send,
) -> Vec<R> {
    cfg_select! {
        feature = "threads" => Vec::from_iter(items).into_par_iter().map(work).collect(),
        _ => items.into_iter().map(work).collect(),
    }
}

pub(crate) fn sort_by_key<T: Send, K: Ord + Send>(items: &mut [T], key: impl Fn(&T) -> K + Sync) {
    cfg_select! {
        feature = "threads" => items.par_sort_by_cached_key(key),
        _ => items.sort_by_cached_key(key),
    }
}
