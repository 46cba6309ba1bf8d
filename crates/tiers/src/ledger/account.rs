//! One customer's spend, and the window that rolls over it.

use super::Ledger;
use super::store::Cell;
use crate::{Amount, Period};

/// One customer's part of a [`Ledger`].
#[derive(Clone, Copy)]
pub struct Account<'a> {
    pub(crate) ledger: &'a Ledger,
    pub(super) id: &'a str,
    pub(super) cells: &'a [Cell],
}

impl<'a> Account<'a> {
    /// The customer, or nothing in a ledger that is one member's.
    pub fn id(&self) -> Option<&'a str> {
        Some(self.id).filter(|id| !id.is_empty())
    }

    /// The spend, net of refunds, in each period that has a row, from the earliest.
    pub fn spend(&self) -> impl Iterator<Item = (Period, Amount)> + use<'a> {
        self.cells
            .iter()
            .map(|cell| (cell.period, Amount::from_units(cell.units)))
    }

    /// The account without the periods after `last`.
    pub(crate) fn up_to(self, last: Period) -> Self {
        let cells = &self.cells[..self.cells.partition_point(|cell| cell.period <= last)];
        Self { cells, ..self }
    }

    /// The window total from each period in which spend enters or leaves the window. It starts at
    /// the customer's first period and ends at zero. Idle periods cost nothing.
    pub(crate) fn window_totals(&self) -> impl Iterator<Item = (Period, Amount)> + use<'a> {
        let window = self.ledger.program.window() as i64;
        let (mut entering, mut leaving) = (self.cells, self.cells);
        // No sum overflows: the ledger has checked the sum of all its amounts.
        let mut total = 0;
        std::iter::from_fn(move || {
            let leaves = leaving.first()?.period.plus(window);
            let period = entering
                .first()
                .map_or(leaves, |cell| cell.period.min(leaves));
            if let [cell, rest @ ..] = entering
                && cell.period == period
            {
                (total, entering) = (total + cell.units, rest);
            }
            if leaves == period {
                (total, leaving) = (total - leaving[0].units, &leaving[1..]);
            }
            Some((period, Amount::from_units(total)))
        })
    }
}

impl std::fmt::Debug for Account<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let spend: Vec<_> = self.spend().collect();
        f.debug_struct("Account")
            .field("id", &self.id())
            .field("spend", &spend)
            .finish()
    }
}
