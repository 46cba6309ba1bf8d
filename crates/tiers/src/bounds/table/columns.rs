//! Finds the columns of a table of evidence.

use std::io::Read;

use chalker_table::{
    Column, DateColumn, DecimalMark, Number, NumberColumn, Problem, Row, Table, is_date,
};

use super::error::EvidenceError;
use crate::bounds::history::TierNames;
use crate::ledger::names;
use crate::words::listed;
use crate::{Calendar, ColumnChoice, Program, Role};

const SAMPLE_ROWS: usize = 200;
/// Period numbers that count down cannot all look like a spreadsheet's days for so many rows.
const MORE_ROWS_THAN_DAY_COUNTS: usize = 50_000;

/// Anything longer that is all digits is a date such as 20250301.
const LAST_PERIOD_NUMBER: i64 = 10_000_000;

/// Each list of names is a rank: a later one is tried only if no column has an earlier name.
const PERIOD: [&str; 1] = ["period,기간"];
const PERIOD_AFTER_DATES: [&str; 1] =
    ["week,week of,week starting,week from,month from,주,주차,월"];
const YEAR: [&str; 4] = ["year", "연도", "년도", "년"];
const TIER: [&str; 2] = [
    "tier,tier name,등급,회원등급,티어",
    "level,grade,rank,status",
];
const SPEND: [&str; 2] = [
    "spend,spent,period spend,amount spent,spending,지출",
    "amount,금액,이용금액,결제금액,구매금액,사용금액",
];
const WINDOW_TOTAL: [&str; 1] = [
    "window total,window spend,window sum,rolling total,rolling spend,rolling sum,누적금액,누적결제금액",
];

/// How to read a table of evidence. The default works everything out from the file.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct EvidenceOptions {
    /// How the table is written.
    pub table: chalker_table::Options,
    /// Whose evidence a row is. With no such column the table is one member's.
    pub customer_column: ColumnChoice,
    /// The period's number from 1, or any date in it.
    pub period_column: ColumnChoice,
    /// The tier at the end of the period.
    pub tier_column: ColumnChoice,
    /// The spend in the period, or a range.
    pub spend_column: ColumnChoice,
    /// The total of the window that ends with the period, or a range.
    pub window_total_column: ColumnChoice,
    /// Whether to count and skip unreadable rows, which otherwise are errors.
    pub skip_bad_rows: bool,
}

pub enum PeriodColumn {
    Numbers(Column),
    Dates(DateColumn),
    YearAndMonth(Column, Column),
}

pub struct Columns {
    pub customer: Option<Column>,
    pub period: PeriodColumn,
    pub tier: Option<Column>,
    pub spend: Option<NumberColumn>,
    pub window_total: Option<NumberColumn>,
    /// Which column was taken for what, and which for nothing.
    pub description: String,
}

/// The number in `3`, `3.0`, `Week 3`, `W3`, `Period 3` or `3주차`.
pub fn period_number(program: &Program, text: &str) -> Option<i64> {
    let (noun, korean) = match program.calendar() {
        calendar @ Calendar::Days => (calendar.noun(), '일'),
        calendar @ Calendar::Weeks(_) => (calendar.noun(), '주'),
        calendar @ Calendar::Months => (calendar.noun(), '월'),
    };
    let after = |word: &str| {
        let (start, rest) = text.split_at_checked(word.len())?;
        start.eq_ignore_ascii_case(word).then_some(rest)
    };
    let digits = [noun, &noun[..1], "period"].into_iter().find_map(after);
    let digits = digits
        .unwrap_or(text.trim_end_matches([korean, '차']))
        .trim();
    let number = [DecimalMark::Point, DecimalMark::Comma]
        .into_iter()
        .find_map(|mark| Number::parse(digits, mark)?.to_i64())?;
    (number <= LAST_PERIOD_NUMBER).then_some(number)
}

pub fn open<'r>(
    reader: impl Read + Send + 'r,
    program: &Program,
    options: &EvidenceOptions,
) -> Result<(Table<'r>, Columns), EvidenceError> {
    let ranks = |ranks: &[&'static str]| -> Vec<Vec<&str>> {
        ranks.iter().map(|rank| rank.split(',').collect()).collect()
    };
    let dates = names::ranks(Role::Date);
    let roles = [
        (
            "customer",
            &options.customer_column,
            names::ranks(Role::Customer).collect(),
        ),
        (
            "period",
            &options.period_column,
            ranks(&PERIOD)
                .into_iter()
                .chain(dates)
                .chain(ranks(&PERIOD_AFTER_DATES))
                .collect(),
        ),
        ("tier", &options.tier_column, ranks(&TIER)),
        ("spend", &options.spend_column, ranks(&SPEND)),
        (
            "window_total",
            &options.window_total_column,
            ranks(&WINDOW_TOTAL),
        ),
    ];
    let mut expected: Vec<&str> = roles
        .iter()
        .flat_map(|(.., ranks)| ranks.concat())
        .collect();
    expected.extend(roles.iter().filter_map(|(_, choice, _)| choice.name()));
    let mut table = Table::open(reader, &options.table, &expected)?;
    let sample = table.peek(SAMPLE_ROWS)?;

    let mut chosen = choose(&table, &roles)?;
    if !table.has_header() {
        // Tiers can be told by their cells, but spend and window totals look alike.
        let tiers = TierNames::new(program);
        let holds_tiers =
            |column: &Column| mostly(&sample, column, |text| tiers.level(text).is_ok());
        if chosen[2].is_none() && options.tier_column == ColumnChoice::Usual {
            chosen[2] = unchosen(&table, &chosen).into_iter().find(holds_tiers);
        }
        if let [only] = &unchosen(&table, &chosen)[..] {
            chosen[1].get_or_insert(only.clone());
        }
    }
    let [customer, period, tier, spend, window_total] = chosen.clone();
    let all = table.columns().to_vec();
    if tier.is_none() && spend.is_none() && window_total.is_none() {
        return Err(EvidenceError::NoFacts(names_of(&all)));
    }
    let missing = || EvidenceError::column("period", Problem::NoSuchColumn("period".into(), all));
    let period = period.ok_or_else(missing)?;

    let is_dated = holds_dates(&mut table, &sample, &period, program)?;
    // Months or weeks beside a year start again from 1, so they are not period numbers.
    let may_restart =
        !is_dated && !period.is_called("period") && options.period_column == ColumnChoice::Usual;
    let year = (unchosen(&table, &chosen).into_iter())
        .find(|column| YEAR.iter().any(|name| column.is_called(name)))
        .filter(|_| may_restart);
    let mut read: Vec<_> = roles.iter().map(|(role, ..)| *role).zip(chosen).collect();
    read.push(("year", year.clone()));

    let by_month = program.calendar() == Calendar::Months;
    let period = if let Some(year) = year {
        if !by_month {
            return Err(EvidenceError::YearApart(year, period));
        }
        PeriodColumn::YearAndMonth(year, period)
    } else if !is_dated {
        PeriodColumn::Numbers(period)
    } else {
        let dates = table.dates(&period, program.time_zone())?;
        PeriodColumn::Dates(if by_month {
            dates
        } else {
            dates.needing_days()
        })
    };
    let mut numbers = |column: Column| table.numbers(&column, program.unit().decimals());
    let spend = spend.map(&mut numbers).transpose()?;
    let window_total = window_total.map(&mut numbers).transpose()?;
    let description = describe(&table, read, [&spend, &window_total]);
    let columns = Columns {
        customer,
        period,
        tier,
        spend,
        window_total,
        description,
    };
    Ok((table, columns))
}

fn mostly(sample: &[Row], column: &Column, suits: impl Fn(&str) -> bool) -> bool {
    let filled = || sample.iter().filter_map(|row| row.filled(column));
    2 * filled().filter(|text| suits(text)).count() > filled().count()
}

fn holds_dates(
    table: &mut Table,
    sample: &[Row],
    column: &Column,
    program: &Program,
) -> Result<bool, EvidenceError> {
    let is_number = |text: &str| period_number(program, text).is_some();
    if !mostly(sample, column, is_number) {
        return Ok(mostly(sample, column, is_date));
    }
    // A spreadsheet's count of days is a number too, but never a low one.
    let count_days = |rows: &[Row]| {
        let mut cells = rows.iter().filter_map(|row| row.filled(column));
        cells.all(|text| is_date(text) || !is_number(text))
    };
    Ok(count_days(sample) && count_days(&table.peek(MORE_ROWS_THAN_DAY_COUNTS)?))
}

/// The columns that the user names, and then of the others those with usual names.
fn choose(
    table: &Table,
    roles: &[(&'static str, &ColumnChoice, Vec<Vec<&str>>); 5],
) -> Result<[Option<Column>; 5], EvidenceError> {
    let mut chosen = [const { None }; 5];
    for (slot, (role, choice, _)) in chosen.iter_mut().zip(roles) {
        let column = choice.name().map(|name| table.column(name)).transpose();
        *slot = column.map_err(|error| EvidenceError::Column(role, error))?;
    }
    for (index, (role, choice, ranks)) in roles.iter().enumerate() {
        if **choice != ColumnChoice::Usual {
            continue;
        }
        let called = |rank: &Vec<&str>| {
            let mut free = unchosen(table, &chosen);
            free.retain(|column| rank.iter().any(|name| column.is_called(name)));
            Some(free).filter(|fitting| !fitting.is_empty())
        };
        let mut fitting = ranks.iter().find_map(called).unwrap_or_default();
        if fitting.len() > 1 {
            return Err(EvidenceError::column(
                role,
                Problem::SeveralColumns(role.to_string(), fitting),
            ));
        }
        chosen[index] = fitting.pop();
    }
    Ok(chosen)
}

fn unchosen(table: &Table, chosen: &[Option<Column>]) -> Vec<Column> {
    let is_free = |column: &&Column| chosen.iter().flatten().all(|taken| taken != *column);
    table.columns().iter().filter(is_free).cloned().collect()
}

fn names_of(columns: &[Column]) -> String {
    listed(&columns.iter().map(Column::to_string).collect::<Vec<_>>())
}

fn describe(
    table: &Table,
    read: Vec<(&str, Option<Column>)>,
    amounts: [&Option<NumberColumn>; 2],
) -> String {
    let shown = |column: &Column| {
        let numbers = amounts
            .into_iter()
            .flatten()
            .find(|numbers| numbers.column() == column);
        numbers.map_or_else(|| column.to_string(), NumberColumn::to_string)
    };
    let (roles, chosen): (Vec<_>, Vec<_>) = read.into_iter().unzip();
    let word = if table.has_header() { "" } else { "column " };
    let read = (roles.iter().zip(&chosen)).filter_map(|(role, column)| {
        Some(format!("{role} from {word}{}", shown(column.as_ref()?)))
    });
    let sheet = table.sheet().map(|sheet| format!("sheet `{sheet}`: "));
    let read = format!(
        "reading {}{}",
        sheet.unwrap_or_default(),
        read.collect::<Vec<_>>().join(", ")
    );
    match &unchosen(table, &chosen)[..] {
        [] => read,
        others => format!("{read}; ignoring {word}{}", names_of(others)),
    }
}
