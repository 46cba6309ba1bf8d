//! What the outputs of replay, its summary and status share.

use std::borrow::Cow;
use std::io;

use chalker_tiers::{Calendar, Ledger, Program, Tier};

use crate::format::{Align, Columns, Out, spreadsheet_text};

pub const NO_TIER: &str = "none";

pub fn csv_tier(tier: Option<&Tier>) -> Cow<'_, str> {
    spreadsheet_text(tier.map_or(NO_TIER, Tier::name))
}

/// The heading over periods' first days.
pub fn period_title(program: &Program) -> &'static str {
    match program.calendar() {
        Calendar::Days => "Day",
        Calendar::Weeks(_) => "Week from",
        Calendar::Months => "Month from",
        Calendar::Quarters(_) => "Quarter from",
        Calendar::Halves(_) => "Half-year from",
        Calendar::Years(_) => "Year from",
        _ => "From",
    }
}

/// A text table that starts with the customer, unless the ledger is one member's.
pub struct CustomerColumns<'a>(Columns<&'a mut Out<'a>>);

impl<'a> CustomerColumns<'a> {
    pub fn new(out: &'a mut Out<'a>, ledger: &Ledger, header: &[(&str, Align)]) -> Self {
        let customer = ledger
            .has_customer_ids()
            .then_some(("Customer", Align::Left));
        Self(Columns::new(out, &[customer.as_slice(), header].concat()))
    }

    pub fn row(&mut self, customer: Option<&str>, cells: &[&str]) -> io::Result<()> {
        self.0.row(customer.iter().chain(cells))
    }

    pub fn finish(self) -> io::Result<()> {
        self.0.finish()
    }
}
