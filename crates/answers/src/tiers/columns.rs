//! What the outputs about a ledger's customers share.

use std::borrow::Cow;
use std::io;

use chalker_tiers::{Amount, Calendar, Ledger, Program, Tier, Unit};

use crate::format::{Align, Columns, Out, spreadsheet_text};

pub const NO_TIER: &str = "none";

pub fn tier_name(tier: Option<&Tier>) -> &str {
    tier.map_or(NO_TIER, Tier::name)
}

pub fn csv_tier(tier: Option<&Tier>) -> Cow<'_, str> {
    spreadsheet_text(tier_name(tier))
}

/// A count for a person: `4,372`.
pub fn grouped(count: u64) -> String {
    Unit::ONE.grouped(Amount::from_units(count as i64))
}

/// `1 customer` or `4,372 customers`.
pub fn customers(count: u64) -> String {
    let plural = if count == 1 { "" } else { "s" };
    format!("{} customer{plural}", grouped(count))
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
