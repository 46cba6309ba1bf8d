//! The tiers views.

mod example;
mod history;
mod ledger;
mod planning;
mod plot;
mod program;
mod purchases;
mod totals_plot;
mod view;

pub use view::{answered, unasked};
