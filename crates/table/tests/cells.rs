//! Dates and numbers in their usual spellings, and the decisions made for each column.

use chalker_table::{DateOrder, DecimalMark, Error, Number, Options, Setting, Table, parse_date};
use jiff::civil::date;
use jiff::tz::{TimeZone, offset};
use proptest::prelude::*;

fn file(heading: &str, cells: &[&str]) -> String {
    let rows: String = cells.iter().map(|cell| format!("x\t{cell}\n")).collect();
    format!("id\t{heading}\n{rows}")
}

fn dates_under(
    heading: &str,
    cells: &[&str],
    options: &Options,
    zone: Option<&TimeZone>,
) -> Result<Vec<String>, Error> {
    let file = file(heading, cells);
    let mut table = Table::open(file.as_bytes(), options, &["id", heading])?;
    let dates = table.dates(&table.column("2")?, zone)?;
    let rows = table.rows();
    rows.map(|row| Ok(dates.get(&row?)?.unwrap().to_string()))
        .collect()
}

fn dates(cells: &[&str]) -> Result<Vec<String>, Error> {
    dates_under("date", cells, &Options::default(), None)
}

fn numbers_with(cells: &[&str], decimals: u32, options: &Options) -> Result<Vec<String>, Error> {
    let file = file("amount", cells);
    let mut table = Table::open(file.as_bytes(), options, &["id", "amount"])?;
    let numbers = table.numbers(&table.column("amount")?, decimals)?;
    let rows = table.rows();
    rows.map(|row| Ok(numbers.get(&row?)?.unwrap().to_string()))
        .collect()
}

fn numbers(cells: &[&str]) -> Result<Vec<String>, Error> {
    numbers_with(cells, 2, &Options::default())
}

#[test]
fn dates_are_read_in_their_usual_spellings() {
    for text in [
        "2025-03-01",
        "20250301",
        "2025/3/1",
        "2025.03.01 10:30:00",
        "2025. 3. 1. (토) 오후 3:20",
        "2025년 3월 1일",
        "2025\u{1102}\u{1167}\u{11ab} 3월 1일",
        "２０２５年３月１日",
        "2025-03-01 10:15:00 +0100",
        "2025-03-01T23:59:59.999Z",
        "2025-03-01T10:15:00+09:00[Asia/Seoul]",
        "20250301103000",
        "1 Mar 2025",
        "01-MAR-25",
        "March 1st, 2025",
        "Sat, 01 Mar 2025 10:15:00 GMT",
        "Mar 1, 2025 at 9:05 PM",
        "45717",
        "45717.75",
        "1740830400",
        "1740830400000",
    ] {
        assert_eq!(dates(&[text]).unwrap(), ["2025-03-01"], "{text}");
    }
}

#[test]
fn what_is_no_date_is_refused() {
    for text in [
        "2025-02-29",
        "2025-13-01",
        "31/31/2025",
        "2025-03-01 25:00",
        "2025-03-011",
        "yesterday",
        "12.50",
    ] {
        let error = dates(&["2025-03-01", text]).unwrap_err();
        assert!(error.is_bad_row() && error.line() == Some(3), "{text}");
    }
    assert_eq!(parse_date("2025-03"), None);
}

#[test]
fn one_cell_settles_the_order_for_its_column() {
    assert_eq!(dates(&["3/1/2025", "3/14/2025"]).unwrap()[0], "2025-03-01");
    assert_eq!(dates(&["3/1/2025", "14/3/2025"]).unwrap()[0], "2025-01-03");
    assert_eq!(dates(&["1/1/2025", "2/2/2025"]).unwrap()[1], "2025-02-02");
    for unsettled in [["3/1/2025", "4/1/2025"], ["13/1/2025", "1/13/2025"]] {
        let error = dates(&unsettled).unwrap_err();
        assert_eq!(error.setting(), Some(Setting::DateOrder));
    }
    let mut options = Options::default();
    options.date_order = Some(DateOrder::MonthDayYear);
    let read = dates_under("date", &["3/1/2025"], &options, None);
    assert_eq!(read.unwrap(), ["2025-03-01"]);
}

#[test]
fn the_cell_that_settles_a_column_may_lie_far_ahead() {
    for first_day in ["1/1/2025", "2/1/2025"] {
        let mut cells = vec![first_day; 30_000];
        cells.extend(["3/1/2025", "13/1/2025"]);
        assert_eq!(dates(&cells).unwrap()[30_000], "2025-01-03");
    }
    let mut cells = vec!["1.500"; 40_000];
    cells.push("2,5");
    assert_eq!(numbers(&cells).unwrap()[0], "1500");
}

#[test]
fn only_a_time_with_a_known_offset_moves_to_another_zone() {
    let seoul = TimeZone::fixed(offset(9));
    for (heading, cell, day) in [
        ("Created", "2025-02-28 15:00:00Z", "2025-03-01"),
        ("Created", "2025-02-28 14:59:59Z", "2025-02-28"),
        ("Created", "2025-02-28 10:00:00 -0500", "2025-03-01"),
        ("Created", "2025-02-28 15:00:00", "2025-02-28"),
        ("Created (UTC)", "2025-02-28 15:00:00", "2025-03-01"),
        ("Created (UTC)", "2025-02-28", "2025-02-28"),
        ("Created (GMT-5)", "2025-02-28 10:00", "2025-03-01"),
    ] {
        let read = |zone| dates_under(heading, &[cell], &Options::default(), zone).unwrap();
        assert_eq!(read(Some(&seoul)), [day], "{heading}: {cell}");
        assert_eq!(read(None), ["2025-02-28"], "{heading}: {cell}");
    }
}

#[test]
fn numbers_are_read_in_their_usual_spellings() {
    for (text, number) in [
        ("1,234.50", "1234.50"),
        ("1.234,50", "1234.50"),
        ("1 234,50 €", "1234.50"),
        ("1'234.50", "1234.50"),
        ("12,34,567", "1234567"),
        ("$12", "12"),
        ("-$12.50", "-12.50"),
        ("US$ 12", "12"),
        ("12.00 USD", "12.00"),
        ("10,000원", "10000"),
        ("10,000\u{110b}\u{116f}\u{11ab}", "10000"),
        ("₩10,000", "10000"),
        ("(40.00)", "-40.00"),
        ("40.00-", "-40.00"),
        ("−40", "-40"),
        (".5", "0.5"),
        ("1.5E+3", "1500"),
        ("1.999E+03", "1999"),
        ("0.001", "0.001"),
    ] {
        assert_eq!(numbers(&[text]).unwrap(), [number], "{text}");
    }
    for text in ["5k", "10%", "3만원", "1,2,3", "--5", "(5", "12 CR", "1e99"] {
        assert!(numbers(&["1", text]).unwrap_err().is_bad_row(), "{text}");
    }
}

#[test]
fn three_digits_after_a_mark_are_settled_by_the_column_or_the_unit() {
    assert_eq!(numbers(&["10,000"]).unwrap(), ["10000"]);
    assert_eq!(numbers(&["10,000", "2,5"]).unwrap(), ["10.000", "2.5"]);
    assert_eq!(numbers(&["10.000", "2,5"]).unwrap(), ["10000", "2.5"]);
    let mut options = Options::default();
    assert_eq!(numbers_with(&["1.234"], 3, &options).unwrap(), ["1.234"]);
    for error in [
        numbers(&["10.000"]),
        numbers(&["1.5", "2,5"]),
        numbers_with(&["10,000"], 3, &options),
    ] {
        assert_eq!(error.unwrap_err().setting(), Some(Setting::Decimal));
    }
    options.decimal = Some(DecimalMark::Comma);
    assert_eq!(numbers_with(&["10.000"], 2, &options).unwrap(), ["10000"]);
}

#[test]
fn beside_a_decimal_comma_no_comma_is_presumed_to_group() {
    let file = "price;kilos\n12,50;1,500\n";
    let mut table = Table::open(file.as_bytes(), &Options::default(), &[]).unwrap();
    let [price, kilos] = ["price", "kilos"].map(|name| table.column(name).unwrap());
    table.numbers(&price, 2).unwrap();
    let error = table.numbers(&kilos, 2).unwrap_err();
    assert_eq!(error.setting(), Some(Setting::Decimal));
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_written_date_reads_back(days in 0..36_000_i64) {
        let day = date(1970, 1, 1) + jiff::Span::new().days(days);
        for format in ["%F", "%Y%m%d", "%Y.%m.%d", "%-d %b %Y", "%A, %B %-d, %Y", "%Y년 %-m월 %-d일"] {
            prop_assert_eq!(parse_date(&day.strftime(format).to_string()), Some(day));
        }
    }

    #[test]
    fn a_written_number_reads_back(digits: i64, scale in 0..20_u32) {
        let number = Number::new(digits.into(), scale);
        let text = number.to_string();
        prop_assert_eq!(Number::parse(&text, DecimalMark::Point), Some(number));
        prop_assert_eq!(Number::parse(&text.replace('.', ","), DecimalMark::Comma), Some(number));
    }

    #[test]
    fn a_cell_is_read_or_refused_with_its_line(
        text in "([0-9]{1,20}|[-+.,:/ ()eTZ$년월원]|Mar|UTC|pm){1,12}"
    ) {
        prop_assume!(text.contains(char::is_alphanumeric));
        for read in [dates(&["2025-03-01", &text]), numbers(&["1", &text])] {
            prop_assert!(read.map_or_else(|error| error.line() == Some(3), |cells| cells.len() == 2));
        }
    }
}

#[test]
fn a_dash_for_the_cents_is_a_whole_price() {
    for (text, number) in [
        ("120,-", "120"),
        ("20.-", "20"),
        ("€ 20,–", "20"),
        ("Fr. 1'200.--", "1200"),
        ("1.200,- €", "1200"),
        ("1,200/-", "1200"),
        ("20:-", "20"),
        ("-20,-", "-20"),
    ] {
        assert_eq!(numbers(&[text]).unwrap(), [number], "{text}");
    }
}

#[test]
fn semicolons_and_dotted_dates_put_a_thousands_comma_in_doubt() {
    let first = |file: &str, decimals| {
        let mut table = Table::open(file.as_bytes(), &Options::default(), &[]).unwrap();
        table.dates(&table.column("date")?, None)?;
        let numbers = table.numbers(&table.column("amount")?, decimals)?;
        Ok::<_, Error>(numbers.get(&table.peek(1)?[0])?.unwrap().to_string())
    };
    for file in [
        "date;amount\n2025-01-15;12,500",
        "date\tamount\n15.01.2025\t12,500",
    ] {
        assert_eq!(
            first(file, 2).unwrap_err().setting(),
            Some(Setting::Decimal)
        );
        assert_eq!(first(file, 0).unwrap(), "12500");
    }
    assert_eq!(
        first("date;amount\n2025-01-15;$12,500", 2).unwrap(),
        "12500"
    );
}

#[test]
fn a_time_and_a_zone_may_have_columns_of_their_own() {
    let file = "date,time,zone\n2025-01-31,20:00:00,PST\n2025-01-31,6:59 AM,PST\n\
        2025-01-31,15:00,London\n2025-01-31,16:00,GMT+02:00\n2025-01-31,23:00,Atlantis\n";
    let mut table = Table::open(file.as_bytes(), &Options::default(), &["date", "time"]).unwrap();
    let [day, time, zone] = ["date", "time", "zone"].map(|name| table.column(name).unwrap());
    let dates = table
        .dates(&day, Some(&TimeZone::fixed(offset(9))))
        .unwrap();
    let (dates, rows) = (
        dates.with_clock(Some(time), Some(zone)),
        table.peek(5).unwrap(),
    );
    let days: Vec<_> = rows
        .iter()
        .map(|row| dates.get(row).unwrap().unwrap().day())
        .collect();
    assert_eq!(days, [1, 31, 1, 31, 31]);
    assert_eq!(
        rows.iter().find_map(|row| dates.unknown_zone(row)),
        Some("Atlantis")
    );
}

#[test]
fn numbers_are_ordered_by_value_at_any_scale() {
    let rising = [
        (-1, 0),
        (-1, 70),
        (0, 3),
        (1, 70),
        (15, 1),
        (2, 0),
        (i128::MAX, 0),
    ];
    let rising = rising.map(|(digits, scale)| Number::new(digits, scale));
    for (i, a) in rising.iter().enumerate() {
        assert!(
            rising
                .iter()
                .enumerate()
                .all(|(j, b)| a.cmp(b) == i.cmp(&j)),
            "{a}"
        );
    }
}
