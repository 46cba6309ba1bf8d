//! The tiers views.

mod answer;
mod example;
mod example_history;
mod history;
mod ledger;
mod member;
mod planning;
mod plot;
mod program;
mod purchases;
mod shop;
mod spot;
mod totals_plot;
mod view;

pub use view::{answered, unasked};
