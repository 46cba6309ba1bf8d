//! Each customer's tier, period by period.

use std::io;

use chalker_tiers::{Account, Ledger, Standing, Tier, long_date};
use serde::Serialize;

use super::columns::{CustomerColumns, NO_TIER, csv_tier, period_title};
use super::days::Span;
use crate::Answer;
use crate::format::{Align, Out, Rows, Streamed, spreadsheet_text, write_csv};

pub struct Replayed<'a> {
    pub ledger: &'a Ledger,
    pub accounts: Vec<Account<'a>>,
    pub span: Span,
}

#[derive(Serialize)]
struct JsonRow<'a> {
    customer: Option<&'a str>,
    period: String,
    spend: String,
    window_total: String,
    tier: Option<&'a str>,
}

impl<'a> Replayed<'a> {
    fn rows(&self) -> impl Iterator<Item = (Option<&'a str>, Standing<'a>)> {
        let Span { from, until } = self.span;
        (self.accounts.iter())
            .flat_map(move |account| account.replay(from, until).map(|row| (account.id(), row)))
    }
}

impl Answer for Replayed<'_> {
    fn json(&self) -> impl Serialize {
        let unit = self.ledger.program().unit();
        let rows = Streamed::new(self.rows().map(move |(customer, row)| JsonRow {
            customer,
            period: row.period.to_string(),
            spend: unit.plain(row.spend),
            window_total: unit.plain(row.window_total),
            tier: row.tier.map(Tier::name),
        }));
        Rows { rows }
    }

    fn text(&self, out: &mut Out) -> io::Result<()> {
        let program = self.ledger.program();
        let header = [
            (period_title(program), Align::Right),
            ("Spend", Align::Right),
            ("Window total", Align::Right),
            ("Tier", Align::Left),
        ];
        let mut table = CustomerColumns::new(out, self.ledger, &header);
        for (customer, row) in self.rows() {
            let [spend, total] =
                [row.spend, row.window_total].map(|one| program.unit().grouped(one));
            let tier = row.tier.map_or(NO_TIER, Tier::name);
            table.row(customer, &[&long_date(row.period), &spend, &total, tier])?;
        }
        table.finish()
    }

    fn csv(&self, out: &mut Out) -> io::Result<()> {
        let unit = self.ledger.program().unit();
        let rows = self.rows().map(|(customer, row)| {
            [
                spreadsheet_text(customer.unwrap_or_default()),
                row.period.to_string().into(),
                unit.plain(row.spend).into(),
                unit.plain(row.window_total).into(),
                csv_tier(row.tier),
            ]
        });
        let header = ["customer", "period", "spend", "window_total", "tier"];
        write_csv(out, &header, rows)
    }
}
