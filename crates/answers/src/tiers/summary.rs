//! The customers in each tier, period by period.

use std::io;

use chalker_tiers::{Amount, Census, Ledger, Tier, long_date};
use serde::Serialize;

use super::columns::{NO_TIER, grouped, period_title};
use super::days::Span;
use crate::Answer;
use crate::format::{Align, Out, Rows, Streamed, spreadsheet_text, write_columns, write_csv};

pub struct Summary<'a> {
    pub ledger: &'a Ledger,
    pub span: Span,
}

#[derive(Serialize)]
struct JsonRow<'a> {
    period: String,
    tier: Option<&'a str>,
    customers: u64,
    partial: bool,
}

impl<'a> Summary<'a> {
    fn censuses(&self) -> impl Iterator<Item = Census> {
        self.ledger.summary(self.span.from, self.span.until)
    }

    /// Nobody is without a tier when the lowest starts at zero.
    fn levels(&self) -> impl Iterator<Item = (usize, Option<&'a str>)> {
        let program = self.ledger.program();
        let names = program.tiers().iter().map(Tier::name).map(Some);
        ([None].into_iter().chain(names).enumerate()).skip(program.level_for(Amount::ZERO))
    }

    fn rows(&self) -> impl Iterator<Item = JsonRow<'a>> {
        self.censuses().flat_map(|census| {
            self.levels().map(move |(level, tier)| JsonRow {
                period: census.period.to_string(),
                tier,
                customers: census.customers[level],
                partial: census.partial,
            })
        })
    }
}

impl Answer for Summary<'_> {
    fn json(&self) -> impl Serialize {
        let rows = Streamed::new(self.rows());
        Rows { rows }
    }

    fn text(&self, out: &mut Out) -> io::Result<()> {
        let mut header = vec![(period_title(self.ledger.program()), Align::Right)];
        header.extend(
            self.levels()
                .map(|(_, tier)| (tier.unwrap_or("No tier"), Align::Right)),
        );
        header.push(("", Align::Left));
        let mut any_partial = false;
        let rows = self.censuses().map(|census| {
            let mut cells = vec![long_date(census.period)];
            cells.extend(
                self.levels()
                    .map(|(level, _)| grouped(census.customers[level])),
            );
            cells.extend(census.partial.then(|| "partial".to_owned()));
            any_partial |= census.partial;
            cells
        });
        write_columns(&mut *out, &header, rows)?;
        if any_partial {
            let why = "the ledger's dates do not cover the whole window";
            writeln!(out, "\npartial: {why}, so do not read a trend into it.")?;
        }
        Ok(())
    }

    fn csv(&self, out: &mut Out) -> io::Result<()> {
        let rows = self.rows().map(|row| {
            let tier = spreadsheet_text(row.tier.unwrap_or(NO_TIER)).into_owned();
            [
                row.period,
                tier,
                row.customers.to_string(),
                row.partial.to_string(),
            ]
        });
        write_csv(out, &["period", "tier", "customers", "partial"], rows)
    }
}
