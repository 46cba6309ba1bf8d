//! Choosing a ledger's columns.

use std::io::Read;

use chalker_table::{Column, DateColumn, NumberColumn, Row, Table, is_number, parse_date};

use super::error::LedgerError;
use super::names;
use super::options::{Filter, LedgerOptions};
use super::role::Role;
use crate::Program;
use crate::chooser::{Chooser, ColumnChoice};

const ROLES: [Role; 5] = [
    Role::Customer,
    Role::Date,
    Role::Amount,
    Role::Quantity,
    Role::Refund,
];

pub struct Columns {
    pub customer: Option<Column>,
    pub date: DateColumn,
    pub amount: NumberColumn,
    pub quantity: Option<NumberColumn>,
    pub refund: Option<NumberColumn>,
    pub currency: Option<Column>,
    /// Those that no filter tests.
    pub statuses: Vec<Column>,
    pub filters: Vec<(Column, Filter)>,
    /// One that names orders, if the amount seems to be an order's total on each of its items.
    pub repeating_orders: Option<Column>,
}

impl LedgerOptions {
    fn choice(&self, role: Role) -> &ColumnChoice {
        match role {
            Role::Customer => &self.customer_column,
            Role::Date => &self.date_column,
            Role::Amount => &self.amount_column,
            Role::Quantity => &self.quantity_column,
            Role::Refund => &self.refund_column,
        }
    }
}

pub fn open<'r>(
    reader: impl Read + Send + 'r,
    program: &Program,
    options: &LedgerOptions,
) -> Result<(Table<'r>, Columns), LedgerError> {
    let usual: Vec<&str> = ROLES.into_iter().flat_map(names::ranks).flatten().collect();
    let choices = ROLES.map(|role| options.choice(role));
    let mut chooser = Chooser::open(reader, &options.table, &usual, &choices)?;
    // With no `prefix` for its usual names, a column is read only if the user names it.
    let choose = |chooser: &mut Chooser, role: Role, prefix: Option<&str>| {
        let ranks = match prefix {
            None => Vec::new(),
            Some(_) if !chooser.table.has_header() => vec![holding(chooser, role, options)],
            Some(prefix) => {
                (names::ranks(role).map(|rank| called(chooser, prefix, &rank))).collect()
            }
        };
        let chosen = chooser.choose(&role.to_string(), options.choice(role), ranks);
        chosen.map_err(|error| LedgerError::Column(role, error))
    };
    let mut require = |role: Role| {
        let chosen = choose(&mut chooser, role, Some(""))?;
        chosen.ok_or_else(|| LedgerError::Column(role, chooser.missing(&role.to_string())))
    };

    let (date, amount) = (require(Role::Date)?, require(Role::Amount)?);
    let customer = choose(&mut chooser, Role::Customer, Some(""))?;
    let is_unit_price = (names::unit_price().iter()).any(|name| amount.is_called(name));
    let quantity = choose(&mut chooser, Role::Quantity, is_unit_price.then_some(""))?;
    // Stripe repeats its amount, refund and currency in the account's own currency.
    let prefix = amount.mentions("converted").then_some("converted ");
    let (prefix, is_gross) = (prefix.unwrap_or_default(), !amount.mentions("net"));
    let refund = choose(&mut chooser, Role::Refund, is_gross.then_some(prefix))?;
    let currency = called(&chooser, prefix, &names::currency())
        .first()
        .cloned();
    let filters = (options.filters.iter())
        .map(|filter| Ok((chooser.table.column(&filter.column)?, filter.clone())))
        .collect::<Result<Vec<_>, LedgerError>>()?;
    let mut statuses = chooser.called(&names::status());
    statuses.retain(|status| filters.iter().all(|(column, _)| column != status));
    let repeating_orders = (chooser.called(&names::order()).into_iter())
        .find(|order| quantity.is_none() && repeats_within(&chooser.sample, order, &amount));

    let mut table = chooser.table;
    let dates = table.dates(&date, program.time_zone())?;
    let mut numbers = |column: &Column| table.numbers(column, program.unit().decimals());
    let columns = Columns {
        customer,
        date: if program.calendar().months().is_some() {
            dates
        } else {
            dates.needing_days()
        },
        amount: numbers(&amount)?,
        quantity: quantity.as_ref().map(&mut numbers).transpose()?,
        refund: refund.as_ref().map(&mut numbers).transpose()?,
        currency,
        statuses,
        filters,
        repeating_orders,
    };
    Ok((table, columns))
}

fn called(chooser: &Chooser, prefix: &str, names: &[&str]) -> Vec<Column> {
    let prefixed = names.iter().map(|name| format!("{prefix}{name}"));
    chooser.called(&prefixed.collect::<Vec<_>>())
}

/// Whether neighbouring rows of one order mostly have the same amount.
fn repeats_within(sample: &[Row], order: &Column, amount: &Column) -> bool {
    let share = |column: &Column, [a, b]: &[Row; 2]| a.filled(column) == Some(b.text(column));
    let pairs = || sample.array_windows().filter(|pair| share(order, pair));
    2 * pairs().filter(|pair| share(amount, pair)).count() > pairs().count()
}

/// With no header, the columns whose cells suit a role.
fn holding(chooser: &Chooser, role: Role, options: &LedgerOptions) -> Vec<Column> {
    let is_date = |text: &str| match is_number(text) {
        true => parse_date(text).is_some_and(|day| (1970..2100).contains(&day.year())),
        false => chalker_table::is_date(text),
    };
    // Someone who has numbered the other columns would have numbered the customer's too.
    let numbered = options.date_column.name().and(options.amount_column.name());
    let suits = |text: &str| match role {
        Role::Date => is_date(text),
        Role::Amount => is_number(text),
        Role::Customer => numbered.is_none(),
        Role::Quantity | Role::Refund => false,
    };
    chooser.free(|column| chooser.mostly(column, suits))
}
