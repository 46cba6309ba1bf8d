//! Traces a negative cycle, in `O(periods × width²)` time.

use std::collections::VecDeque;

use super::limits::Band;

/// An edge of a negative cycle. The `Least` limits add up to more than the `Most` limits and caps,
/// although those cover every period as often, and each `NotNegative` period once more.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Link {
    /// The lower end of the limit with this index.
    Least(usize),
    /// The upper end of the limit with this index.
    Most(usize),
    /// This period costs at most the cap.
    Cap(usize),
    /// This period costs at least zero.
    NotNegative(usize),
}

impl Link {
    pub fn limit(&self) -> Option<usize> {
        match *self {
            Self::Least(index) | Self::Most(index) => Some(index),
            Self::Cap(_) | Self::NotNegative(_) => None,
        }
    }
}

/// `None` if the last limit agrees with the others, which must agree among themselves. It ends
/// where the band does.
pub(super) fn through_last_limit(mut band: Band) -> Option<Vec<Link>> {
    let last = band.limits.pop()?;
    let index = band.limits.len();
    let solved = band.solve().ok()?;
    // Sums pushed as far as they go are distances, so the edges that they leave no slack in
    // include the path that stopped them.
    let cheapest = solved.cheapest();
    let (sums, from, to, closing) = if last.most.is_some_and(|most| -cheapest[last.start] > most) {
        (cheapest, last.end, last.start, Link::Most(index))
    } else {
        let dearest = solved.dearest_from(last.start)?;
        if -dearest[last.start] >= last.least {
            return None;
        }
        (dearest, last.start, last.end, Link::Least(index))
    };
    let mut links = tight_path(&band, &sums, from, to);
    links.push(closing);
    Some(links)
}

/// Of the paths along edges that `sums` meets exactly, one that crosses the fewest limits.
fn tight_path(band: &Band, sums: &[i64], from: usize, to: usize) -> Vec<Link> {
    let mut exits: Vec<Vec<(usize, Link)>> = vec![Vec::new(); sums.len()];
    for (index, limit) in band.limits.iter().enumerate() {
        let spend = sums[limit.end] - sums[limit.start];
        if spend == limit.least {
            exits[limit.end].push((limit.start, Link::Least(index)));
        }
        if Some(spend) == limit.most {
            exits[limit.start].push((limit.end, Link::Most(index)));
        }
    }

    let mut entered_by: Vec<Option<(usize, Link)>> = vec![None; sums.len()];
    let mut seen = vec![false; sums.len()];
    let mut queue = VecDeque::from([(from, None)]);
    while let Some((vertex, entry)) = queue.pop_front() {
        if std::mem::replace(&mut seen[vertex], true) {
            continue;
        }
        entered_by[vertex] = entry;
        if vertex < band.periods && Some(sums[vertex + 1] - sums[vertex]) == band.cap {
            queue.push_front((vertex + 1, Some((vertex, Link::Cap(vertex)))));
        }
        if vertex > 0 && sums[vertex] == sums[vertex - 1] {
            queue.push_front((vertex - 1, Some((vertex, Link::NotNegative(vertex - 1)))));
        }
        queue.extend((exits[vertex].iter()).map(|&(next, link)| (next, Some((vertex, link)))));
    }
    std::iter::successors(entered_by[to], |&(previous, _)| entered_by[previous])
        .map(|(_, link)| link)
        .collect()
}
