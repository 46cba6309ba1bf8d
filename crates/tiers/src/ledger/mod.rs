//! Purchases, added up by customer and period.

mod account;
mod amount_doubts;
mod book;
mod columns;
mod coverage;
pub(crate) mod customer_id;
mod details;
mod doubts;
mod error;
mod export;
mod filter;
mod headless;
mod known;
mod latest;
mod money;
pub(crate) mod names;
mod note;
mod notes;
mod options;
mod orders;
mod read;
mod reader;
mod role;
mod store;
mod tally;
mod totals;
mod values;

pub use account::Account;
pub use book::Ledger;
pub use error::LedgerError;
pub use export::{Export, ExportChoice, ExportError};
pub use filter::Filter;
pub use note::{Note, NoteKind};
pub use options::LedgerOptions;
pub use role::{LedgerSetting, Role};
