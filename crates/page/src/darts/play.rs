//! A leg of one or two players, replayed from its entries.

use chalker_answers::darts::typed::words;
use chalker_darts::{Entry, EntryError, Leg, Match, MatchPlayer};

use super::settings::Settings;
use crate::fields::{Beside, Fields, Refusal};
use crate::limits;

/// How scores are entered, which also says what a bare number means.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Pad {
    Board,
    Keypad,
}

impl Pad {
    pub fn of(fields: &Fields) -> Self {
        match fields.given("pad") {
            Some("keypad") => Self::Keypad,
            _ => Self::Board,
        }
    }

    fn read(self, word: &str) -> Result<Entry, EntryError> {
        match self {
            Self::Board => (word.parse().map(Entry::Dart)).or_else(|error| match word.parse() {
                // A number that is no dart may be a slip, so it is not taken as a total.
                Ok(Entry::Total(_)) | Err(_) => Err(error.into()),
                visit => visit,
            }),
            Self::Keypad => word.parse(),
        }
    }
}

#[derive(Clone)]
pub struct Play<'a> {
    pub settings: &'a Settings,
    pub record: Match,
}

impl<'a> Play<'a> {
    /// `entries` are those of all players, in the order thrown.
    pub fn replay(settings: &'a Settings, entries: &str) -> Result<Self, Refusal> {
        let players =
            (settings.players.iter()).map(|one| MatchPlayer::new(&one.name, settings.start));
        let mut record = Match::new(&settings.game, players.collect(), None).beside("start")?;
        record.begin_leg(settings.first).beside("first")?;
        let mut play = Self { settings, record };
        for (number, word) in (1..).zip(words(entries)) {
            let entry = word.parse().map_err(anyhow::Error::new);
            let entered = entry.and_then(|entry| play.enter(entry));
            let at_entry = |error| format!("the leg stops at entry {number}: {error}");
            entered.map_err(at_entry).beside("leg")?;
        }
        Ok(play)
    }

    /// The entries after the request's `undo` or `enter`, if it has one.
    pub fn apply(&self, fields: &Fields) -> Option<Result<String, Refusal>> {
        let mut next = self.clone();
        if fields.is_ticked("undo") {
            next.record.undo();
        } else {
            let enter = |word: String| next.enter(Pad::of(fields).read(&word)?);
            if let Err(error) = words(fields.given("enter")?).try_for_each(enter) {
                return Some(Err(Refusal::new("enter", error)));
            }
        }
        let entries =
            (next.record.leg().played().iter()).map(|played| played.entry.entry().to_string());
        Some(Ok(entries.collect::<Vec<_>>().join(" ")))
    }

    /// A leg for each player.
    pub fn legs(&self) -> &[Leg] {
        self.record.leg().sides()
    }

    fn enter(&mut self, entry: Entry) -> anyhow::Result<()> {
        let most = limits::ENTRIES;
        anyhow::ensure!(
            self.record.entry_count() < most,
            "a leg has up to {most} entries"
        );
        Ok(self.record.enter(entry).map(drop)?)
    }
}
