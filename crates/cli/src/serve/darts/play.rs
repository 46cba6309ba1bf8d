//! A leg of one or two players, replayed from its entries.

use chalker_darts::{Entry, EntryError, Leg};

use super::settings::Settings;
use crate::darts::typed::join_halves;
use crate::serve::fields::{Beside, Fields, Refusal};
use crate::serve::limits;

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
    /// A leg for each player.
    pub legs: Vec<Leg>,
    /// The place of the player at the board, or of the winner.
    pub thrower: usize,
    pub entries: Vec<Entry>,
}

impl<'a> Play<'a> {
    /// `entries` are those of all players, in the order thrown.
    pub fn replay(settings: &'a Settings, entries: &str) -> Result<Self, Refusal> {
        let leg = Leg::new(&settings.game, settings.start).beside("start")?;
        let mut play = Self {
            settings,
            legs: vec![leg; settings.players.len()],
            thrower: settings.first,
            entries: Vec::new(),
        };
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
            next.entries.pop();
        } else {
            let enter = |word: String| next.enter(Pad::of(fields).read(&word)?);
            if let Err(error) = words(fields.given("enter")?).try_for_each(enter) {
                return Some(Err(Refusal::new("enter", error)));
            }
        }
        let entries: Vec<_> = next.entries.iter().map(Entry::to_string).collect();
        Some(Ok(entries.join(" ")))
    }

    /// The leg of the player at the board, or of the winner.
    pub fn current(&self) -> &Leg {
        &self.legs[self.thrower]
    }

    fn enter(&mut self, entry: Entry) -> anyhow::Result<()> {
        let most = limits::ENTRIES;
        anyhow::ensure!(self.entries.len() < most, "a leg has up to {most} entries");
        let leg = &mut self.legs[self.thrower];
        leg.enter(entry)?;
        if !leg.is_mid_visit() && !leg.is_finished() {
            self.thrower = (self.thrower + 1) % self.legs.len();
        }
        self.entries.push(entry);
        Ok(())
    }
}

fn words(text: &str) -> impl Iterator<Item = String> {
    let parts = text.split(|c: char| c.is_whitespace() || c == ',');
    join_halves(parts.filter(|word| !word.is_empty()))
}
