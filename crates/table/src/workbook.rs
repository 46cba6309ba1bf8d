//! A workbook's sheet as tab-separated text, one line a row, so that one reader serves both.

use std::fmt::Write;
use std::io::{Cursor, Read};

use calamine::{Data, Range, Reader, SheetType, SheetVisible, open_workbook_auto_from_rs};

use crate::blocks::Input;
use crate::column::meant;
use crate::layout::Expected;
use crate::{Error, Problem};

const MAX_MIB: usize = 256;
/// Enough of a sheet to find its header.
const HEAD_BYTES: usize = 256 << 10;

/// Starts a cell that the workbook stored as a number, whose mark is a point whatever its column's is.
pub const NUMBER_CELL: char = '\u{1}';

/// Whether these first bytes are a zip archive (xlsx, ods) or a compound file (xls).
pub fn is_workbook(start: &[u8]) -> bool {
    start.starts_with(b"PK\x03\x04") || start.starts_with(b"\xd0\xcf\x11\xe0")
}

/// The name and text of the sheet that is asked for, or else of the one that holds the table.
pub fn read(
    input: Input,
    wanted: Option<&str>,
    expected: &Expected,
) -> Result<(String, String), Error> {
    let mut bytes = Vec::new();
    input
        .take((MAX_MIB << 20) as u64 + 1)
        .read_to_end(&mut bytes)
        .map_err(Problem::Io)?;
    if bytes.len() > MAX_MIB << 20 {
        return Err(Problem::TooLarge("workbook", MAX_MIB).into());
    }
    let damaged = |error: calamine::Error| Problem::Workbook(error.to_string());
    let mut workbook = open_workbook_auto_from_rs(Cursor::new(&bytes[..])).map_err(damaged)?;
    let names: Vec<String> = match wanted {
        Some(wanted) => {
            let names = workbook.sheet_names();
            match meant(names.iter().map(String::as_str), wanted).first() {
                Some(&index) => vec![names[index].clone()],
                None => return Err(Problem::NoSuchSheet(wanted.to_owned(), names).into()),
            }
        }
        None => (workbook.sheets_metadata().iter())
            .filter(|sheet| {
                sheet.visible == SheetVisible::Visible && sheet.typ == SheetType::WorkSheet
            })
            .map(|sheet| sheet.name.clone())
            .collect(),
    };

    let (mut best, mut best_names, mut best_text) = (None, Vec::new(), String::new());
    for name in names {
        let text = as_text(&workbook.worksheet_range(&name).map_err(damaged)?);
        let head = text[..text.floor_char_boundary(HEAD_BYTES)].to_owned();
        let merit = expected
            .in_sheet(head)
            .map(|layout| (layout.known_names, layout.shape.columns.len() > 1));
        if merit > best {
            (best, best_names, best_text) = (merit, vec![name], text);
        } else if merit.is_some() && merit == best {
            best_names.push(name);
        }
    }
    match best_names.len() {
        0 => Err(Problem::Empty.into()),
        1 => Ok((best_names.remove(0), best_text)),
        _ => Err(Problem::SeveralSheets(best_names).into()),
    }
}

fn as_text(sheet: &Range<Data>) -> String {
    let (top, left) = sheet.start().unwrap_or_default();
    let mut text = "\n".repeat(top as usize);
    for row in sheet.rows() {
        text.extend(std::iter::repeat_n('\t', left as usize));
        for (index, cell) in row.iter().enumerate() {
            if index > 0 {
                text.push('\t');
            }
            // Writing to a string cannot fail.
            let _ = write_cell(&mut text, cell);
        }
        text.push('\n');
    }
    text
}

fn write_cell(text: &mut String, cell: &Data) -> std::fmt::Result {
    match cell {
        Data::Empty => Ok(()),
        Data::Int(number) => write!(text, "{NUMBER_CELL}{number}"),
        Data::Float(number) if number.fract() == 0.0 => write!(text, "{NUMBER_CELL}{number}"),
        Data::Float(number) => {
            // A spreadsheet shows 15 digits, so its 0.1 + 0.2 is 0.3.
            let shown: f64 = format!("{number:.14e}").parse().unwrap_or(*number);
            write!(text, "{NUMBER_CELL}{shown}")
        }
        Data::DateTime(stamp) if stamp.is_datetime() && stamp.as_f64() >= 1.0 => {
            let (year, month, day, hour, minute, second, _) = stamp.to_ymd_hms_milli();
            write!(text, "{year:04}-{month:02}-{day:02}")?;
            match (hour, minute, second) {
                (0, 0, 0) => Ok(()),
                _ => write!(text, " {hour:02}:{minute:02}:{second:02}"),
            }
        }
        other => {
            let plain = other.to_string().replace(char::is_control, " ");
            write!(text, "\"{}\"", plain.replace('"', "\"\""))
        }
    }
}
