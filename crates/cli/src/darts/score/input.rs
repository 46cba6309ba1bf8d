//! Darts or visit totals as people type them.

use anyhow::{Context, Result, bail};
use chalker_darts::{Dart, Entry, Leg};

/// Far more than the slowest leg from the highest start.
const MOST_VISITS: usize = 10_000;

/// What a bare number means.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Notation {
    Darts,
    Visits,
}

impl Notation {
    /// Enters all that `text` holds, and stops at the first entry that is refused.
    pub fn enter_all(self, leg: &mut Leg, text: &str) -> Result<()> {
        let parts = text.split(|c: char| c.is_whitespace() || matches!(c, ',' | ';' | '"'));
        for word in parts.filter(|word| !word.is_empty()) {
            if leg.visits().len() >= MOST_VISITS && !leg.is_mid_visit() {
                bail!("the leg is longer than the limit of {MOST_VISITS} visits");
            }
            let entry = self.read(word).with_context(|| self.place(leg))?;
            (leg.enter(entry)).with_context(|| format!("{} ({entry})", self.place(leg)))?;
        }
        Ok(())
    }

    fn read(self, word: &str) -> Result<Entry> {
        let (dart, visit) = (
            word.parse::<Dart>().map(Entry::Dart),
            Entry::parse_visit(word),
        );
        match (self, dart, visit) {
            (Self::Darts, Ok(entry), _) | (Self::Visits, _, Ok(entry)) => Ok(entry),
            (Self::Darts, Err(error), Ok(_)) => bail!("{error}; for visit totals, add --visits"),
            (Self::Darts, Err(error), Err(_)) => Err(error.into()),
            (Self::Visits, Ok(_), Err(error)) => bail!("{error}; for darts, leave out --visits"),
            (Self::Visits, Err(_), Err(error)) => Err(error.into()),
        }
    }

    /// Where the next entry stands, such as "dart 5" or "visit 2".
    fn place(self, leg: &Leg) -> String {
        let visits = leg.visits();
        match self {
            Self::Darts => {
                let darts: usize = visits.iter().map(|visit| visit.darts().len()).sum();
                format!("dart {}", darts + 1)
            }
            Self::Visits => format!("visit {}", visits.len() + 1),
        }
    }
}
