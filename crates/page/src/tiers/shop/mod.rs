//! A shop's view of a ledger of several customers.

mod controls;
mod counts_plot;
mod lists;
mod rows;
mod trial;
mod view;

pub use view::{answer, carried};
