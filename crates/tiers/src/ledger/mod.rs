//! Purchases, added up by customer and period.

mod account;
mod columns;
mod coverage;
pub(crate) mod customer_id;
mod error;
pub(crate) mod names;
mod notes;
mod options;
mod read;
mod store;
mod tally;

use std::ops::RangeInclusive;

use jiff::civil::Date;

use crate::{Amount, Period, Program, parallel};
pub use account::Account;
use coverage::Coverage;
pub use error::LedgerError;
pub use notes::{Note, NoteKind};
pub use options::{ColumnChoice, Filter, LedgerOptions, LedgerSetting, Role};
use store::{Cell, Filling, Shard, Store};
use tally::{Count, Tally};

/// What each customer spent in each period of a program.
#[derive(Debug)]
pub struct Ledger {
    program: Program,
    store: Store,
    has_customer_ids: bool,
    dates: Option<RangeInclusive<Date>>,
    notes: Vec<Note>,
}

impl Ledger {
    /// A ledger of purchases that are already in hand: customer, day and amount, in any order. A
    /// refund is a negative amount. For one member's ledger, give every customer as `""`.
    pub fn from_purchases(
        program: &Program,
        purchases: impl IntoIterator<Item = (impl AsRef<str>, Date, Amount)>,
    ) -> Result<Self, LedgerError> {
        let store = Filling::new();
        let (mut inlet, mut tally) = (store.inlet(), Tally::default());
        let mut has_customer_ids = false;
        for (line, (id, day, amount)) in (1..).zip(purchases) {
            let id = customer_id::canonical(id.as_ref().trim());
            has_customer_ids |= !id.is_empty();
            inlet.add(&id, program.calendar().period_of(day), amount);
            tally.days.add(day, Count::one(line));
            tally.add_turnover(amount);
        }
        inlet.close();
        tally.check(program)?;
        Ok(Self::new(
            program,
            store,
            has_customer_ids,
            tally.days.coverage(),
            Vec::new(),
        ))
    }

    fn new(
        program: &Program,
        store: Filling,
        has_customer_ids: bool,
        coverage: Option<Coverage>,
        mut notes: Vec<Note>,
    ) -> Self {
        let dates = coverage.map(
            |Coverage {
                 first,
                 last,
                 strays,
             }| {
                notes.extend(
                    strays.map(|(rows, example)| notes::on_strays(rows, example, first, last)),
                );
                first..=last
            },
        );
        Self {
            program: program.clone(),
            store: store.finish(),
            has_customer_ids,
            dates,
            notes,
        }
    }

    /// The program under which it was read.
    pub fn program(&self) -> &Program {
        &self.program
    }

    /// Which columns were read, which rows were left out, and what looks wrong.
    pub fn notes(&self) -> &[Note] {
        &self.notes
    }

    /// A warning if the ledger ends a whole window before `day`, so that everyone has lapsed.
    pub fn staleness(&self, day: Date) -> Option<Note> {
        let (calendar, last) = (self.program.calendar(), *self.dates.as_ref()?.end());
        let idle = calendar.period_of(day).since(calendar.period_of(last));
        (idle >= self.program.window() as i64).then(|| notes::on_staleness(last, day))
    }

    /// From its first purchase to its last, those after [`LedgerOptions::until`] included and
    /// [stray dates](NoteKind::StrayDates) apart.
    pub fn dates(&self) -> Option<RangeInclusive<Date>> {
        self.dates.clone()
    }

    /// Whether rows name their customers. Otherwise the ledger is one member's.
    pub fn has_customer_ids(&self) -> bool {
        self.has_customer_ids
    }

    /// Every customer with a row that counts, in order of id, with `C9` before `C10`. One member's
    /// ledger has that member, even with no rows.
    pub fn accounts(&self) -> Vec<Account<'_>> {
        if !self.has_customer_ids {
            return vec![self.only_member()];
        }
        let mut accounts: Vec<_> = self.accounts_in(self.store.shards()).collect();
        parallel::sort_by_key(&mut accounts, |account| customer_id::sort_key(account.id));
        accounts
    }

    /// The customer with this id, or with none given, the ledger's only one.
    pub fn account(&self, id: Option<&str>) -> Result<Account<'_>, LedgerError> {
        let Some(id) = id else {
            let mut everyone = self
                .store
                .shards()
                .iter()
                .flat_map(|shard| shard.customers());
            return match (everyone.next(), everyone.count()) {
                (None, _) => Ok(self.only_member()),
                (Some(only), 0) => Ok(self.account_of(only)),
                (_, others) => Err(LedgerError::SeveralCustomers(1 + others)),
            };
        };
        match self.store.get(&customer_id::canonical(id.trim())) {
            Some(found) => Ok(self.account_of(found)),
            None if self.has_customer_ids => Err(LedgerError::NoSuchCustomer(id.to_owned())),
            None => Err(LedgerError::NoCustomerColumn(id.to_owned())),
        }
    }

    /// Shares the accounts out among the threads, and gives what `work` makes of each share.
    pub(crate) fn share_out<'a, R: Send>(
        &'a self,
        work: impl Fn(&mut dyn Iterator<Item = Account<'a>>) -> R + Sync,
    ) -> Vec<R> {
        let shards = self.store.shards();
        let shares = shards.chunks(shards.len().div_ceil(4 * parallel::threads()));
        parallel::map(shares, |share| work(&mut self.accounts_in(share)))
    }

    fn accounts_in<'a>(&'a self, shards: &'a [Shard]) -> impl Iterator<Item = Account<'a>> {
        let everyone = shards.iter().flat_map(Shard::customers);
        everyone
            .filter(|(_, cells)| !cells.is_empty())
            .map(|found| self.account_of(found))
    }

    /// The periods that hold `from` to `until`, which default to the ledger's own dates.
    pub(crate) fn periods(
        &self,
        from: Option<Date>,
        until: Option<Date>,
    ) -> Option<RangeInclusive<Period>> {
        let (dates, calendar) = (self.dates.as_ref()?, self.program.calendar());
        Some(
            calendar.period_of(from.unwrap_or(*dates.start()))
                ..=calendar.period_of(until.unwrap_or(*dates.end())),
        )
    }

    fn only_member(&self) -> Account<'_> {
        self.account_of(self.store.get("").unwrap_or_default())
    }

    fn account_of<'a>(&'a self, (id, cells): (&'a str, &'a [Cell])) -> Account<'a> {
        Account {
            ledger: self,
            id,
            cells,
        }
    }
}
