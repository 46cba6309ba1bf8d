//! Reading the sheet of a workbook that holds the table.

use std::cmp::Ordering;
use std::io::{Cursor, Read};

use calamine::{Data, Range, Reader, SheetType, SheetVisible, open_workbook_auto_from_rs};

use crate::blocks::Input;
use crate::column::meant;
use crate::layout::{Expected, Layout};
use crate::sheet::{Cell, Kind, Sheet};
use crate::{Error, Problem};

const MAX_MIB: usize = 256;

/// Whether these first bytes are a zip archive (xlsx, ods) or a compound file (xls).
pub fn is_workbook(start: &[u8]) -> bool {
    start.starts_with(b"PK\x03\x04") || start.starts_with(b"\xd0\xcf\x11\xe0")
}

/// The name and layout of the sheet that is asked for, or else of the one that holds the table.
pub fn read(
    input: Input,
    wanted: Option<&str>,
    expected: &Expected,
) -> Result<(String, Layout), Error> {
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

    let merit = |layout: &Layout| (layout.known_names, layout.shape.columns.len() > 1);
    let (mut best, mut best_names) = (None, Vec::new());
    for name in names {
        let layout = expected.in_sheet(filled(&workbook.worksheet_range(&name).map_err(damaged)?));
        match layout.as_ref().map(merit).cmp(&best.as_ref().map(merit)) {
            Ordering::Greater => (best, best_names) = (layout, vec![name]),
            Ordering::Equal => best_names.push(name),
            Ordering::Less => {}
        }
    }
    match (best, best_names.len()) {
        (None, _) => Err(Problem::Empty.into()),
        (Some(layout), 1) => Ok((best_names.remove(0), layout)),
        _ => Err(Problem::SeveralSheets(best_names).into()),
    }
}

fn filled(range: &Range<Data>) -> Sheet {
    let (top, left) = range.start().unwrap_or_default();
    let mut sheet = Sheet::default();
    for (row, column, value) in range.used_cells() {
        let ((text, kind), start) = (typed(value), sheet.text.len() as u32);
        sheet.text += text.trim();
        sheet.cells.push(Cell {
            line: top + row as u32 + 1,
            column: left as u16 + column as u16,
            kind,
            text: start..sheet.text.len() as u32,
        });
    }
    sheet
}

fn typed(value: &Data) -> (String, Kind) {
    match value {
        Data::Float(number) if number.fract() != 0.0 => {
            // A spreadsheet shows 15 digits, so its 0.1 + 0.2 is 0.3.
            let shown: f64 = format!("{number:.14e}").parse().unwrap_or(*number);
            (shown.to_string(), Kind::Number)
        }
        Data::Int(_) | Data::Float(_) => (value.to_string(), Kind::Number),
        Data::DateTime(stamp) if stamp.is_datetime() && stamp.as_f64() >= 1.0 => {
            let (year, month, day, hour, minute, second, _) = stamp.to_ymd_hms_milli();
            let text = format!("{year:04}-{month:02}-{day:02} {hour:02}:{minute:02}:{second:02}");
            (text.trim_end_matches(" 00:00:00").to_owned(), Kind::Text)
        }
        other => (other.to_string().replace(char::is_control, " "), Kind::Text),
    }
}
