//! Choosing a ledger's columns.

use std::io::Read;

use chalker_table::{Column, DateColumn, NumberColumn, Problem, Row, Table, is_number};

use super::{ColumnChoice, Filter, LedgerError, LedgerOptions, Role, names};
use crate::{Calendar, Program};

const ROLES: [Role; 5] = [
    Role::Customer,
    Role::Date,
    Role::Amount,
    Role::Quantity,
    Role::Refund,
];

/// How many rows show what the columns hold.
const SAMPLE_ROWS: usize = 100;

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

    fn named(&self, role: Role) -> Option<&str> {
        self.choice(role).name()
    }
}

pub fn open<'r>(
    reader: impl Read + Send + 'r,
    program: &Program,
    options: &LedgerOptions,
) -> Result<(Table<'r>, Columns), LedgerError> {
    let mut expected: Vec<&str> = ROLES.into_iter().flat_map(names::ranks).flatten().collect();
    expected.extend(ROLES.into_iter().filter_map(|role| options.named(role)));
    let mut table = Table::open(reader, &options.table, &expected)?;
    let sample = table.peek(SAMPLE_ROWS)?;
    let mut chooser = Chooser {
        table: &table,
        options,
        sample,
        taken: ROLES
            .iter()
            .filter_map(|&role| table.column(options.named(role)?).ok())
            .collect(),
    };

    let date = chooser.require(Role::Date)?;
    let amount = chooser.require(Role::Amount)?;
    let customer = chooser.choose(Role::Customer, "")?;
    let is_unit_price = names::unit_price()
        .iter()
        .any(|name| amount.is_called(name));
    let quantity = chooser.choose_if(is_unit_price, Role::Quantity, "")?;
    // Stripe repeats its amount, refund and currency in the account's own currency.
    let prefix = if amount.mentions("converted") {
        "converted "
    } else {
        ""
    };
    let refund = chooser.choose_if(!amount.mentions("net"), Role::Refund, prefix)?;
    let currency = chooser
        .called(&names::currency(), prefix)
        .into_iter()
        .next();
    let filters = (options.filters.iter())
        .map(|filter| Ok((table.column(&filter.column)?, filter.clone())))
        .collect::<Result<Vec<_>, LedgerError>>()?;
    let mut statuses = chooser.called(&names::status(), "");
    statuses.retain(|status| filters.iter().all(|(column, _)| column != status));
    let repeating_orders = (chooser.called(&names::order(), "").into_iter())
        .find(|order| quantity.is_none() && chooser.repeats_within(order, &amount));

    let dates = table.dates(&date, program.time_zone())?;
    let mut numbers = |column: &Column| table.numbers(column, program.unit().decimals());
    let columns = Columns {
        customer,
        date: if program.calendar() == Calendar::Months {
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

struct Chooser<'a, 'r> {
    table: &'a Table<'r>,
    options: &'a LedgerOptions,
    sample: Vec<Row>,
    taken: Vec<Column>,
}

impl Chooser<'_, '_> {
    fn require(&mut self, role: Role) -> Result<Column, LedgerError> {
        let chosen = self.choose(role, "")?;
        chosen.ok_or_else(|| LedgerError::no_column(role, self.table.columns()))
    }

    /// Chooses a column that the user names, and seeks one only if it `is_wanted`.
    fn choose_if(
        &mut self,
        is_wanted: bool,
        role: Role,
        prefix: &str,
    ) -> Result<Option<Column>, LedgerError> {
        match is_wanted || self.options.named(role).is_some() {
            true => self.choose(role, prefix),
            false => Ok(None),
        }
    }

    fn choose(&mut self, role: Role, prefix: &str) -> Result<Option<Column>, LedgerError> {
        let mut fitting = match self.options.choice(role) {
            ColumnChoice::Absent => Vec::new(),
            ColumnChoice::Named(name) => vec![
                self.table
                    .column(name)
                    .map_err(|error| LedgerError::Column(role, error))?,
            ],
            ColumnChoice::Usual if self.table.has_header() => names::ranks(role)
                .map(|rank| self.called(&rank, prefix))
                .find(|fitting| !fitting.is_empty())
                .unwrap_or_default(),
            ColumnChoice::Usual => self.holding(role),
        };
        if fitting.len() > 1 {
            return Err(LedgerError::Column(
                role,
                Problem::SeveralColumns(role.to_string(), fitting).into(),
            ));
        }
        self.taken.extend(fitting.first().cloned());
        Ok(fitting.pop())
    }

    fn free(&self) -> impl Iterator<Item = &Column> {
        self.table
            .columns()
            .iter()
            .filter(|column| !self.taken.contains(column))
    }

    fn called(&self, names: &[&str], prefix: &str) -> Vec<Column> {
        let fits = |column: &&Column| {
            names
                .iter()
                .any(|name| column.is_called(&format!("{prefix}{name}")))
        };
        self.free().filter(fits).cloned().collect()
    }

    /// Whether neighbouring rows of one order mostly have the same amount.
    fn repeats_within(&self, order: &Column, amount: &Column) -> bool {
        let share = |column: &Column, [a, b]: &[Row; 2]| {
            a.filled(column).is_some_and(|text| text == b.text(column))
        };
        let pairs = || {
            self.sample
                .array_windows()
                .filter(|pair| share(order, pair))
        };
        2 * pairs().filter(|pair| share(amount, pair)).count() > pairs().count()
    }

    /// With no header, the columns whose cells suit a role.
    fn holding(&self, role: Role) -> Vec<Column> {
        let is_date = |text: &str| match is_number(text) {
            true => chalker_table::parse_date(text)
                .is_some_and(|day| (1970..2100).contains(&day.year())),
            false => chalker_table::is_date(text),
        };
        // Someone who has numbered the other columns would have numbered the customer's too.
        let are_numbered = self
            .options
            .named(Role::Date)
            .and(self.options.named(Role::Amount))
            .is_some();
        let suits = |text: &str| match role {
            Role::Date => is_date(text),
            Role::Amount => is_number(text),
            Role::Customer => !are_numbered,
            Role::Quantity | Role::Refund => false,
        };
        let mostly_suits = |column: &&Column| {
            let filled = self.sample.iter().filter(|row| !row.is_missing(column));
            2 * filled.clone().filter(|row| suits(row.text(column))).count() > filled.count()
        };
        self.free().filter(mostly_suits).cloned().collect()
    }
}
