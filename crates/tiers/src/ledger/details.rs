//! What a ledger keeps beside its sums when it is asked to: refunds, and columns to show.

use std::hash::BuildHasher;
use std::sync::{Mutex, PoisonError};

use chalker_table::{Column, Row};
use foldhash::HashMap;
use foldhash::fast::RandomState;
use jiff::civil::Date;

use super::error::LedgerError;
use super::options::LedgerOptions;
use super::store::{Cell, Filling, Inlet, Store};
use crate::chooser::Chooser;
use crate::{Amount, Period};

/// Enough that two threads seldom want the same one.
const SHARDS: usize = 256;

/// A customer's cell in one column, with the day and the line of its row.
type Latest = HashMap<Box<str>, ((Date, u64), Box<str>)>;

#[derive(Debug, Default)]
pub struct Details {
    refunds: Option<Store>,
    hasher: RandomState,
    shown: Vec<(String, Vec<Latest>)>,
}

/// Details that are being gathered from many threads.
pub struct Gathering {
    refunds: Option<Filling>,
    hasher: RandomState,
    shown: Vec<(Column, Vec<Mutex<Latest>>)>,
}

/// One thread's way into a [`Gathering`].
pub struct Gatherer<'a> {
    all: &'a Gathering,
    refunds: Option<Inlet<'a>>,
}

fn shard_of(hasher: &RandomState, id: &str) -> usize {
    hasher.hash_one(id) as usize % SHARDS
}

impl Gathering {
    pub fn new(chooser: &Chooser, options: &LedgerOptions) -> Result<Self, LedgerError> {
        let mut shown: Vec<(Column, _)> = Vec::new();
        for name in &options.shown {
            let column = chooser.table.column(name)?;
            if shown.iter().all(|(known, _)| *known != column) {
                shown.push((column, (0..SHARDS).map(|_| Mutex::default()).collect()));
            }
        }
        Ok(Self {
            refunds: options.refunds_apart.then(Filling::new),
            hasher: RandomState::default(),
            shown,
        })
    }

    pub fn gatherer(&self) -> Option<Gatherer<'_>> {
        let refunds = self.refunds.as_ref().map(Filling::inlet);
        (refunds.is_some() || !self.shown.is_empty()).then_some(Gatherer { all: self, refunds })
    }

    pub fn finish(self) -> Details {
        let open = |shard: Mutex<_>| shard.into_inner().unwrap_or_else(PoisonError::into_inner);
        let shown = self.shown.into_iter().map(|(column, shards)| {
            let name = match column.name() {
                "" => format!("column {}", column.position()),
                name => name.to_owned(),
            };
            (name, shards.into_iter().map(open).collect())
        });
        Details {
            refunds: self.refunds.map(Filling::finish),
            hasher: self.hasher,
            shown: shown.collect(),
        }
    }
}

impl Gatherer<'_> {
    /// Takes what is wanted of a row that counts.
    pub fn meet(&mut self, id: &str, row: &Row, day: Date, period: Period, refunded: Amount) {
        if let Some(refunds) = self.refunds.as_mut().filter(|_| refunded > Amount::ZERO) {
            refunds.add(id, period, refunded);
        }
        for (column, shards) in &self.all.shown {
            let Some(cell) = row.filled(column) else {
                continue;
            };
            let shard = shards[shard_of(&self.all.hasher, id)].lock();
            let (mut shard, when) = (
                shard.unwrap_or_else(PoisonError::into_inner),
                (day, row.line()),
            );
            match shard.get_mut(id) {
                Some((later, _)) if *later > when => {}
                Some((earlier, known)) if **known == *cell => *earlier = when,
                Some(latest) => *latest = (when, cell.into()),
                None => drop(shard.insert(id.into(), (when, cell.into()))),
            }
        }
    }

    pub fn close(self) {
        self.refunds.into_iter().for_each(Inlet::close);
    }
}

impl Details {
    pub fn refunds(&self, id: &str) -> &[Cell] {
        let found = self.refunds.as_ref().and_then(|store| store.get(id));
        found.map_or(&[], |(_, cells)| cells)
    }

    pub fn columns(&self) -> impl Iterator<Item = &str> {
        self.shown.iter().map(|(name, _)| name.as_str())
    }

    pub fn shown<'a>(&'a self, id: &'a str) -> impl Iterator<Item = Option<&'a str>> {
        self.shown.iter().map(move |(_, shards)| {
            let latest = shards[shard_of(&self.hasher, id)].get(id);
            latest.map(|(_, cell)| &**cell)
        })
    }
}
