//! Raw rows become a ledger here.

use std::io::Read;

use chalker_table::{Number, Row};

use super::book::Ledger;
use super::columns::{self, Columns};
use super::coverage::Count;
use super::error::LedgerError;
use super::options::LedgerOptions;
use super::store::{Filling, Inlet};
use super::tally::{Fate, Tally};
use super::{customer_id, notes};
use crate::{Amount, Program};

impl Ledger {
    /// Reads purchases, in any order, from text or a workbook as [`chalker_table::Table::open`]
    /// takes them. Show the user its [`notes`](Self::notes), which account for every row left out.
    ///
    /// Text is parsed on the threads of the current rayon pool. Time is linear in the rows, and
    /// memory in the customers and the periods in which each has a row.
    pub fn read(
        reader: impl Read + Send,
        program: &Program,
        options: &LedgerOptions,
    ) -> Result<Self, LedgerError> {
        let (table, columns) = columns::open(reader, program, options)?;
        let mut notes = notes::on_layout(&table, &columns, options);
        let store = Filling::new();
        let new_tally = || Tally::new(columns.statuses.len());
        let start = || Reader {
            program,
            options,
            columns: &columns,
            inlet: store.inlet(),
            tally: new_tally(),
        };
        let readers = table.scan(start, Reader::visit)?;
        let tally = readers
            .into_iter()
            .map(Reader::finish)
            .fold(new_tally(), Tally::merge);
        tally.check(program)?;
        notes.extend(notes::on_rows(&tally, &columns, program, options));
        let mut ledger = Self::new(program, store, columns.customer.is_some(), tally.days);
        ledger.notes.splice(..0, notes);
        ledger.notes.extend(notes::on_ids(&ledger));
        Ok(ledger)
    }
}

/// One thread's share of the work.
struct Reader<'a> {
    program: &'a Program,
    options: &'a LedgerOptions,
    columns: &'a Columns,
    inlet: Inlet<'a>,
    tally: Tally,
}

/// What a row adds to its customer's spend.
struct Spend<'a> {
    amount: Amount,
    is_exact: bool,
    /// Those in the amount's cell and in the refund's.
    signs: [&'a str; 2],
}

impl Reader<'_> {
    #[inline]
    fn visit(&mut self, row: Result<&Row, chalker_table::Error>) -> Result<(), LedgerError> {
        let row = match row {
            Ok(row) => row,
            Err(error) => return self.refuse(error.line().unwrap_or(0), error.into()),
        };
        let fate = match self.take(row) {
            Ok(fate) => fate,
            Err(_) if row.repeats_header() => Fate::Header,
            Err(_) if self.is_totals(row) => Fate::Totals,
            Err(error) => return self.refuse(row.line(), error),
        };
        self.tally.record(fate, row.line());
        Ok(())
    }

    fn is_totals(&self, row: &Row) -> bool {
        let (dates, is_digit) = (&self.columns.date, |c: char| c.is_ascii_digit());
        // A mistyped date beside goods such as `Colgate Total` is a bad row.
        let text = row.text(dates.column());
        let is_dated = text.starts_with(is_digit) && text.ends_with(is_digit);
        !is_dated && !matches!(dates.get(row), Ok(Some(_))) && row.is_totals()
    }

    fn refuse(&mut self, line: u64, error: LedgerError) -> Result<(), LedgerError> {
        if !(self.options.skip_bad_rows && error.is_bad_row()) {
            return Err(error);
        }
        if self.tally.of(Fate::Bad).rows == 0 {
            self.tally.first_error = error.to_string();
        }
        self.tally.record(Fate::Bad, line);
        Ok(())
    }

    #[inline]
    fn take(&mut self, row: &Row) -> Result<Fate, LedgerError> {
        let (columns, line) = (self.columns, row.line());
        if !columns
            .filters
            .iter()
            .all(|(column, filter)| filter.keeps(row.text(column)))
        {
            return Ok(Fate::Filtered);
        }
        let id = match &columns.customer {
            None => "",
            Some(column) => match row.filled(column) {
                Some("n/a" | "N/A" | "#N/A") | None if self.is_totals(row) => {
                    return Ok(Fate::Totals);
                }
                Some("n/a" | "N/A" | "#N/A") | None => return Ok(Fate::NoCustomer),
                Some(id) => id,
            },
        };
        let Some(spend) = self.spend(row)? else {
            return Ok(Fate::NoAmount);
        };
        let Some(day) = columns.date.get(row)? else {
            return Err(LedgerError::NoDate(line, columns.date.column().clone()));
        };

        let id = customer_id::canonical(id);
        self.tally.days.add(day, Count::one(line));
        if !self.program.counts(day) {
            self.inlet.meet(&id);
            return Ok(Fate::Earlier);
        }
        if self.options.until.is_some_and(|until| day > until) {
            self.inlet.meet(&id);
            return Ok(Fate::Later);
        }
        self.inlet
            .add(&id, self.program.calendar().period_of(day), spend.amount);
        self.watch(row, &spend);
        Ok(Fate::Counted)
    }

    /// The amount, times the quantity, less the refund.
    #[inline]
    fn spend<'r>(&self, row: &'r Row) -> Result<Option<Spend<'r>>, LedgerError> {
        let (columns, unit) = (self.columns, self.program.unit());
        let too_large = || LedgerError::AmountTooLarge(row.line(), columns.amount.column().clone());
        let mut paid = columns.amount.get_with_currency(row)?;
        if let Some(quantities) = &columns.quantity {
            paid = match (paid, quantities.get(row)?) {
                (Some((price, sign)), Some(count)) => {
                    Some((price.checked_mul(count).ok_or_else(too_large)?, sign))
                }
                _ => None,
            };
        }
        let in_units = |money: Number| unit.nearest(money).ok_or_else(too_large);
        let mut spend = Spend {
            amount: Amount::ZERO,
            is_exact: true,
            signs: [""; 2],
        };
        if let Some((money, sign)) = paid {
            (spend.amount, spend.is_exact) = in_units(money)?;
            spend.signs[0] = sign;
        }
        if self.options.negate {
            spend.amount = Amount::ZERO
                .checked_sub(spend.amount)
                .ok_or_else(too_large)?;
        }
        if let Some(refunds) = &columns.refund
            && let Some((money, sign)) = refunds.get_with_currency(row)?
            && money.digits() != 0
        {
            let (refund, is_exact) = in_units(Number::new(money.digits().abs(), money.scale()))?;
            spend.amount = spend.amount.checked_sub(refund).ok_or_else(too_large)?;
            spend.is_exact &= is_exact;
            spend.signs[1] = sign;
            return Ok(Some(spend));
        }
        Ok(paid.map(|_| spend))
    }

    /// Notes what is worth telling about a row that counts.
    #[inline]
    fn watch(&mut self, row: &Row, spend: &Spend) {
        let (tally, line) = (&mut self.tally, row.line());
        tally.add_turnover(spend.amount);
        if !spend.is_exact {
            tally.rounded.merge(Count::one(line));
        }
        if spend.amount < Amount::ZERO {
            tally.negative.merge(Count::one(line));
        }
        for sign in spend.signs.into_iter().filter(|sign| !sign.is_empty()) {
            tally.currency_signs.add(usual_sign(sign), line);
        }
        if let Some(code) = (self.columns.currency.as_ref()).and_then(|column| row.filled(column)) {
            tally.currency_codes.add(usual_sign(code), line);
        }
        for (values, column) in tally.statuses.iter_mut().zip(&self.columns.statuses) {
            values.add(row.text(column), line);
        }
    }

    fn finish(self) -> Tally {
        self.inlet.close();
        self.tally
    }
}

/// One name for the ways to write a currency.
fn usual_sign(sign: &str) -> &str {
    match sign {
        "₩" | "￦" | "\\" | "원" | "won" => "KRW",
        "$" | "＄" | "US$" => "USD",
        "€" => "EUR",
        "£" | "￡" => "GBP",
        "¥" | "￥" | "円" => "JPY",
        other => other,
    }
}
