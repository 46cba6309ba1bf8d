//! `tiers replay --summary`: the customers in each tier, period by period.

use std::io::{self, Write};

use chalker_tiers::{Amount, Census, Program, Tier, Unit, long_date};
use serde::Serialize;

use super::ledger_output::{csv_tier, period_title, write_rows};
use crate::output::{Align, Columns, CsvRows, Format, Out};

#[derive(Serialize)]
struct JsonRow<'a> {
    period: String,
    tier: Option<&'a str>,
    customers: u64,
    partial: bool,
}

pub fn write(
    out: &mut Out,
    format: Format,
    program: &Program,
    censuses: impl Iterator<Item = Census>,
) -> io::Result<()> {
    // Nobody is without a tier when the lowest starts at zero.
    let levels = || {
        let tiers = [None].into_iter().chain(program.tiers().iter().map(Some));
        tiers.enumerate().skip(program.level_for(Amount::ZERO))
    };
    match format {
        Format::Json => {
            let rows = censuses.flat_map(|census| {
                levels().map(move |(level, tier)| JsonRow {
                    period: census.period.to_string(),
                    tier: tier.map(Tier::name),
                    customers: census.customers[level],
                    partial: census.partial,
                })
            });
            write_rows(out, rows)
        }
        Format::Csv => {
            let mut csv = CsvRows::new(out, &["period", "tier", "customers", "partial"])?;
            for census in censuses {
                let (period, partial) = (census.period.to_string(), census.partial.to_string());
                for (level, tier) in levels() {
                    csv.row([
                        &period,
                        &*csv_tier(tier),
                        &census.customers[level].to_string(),
                        &partial,
                    ])?;
                }
            }
            csv.finish()
        }
        Format::Text => {
            let mut header = vec![(period_title(program), Align::Right)];
            header.extend(
                levels().map(|(_, tier)| (tier.map_or("No tier", Tier::name), Align::Right)),
            );
            header.push(("", Align::Left));
            let mut table = Columns::new(&mut *out, &header);
            let mut any_partial = false;
            for census in censuses {
                let count = |level: usize| {
                    Unit::ONE.grouped(Amount::from_units(census.customers[level] as i64))
                };
                let mut cells = vec![long_date(census.period)];
                cells.extend(levels().map(|(level, _)| count(level)));
                cells.extend(census.partial.then(|| "partial".to_owned()));
                table.row(cells)?;
                any_partial |= census.partial;
            }
            table.finish()?;
            if any_partial {
                writeln!(
                    out,
                    "\npartial: the ledger's dates do not cover the whole window, so do not read a trend into it."
                )?;
            }
            Ok(())
        }
    }
}
