//! A column of dates in one order.

use jiff::civil::Date;
use jiff::tz::{Offset, TimeZone};

use crate::date::{Day, ORDERS, Stamp, Zone, iso_date, zone_named};
use crate::row::is_missing;
use crate::vote::Vote;
use crate::{Column, Error, Problem, Row, Table};

/// Reads the dates of one column. It comes from [`Table::dates`].
#[derive(Clone, Debug)]
pub struct DateColumn {
    column: Column,
    /// Which of `ORDERS` the column may have.
    orders: [bool; 3],
    /// The zone that the column's name gives.
    offset: Option<Offset>,
    zone: Option<TimeZone>,
    accepts_months: bool,
}

impl Table<'_> {
    /// Decides a column's order of day and month from its cells, looking up to 64 MiB ahead.
    ///
    /// With a `zone`, a time that has an offset, or whose column has a name such as `Created (UTC)`,
    /// falls on its date in that zone. Every other date is read as written.
    pub fn dates(&mut self, column: &Column, zone: Option<&TimeZone>) -> Result<DateColumn, Error> {
        let named_zone = ["utc", "gmt", "kst", "jst"]
            .into_iter()
            .find(|zone| column.mentions(zone));
        // `(GMT+9)` reads as the end of a timestamp does.
        let in_brackets = column
            .name()
            .rsplit_once('(')
            .and_then(|(_, note)| note.strip_suffix(')'));
        let stamp = in_brackets.and_then(|note| Stamp::parse(&format!("2000-01-01 00:00 {note}")));
        let mut dates = DateColumn {
            column: column.clone(),
            orders: ORDERS.map(|order| self.options.date_order == Some(order)),
            offset: match stamp.map(|stamp| stamp.zone) {
                Some(Zone::Offset(offset)) => Some(offset),
                _ => named_zone.and_then(zone_named),
            },
            zone: zone.cloned(),
            accepts_months: true,
        };
        if self.options.date_order.is_some() {
            return Ok(dates);
        }
        let count = |(vote, needs_order): &mut (Vote<3>, bool), row: &Row| {
            let text = row.text(column);
            if let Some(stamp) = Stamp::parse(text) {
                *needs_order |= matches!(stamp.day, Day::Unordered(_));
                vote.count(row.line(), text, ORDERS.map(|order| stamp.day(order)));
            }
        };
        // A busy 1/1/2025 disputes nothing, and the next day will.
        let is_open = |(vote, needs_order): &(Vote<3>, bool)| *needs_order && vote.is_tied();
        let mut seen = (Vote::new(), false);
        self.look_ahead(&mut seen, count, is_open)?;
        let (vote, _) = seen;
        dates.orders = vote.ways();
        if let Some((line, text)) = vote.dispute() {
            dates
                .read(text)
                .map_err(|problem| Error::at(*line, Some(column), problem))?;
        }
        Ok(dates)
    }
}

impl DateColumn {
    /// The column that it reads.
    pub fn column(&self) -> &Column {
        &self.column
    }

    /// Refuses a month with no day, such as `2025-03`, which otherwise reads as its first day.
    pub fn needing_days(self) -> Self {
        let accepts_months = false;
        Self {
            accepts_months,
            ..self
        }
    }

    /// The row's date, or nothing if the cell [is missing](Row::is_missing).
    #[inline]
    pub fn get(&self, row: &Row) -> Result<Option<Date>, Error> {
        let text = row.text(&self.column);
        match iso_date(text) {
            None if !is_missing(text) => (self.read(text).map(Some))
                .map_err(|problem| Error::at(row.line(), Some(&self.column), problem)),
            found => Ok(found),
        }
    }

    fn read(&self, text: &str) -> Result<Date, Problem> {
        let stamp = Stamp::parse(text)
            .filter(|stamp| self.accepts_months || !matches!(stamp.day, Day::Month(_)));
        let stamp = stamp.ok_or_else(|| Problem::NotADate(text.to_owned()))?;
        let orders = ORDERS
            .into_iter()
            .zip(self.orders)
            .filter(|&(_, allowed)| allowed);
        let days = orders.filter_map(|(order, _)| stamp.day(order));
        let day = days
            .clone()
            .next()
            .ok_or_else(|| Problem::OtherDateOrder(text.to_owned()))?;
        if days.clone().any(|other| other != day) {
            let mut days: Vec<_> = days
                .map(|day| day.strftime("%-d %B %Y").to_string())
                .collect();
            days.dedup();
            return Err(Problem::AmbiguousDate(text.to_owned(), days));
        }

        let (Some(zone), Some(time)) = (&self.zone, stamp.time) else {
            return Ok(day);
        };
        let offset = match stamp.zone {
            Zone::Offset(offset) => Some(offset),
            Zone::Unstated => self.offset,
            Zone::Unclear => return Err(Problem::UnknownZone(text.to_owned())),
        };
        // The last hours of the year 9999 are no instant, and stay as written.
        let instant = offset.and_then(|offset| offset.to_timestamp(day.to_datetime(time)).ok());
        Ok(instant.map_or(day, |instant| zone.to_datetime(instant).date()))
    }
}
