//! A ledger day by day, under its own program or another.

use jiff::civil::Date;

use crate::standing::Timeline;
use crate::{Account, Amount, Calendar, Ledger, Period, Program};

/// A ledger that knows each day's spend, and a program to apply to it.
///
/// ```
/// use chalker_tiers::{Amount, Ledger, Program};
/// use jiff::civil::date;
///
/// let program = Program::built_in("calendar-year").expect("it is built in");
/// let money = |text| program.unit().parse(text).unwrap_or(Amount::ZERO);
/// let purchases = [("ana", date(2025, 3, 1), money("400")), ("ana", date(2025, 5, 1), money("80"))];
/// let ledger = Ledger::from_purchases(&program, purchases)?;
/// let daily = ledger.daily().expect("purchases in hand keep their days");
///
/// // Silver gives 5% back, from the day after it is reached.
/// assert_eq!(daily.outcome(None, date(2025, 12, 31)).reward_cost, money("4"));
/// let changes = daily.changes(&ledger.account(Some("ana"))?, date(2030, 1, 1));
/// assert_eq!(Vec::from_iter(changes.iter().map(|change| change.on)), [date(2025, 3, 1), date(2027, 1, 1)]);
/// # Ok::<(), chalker_tiers::LedgerError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Daily<'a> {
    pub(super) ledger: &'a Ledger,
    pub(super) program: &'a Program,
    /// The place of each of the ledger's dates, since a look-up is quicker than a calendar.
    places: Vec<Place>,
    first: Period,
}

/// Where a day lies in the program's calendar.
#[derive(Clone, Copy, Debug)]
pub(super) struct Place {
    pub period: Period,
    pub in_grace: bool,
}

/// One customer's net spend on one day.
#[derive(Clone, Copy, Debug)]
pub(super) struct Day {
    pub number: Period,
    pub place: Place,
    pub amount: Amount,
}

pub(super) fn day_number(day: Date) -> Period {
    Calendar::Days.period_of(day)
}

impl Ledger {
    /// The ledger day by day, if it was read [`by_day`](crate::LedgerOptions::by_day) or made
    /// [from purchases](Self::from_purchases).
    pub fn daily(&self) -> Option<Daily<'_>> {
        self.is_by_day.then(|| Daily::new(self, self.program()))
    }
}

impl<'a> Daily<'a> {
    fn new(ledger: &'a Ledger, program: &'a Program) -> Self {
        let dates = ledger.dates().map(|dates| dates.into_inner());
        let (first, last) = dates.unwrap_or((Date::MAX, Date::MIN));
        let numbers = (day_number(first).0..=day_number(last).0).map(Period);
        Self {
            ledger,
            program,
            places: numbers.map(|number| place(program, number)).collect(),
            first: day_number(first),
        }
    }

    /// The same purchases under another program, unless that would [read them
    /// differently](Program::reads_like).
    pub fn under(&self, program: &'a Program) -> Option<Self> {
        let is_alike = program.reads_like(self.ledger.program());
        is_alike.then(|| Self::new(self.ledger, program))
    }

    /// A customer's days of spend, up to `until`.
    pub(super) fn days(&self, account: &Account, until: Date) -> Vec<Day> {
        let last = day_number(until);
        let mut days = Vec::from_iter(account.kept().map(|(number, amount)| {
            let known = usize::try_from(number.since(self.first)).ok();
            let known = known.and_then(|index| self.places.get(index).copied());
            let place = known.unwrap_or_else(|| place(self.program, number));
            Day {
                number,
                place,
                amount,
            }
        }));
        days.truncate(days.partition_point(|day| day.number <= last));
        days
    }

    /// The level at the end of `on`, after these days.
    pub(super) fn level_on(&self, days: &[Day], on: Date) -> usize {
        Timeline::new(self.program, by_period(days)).level_on(on)
    }
}

impl Program {
    /// Whether a ledger gives both programs the same amounts on the same days: they have one unit,
    /// time zone and start.
    pub fn reads_like(&self, other: &Self) -> bool {
        self.unit() == other.unit()
            && self.time_zone() == other.time_zone()
            && self.terms().starts == other.terms().starts
    }
}

fn place(program: &Program, number: Period) -> Place {
    let day = Calendar::Days.first_day(number);
    let period = program.calendar().period_of(day);
    let in_grace = day < program.grace_ends(period);
    Place { period, in_grace }
}

/// The days of each period that has any.
pub(super) fn periods(days: &[Day]) -> impl Iterator<Item = &[Day]> {
    days.chunk_by(|a, b| a.place.period == b.place.period)
}

pub(super) fn by_period(days: &[Day]) -> Vec<(Period, Amount)> {
    let net = |days: &[Day]| Amount::from_units(days.iter().map(|day| day.amount.units()).sum());
    let mut spend = Vec::with_capacity(days.len());
    spend.extend(periods(days).map(|days| (days[0].place.period, net(days))));
    spend
}
