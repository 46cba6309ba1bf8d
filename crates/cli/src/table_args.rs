//! The flags that say how a table is written, for every command that reads one.

use chalker_answers::choice::{DATE_ORDERS, DECIMAL_MARKS};
use chalker_table::{DateOrder, DecimalMark, Options};
use clap::Args;

use crate::one_of::one_of;

pub const HEADING: &str = "Reading the file";

#[derive(Args, Clone, Default)]
pub struct TableArgs {
    /// The order of dates such as 3/1/2025, where the file cannot settle it
    #[arg(long, value_parser = one_of(DATE_ORDERS), value_name = "ORDER", ignore_case = true, help_heading = HEADING)]
    date_order: Option<DateOrder>,
    /// The decimal mark, where the file cannot settle it
    #[arg(long, value_parser = one_of(DECIMAL_MARKS), value_name = "MARK", ignore_case = true, help_heading = HEADING)]
    decimal: Option<DecimalMark>,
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

impl TableArgs {
    pub fn options(&self) -> Options {
        let mut options = Options::default();
        options.encoding = self.encoding.clone();
        options.sheet = self.sheet.clone();
        options.no_header = self.no_header;
        options.decimal = self.decimal;
        options.date_order = self.date_order;
        options
    }
}
