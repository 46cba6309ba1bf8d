//! The flags that say how a table is written, for every command that reads one.

use std::path::Path;

use anyhow::anyhow;
use chalker_table::{DateOrder, DecimalMark, Options, Setting};
use clap::{Args, ValueEnum};

use crate::files;

pub const HEADING: &str = "Reading the file";

#[derive(Args, Clone, Default)]
pub struct TableArgs {
    /// The order of dates such as 3/1/2025, where the file cannot settle it
    #[arg(long, value_enum, value_name = "ORDER", ignore_case = true, help_heading = HEADING)]
    date_order: Option<Order>,
    /// The decimal mark, where the file cannot settle it
    #[arg(long, value_enum, value_name = "MARK", ignore_case = true, help_heading = HEADING)]
    decimal: Option<Mark>,
    /// The file's encoding, such as euc-kr or windows-1252 [default: utf-8]
    #[arg(long, value_name = "NAME", help_heading = HEADING)]
    encoding: Option<String>,
    /// The workbook's sheet, by name or position
    #[arg(long, value_name = "SHEET", help_heading = HEADING)]
    sheet: Option<String>,
    /// The first row is data
    #[arg(long, help_heading = HEADING)]
    no_header: bool,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Order {
    Dmy,
    Mdy,
    Ymd,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Mark {
    Point,
    Comma,
}

impl From<Order> for DateOrder {
    fn from(order: Order) -> Self {
        match order {
            Order::Dmy => Self::DayMonthYear,
            Order::Mdy => Self::MonthDayYear,
            Order::Ymd => Self::YearMonthDay,
        }
    }
}

impl From<Mark> for DecimalMark {
    fn from(mark: Mark) -> Self {
        match mark {
            Mark::Point => Self::Point,
            Mark::Comma => Self::Comma,
        }
    }
}

impl TableArgs {
    pub fn options(&self) -> Options {
        let mut options = Options::default();
        options.encoding = self.encoding.clone();
        options.sheet = self.sheet.clone();
        options.no_header = self.no_header;
        options.decimal = self.decimal.map(Into::into);
        options.date_order = self.date_order.map(Into::into);
        options
    }
}

/// A table's error, with its file and the flag that mends it.
pub fn explain(path: &Path, error: &chalker_table::Error) -> anyhow::Error {
    with_advice(path, error, error.setting().and_then(advice))
}

pub fn with_advice(
    path: &Path,
    error: &dyn std::error::Error,
    advice: Option<&str>,
) -> anyhow::Error {
    let advice = advice
        .map(|advice| format!("; {advice}"))
        .unwrap_or_default();
    anyhow!("{}: {error}{advice}", files::name(path))
}

/// What to try on the command line.
pub fn advice(setting: Setting) -> Option<&'static str> {
    Some(match setting {
        Setting::Encoding => {
            "name the file's encoding, as in --encoding euc-kr or --encoding windows-1252"
        }
        Setting::Sheet => "choose one with --sheet",
        Setting::Decimal => "choose with --decimal point or --decimal comma",
        Setting::DateOrder => "choose with --date-order dmy, mdy or ymd",
        _ => return None,
    })
}
