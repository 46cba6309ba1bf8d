//! Purchases, added up by customer and period.

mod account;
mod book;
mod columns;
mod coverage;
pub(crate) mod customer_id;
mod error;
pub(crate) mod names;
mod note;
mod notes;
mod options;
mod read;
mod role;
mod store;
mod tally;

pub use account::Account;
pub use book::Ledger;
pub use error::LedgerError;
pub use note::{Note, NoteKind};
pub use options::{Filter, LedgerOptions};
pub use role::{LedgerSetting, Role};
