//! Drops from a contradiction every limit that it can do without.
//!
//! Each limit is dropped in turn, for good if the rest still clash. Solving afresh each time would
//! be quadratic in a conflict as long as the history. Instead one frontier sums up the limits kept
//! so far and another those still to come, and only those two are compared.

use super::frontier::Frontier;
use super::limits::Band;

/// The frontiers of the limits to come are made last to first but used first to last. Some are
/// saved, within this many distances for each level of recursion, and the others made again.
const SAVED_DISTANCES: usize = 1 << 23;
/// The tests save few, so that small cases recurse too.
const MOST_SAVED: usize = if cfg!(test) { 3 } else { 1024 };

/// An irreducible part of `suspects`: limits in order, which clash, though not without the first
/// or the last.
pub(super) fn needed_among(band: &Band, suspects: &[usize]) -> Vec<usize> {
    let end_of = |index: Option<&usize>| index.map_or(0, |&index| band.limits[index].end);
    let mut filter = Filter {
        band,
        saved: (SAVED_DISTANCES / (band.width + 1).pow(2)).clamp(2, MOST_SAVED),
        before: Frontier::new(band, end_of(suspects.first())),
        needed: Vec::new(),
    };
    filter.sift(suspects, Frontier::new(band, end_of(suspects.last())));
    filter.needed
}

struct Filter<'a> {
    band: &'a Band,
    saved: usize,
    /// Knows the limits in `needed`.
    before: Frontier,
    needed: Vec<usize>,
}

impl Filter<'_> {
    /// `after` knows every suspect later than these.
    fn sift(&mut self, suspects: &[usize], mut after: Frontier) {
        if let [index] = *suspects {
            let limit = &self.band.limits[index];
            self.before.slide_to(limit.end);
            after.slide_to(limit.end);
            if !self.before.contradicts(&after) {
                self.needed.push(index);
                // Only the last suspect is refused, and then nothing is left to decide.
                let _ = self.before.admit(limit);
            }
            return;
        }
        let groups = suspects.chunks(suspects.len().div_ceil(self.saved));
        let mut afters = Vec::new();
        for group in groups.clone().skip(1).rev() {
            afters.push(after.clone());
            for &index in group.iter().rev() {
                let admitted = after.admit(&self.band.limits[index]);
                debug_assert!(admitted, "the suspects agree without the first");
            }
        }
        afters.push(after);
        for (group, after) in groups.zip(afters.into_iter().rev()) {
            self.sift(group, after);
        }
    }
}
