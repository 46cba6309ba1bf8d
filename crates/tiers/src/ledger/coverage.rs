//! The dates that a ledger covers, which a few far-off rows must not stretch.

use foldhash::HashMap;
use jiff::civil::Date;

use super::tally::Count;

/// Dates further apart than this, with none between, may belong to different ledgers.
const GAP_YEARS: i16 = 10;
/// Outside these lie placeholders such as 1970-01-01 and 9999-12-31.
const LIKELY_YEARS: std::ops::Range<i16> = 1971..2200;

/// The rows of each day.
#[derive(Default)]
pub struct Days(HashMap<Date, Count>);

pub struct Coverage {
    pub first: Date,
    pub last: Date,
    /// The rows outside `first..=last`, and the date of the first of them in the file.
    pub strays: Option<(Count, Date)>,
}

impl Days {
    #[inline]
    pub fn add(&mut self, day: Date, rows: Count) {
        self.0.entry(day).or_default().merge(rows);
    }

    pub fn merge(&mut self, other: Self) {
        other
            .0
            .into_iter()
            .for_each(|(day, rows)| self.add(day, rows));
    }

    /// The dates fall into runs at the long gaps. The run with the most rows in likely years is
    /// covered, and so is any other in likely years with more than a tenth as many.
    pub fn coverage(self) -> Option<Coverage> {
        let mut days: Vec<_> = self.0.into_iter().collect();
        days.sort_unstable_by_key(|&(day, _)| day);
        let runs = || days.chunk_by(|(a, _), (b, _)| b.year() - a.year() <= GAP_YEARS);
        let weight = |run: &[(Date, Count)]| {
            let is_likely = run
                .iter()
                .any(|(day, _)| LIKELY_YEARS.contains(&day.year()));
            (
                is_likely,
                run.iter().map(|(_, count)| count.rows).sum::<u64>(),
            )
        };
        let main = runs().max_by_key(|run| weight(run))?;
        let (_, most) = weight(main);
        let covered = runs().filter(|run| matches!(weight(run), (true, rows) if 10 * rows > most));
        let covered = covered.chain([main]).flatten().map(|&(day, _)| day);
        let (first, last) = (covered.clone().min()?, covered.max()?);

        days.retain(|(day, _)| !(first..=last).contains(day));
        let mut all = Count::default();
        days.iter().for_each(|&(_, rows)| all.merge(rows));
        let example = days.iter().min_by_key(|(_, count)| count.first_line);
        let strays = example.map(|&(day, _)| (all, day));
        Some(Coverage {
            first,
            last,
            strays,
        })
    }
}
