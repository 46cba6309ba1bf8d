//! Where customers stand on a date, and when their tier drops.

use std::io;

use chalker_tiers::{Account, Amount, Ledger, Tier, long_date};
use jiff::civil::Date;
use serde::Serialize;

use super::columns::{CustomerColumns, NO_TIER};
use crate::Answer;
use crate::format::{Align, CsvRows, Out, Streamed, spreadsheet_text, terminal_text};

pub struct Statuses<'a> {
    pub ledger: &'a Ledger,
    pub accounts: Vec<Account<'a>>,
    pub on: Date,
}

#[derive(Serialize)]
struct Json<T> {
    on: String,
    rows: T,
}

#[derive(Serialize)]
struct Row<'a> {
    customer: Option<&'a str>,
    window_total: String,
    tier: Option<&'a str>,
    next_tier: Option<&'a str>,
    short_by: Option<String>,
    drops_on: Option<String>,
    drops_to: Option<&'a str>,
    to_keep: Option<String>,
    keep_from: Option<String>,
    keep_by: Option<String>,
}

impl<'a> Row<'a> {
    fn new(
        account: &Account<'a>,
        on: Date,
        money: impl Fn(Amount) -> String,
        date: fn(Date) -> String,
    ) -> Self {
        let status = account.status(on);
        let keep_days = status.drop.and_then(|drop| drop.keep_days);
        Self {
            customer: account.id(),
            window_total: money(status.window_total),
            tier: status.tier.map(Tier::name),
            next_tier: status.next.map(|next| next.tier.name()),
            short_by: status.next.map(|next| money(next.short_by)),
            drops_on: status.drop.map(|drop| date(drop.on)),
            drops_to: status.drop.and_then(|drop| drop.to).map(Tier::name),
            to_keep: keep_days.and(status.drop).map(|drop| money(drop.to_keep)),
            keep_from: keep_days.map(|(first, _)| date(first)),
            keep_by: keep_days.map(|(_, last)| date(last)),
        }
    }

    /// The cells after the customer. What does not apply is empty, which differs from no tier.
    fn cells(&self) -> [&str; 9] {
        let drops_to = self
            .drops_on
            .as_ref()
            .map(|_| self.drops_to.unwrap_or(NO_TIER));
        [
            Some(self.window_total.as_str()),
            self.tier.or(Some(NO_TIER)),
            self.next_tier,
            self.short_by.as_deref(),
            self.drops_on.as_deref(),
            drops_to,
            self.to_keep.as_deref(),
            self.keep_from.as_deref(),
            self.keep_by.as_deref(),
        ]
        .map(Option::unwrap_or_default)
    }
}

impl<'a> Statuses<'a> {
    fn plain_rows(&self) -> impl Iterator<Item = Row<'a>> {
        let unit = self.ledger.program().unit();
        let (money, date) = (
            move |amount| unit.plain(amount),
            |day: Date| day.to_string(),
        );
        (self.accounts.iter()).map(move |account| Row::new(account, self.on, money, date))
    }
}

impl Answer for Statuses<'_> {
    fn json(&self) -> impl Serialize {
        let (on, rows) = (self.on.to_string(), Streamed::new(self.plain_rows()));
        Json { on, rows }
    }

    fn text(&self, out: &mut Out) -> io::Result<()> {
        let (ledger, on, unit) = (self.ledger, self.on, self.ledger.program().unit());
        if let [account] = &self.accounts[..] {
            let name = account.id().map(|id| format!("Customer {id}"));
            let mut lines = name.into_iter().chain(account.status(on).sentences());
            return lines.try_for_each(|line| writeln!(out, "{}", terminal_text(&line)));
        }
        writeln!(out, "On {}, with no more spend:\n", long_date(on))?;
        let header = [
            ("Window total", Align::Right),
            ("Tier", Align::Left),
            ("Next", Align::Left),
            ("Short by", Align::Right),
            ("Drops on", Align::Right),
            ("To", Align::Left),
            ("To keep", Align::Right),
            ("Spent from", Align::Right),
            ("By", Align::Right),
        ];
        let mut table = CustomerColumns::new(out, ledger, &header);
        for account in &self.accounts {
            let row = Row::new(account, on, |amount| unit.grouped(amount), long_date);
            table.row(row.customer, &row.cells())?;
        }
        table.finish()
    }

    fn csv(&self, out: &mut Out) -> io::Result<()> {
        let header = [
            "customer",
            "window_total",
            "tier",
            "next_tier",
            "short_by",
            "drops_on",
            "drops_to",
            "to_keep",
            "keep_from",
            "keep_by",
        ];
        let mut csv = CsvRows::new(out, &header)?;
        for row in self.plain_rows() {
            let [
                total,
                tier,
                next,
                short_by,
                drops_on,
                drops_to,
                to_keep,
                from,
                by,
            ] = row.cells();
            let [customer, tier, next, drops_to] =
                [row.customer.unwrap_or_default(), tier, next, drops_to].map(spreadsheet_text);
            csv.row([
                &customer, total, &tier, &next, short_by, drops_on, &drops_to, to_keep, from, by,
            ])?;
        }
        csv.finish()
    }
}
