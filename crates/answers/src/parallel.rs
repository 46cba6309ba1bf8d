//! Long lists worked out on all cores, when the `threads` feature is on.

#[cfg(feature = "threads")]
use rayon::prelude::*;

/// Enough rows to keep every core busy, and few enough to hold at once.
pub const BATCH_ROWS: usize = 1 << 14;

/// `work` on each of `items`, with the results in order. Only `batch` of them are held at a time.
pub fn map<'a, T: Sync, R: Send>(
    items: &'a [T],
    batch: usize,
    work: impl Fn(&'a T) -> R + Sync,
) -> impl Iterator<Item = R> {
    items.chunks(batch).flat_map(move |batch| -> Vec<R> {
        cfg_select! {
            feature = "threads" => batch.par_iter().map(&work).collect(),
            _ => batch.iter().map(&work).collect(),
        }
    })
}
