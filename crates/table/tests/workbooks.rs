//! Workbooks that are small as files and odd or huge as sheets, and files that are no tables.

use std::io::{Cursor, Write};

use chalker_table::{Error, Options, Problem, Table};
use zip::write::{SimpleFileOptions, ZipWriter};

fn zipped(parts: &[(&str, &str)]) -> Vec<u8> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in parts {
        zip.start_file(*name, SimpleFileOptions::default()).unwrap();
        zip.write_all(text.as_bytes()).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

/// Its shared strings are `customer`, `amount` and `shared`, and the first two head the sheet.
fn xlsx(shared: &str, rows: &str, merges: &str) -> Vec<u8> {
    let relation = |kind: &str, target: &str| {
        let kind =
            format!("http://schemas.openxmlformats.org/officeDocument/2006/relationships/{kind}");
        format!(
            "<Relationships><Relationship Id='a' Type='{kind}' Target='{target}'/></Relationships>"
        )
    };
    let strings = ["customer", "amount", shared].map(|text| format!("<si><t>{text}</t></si>"));
    let header = "<row><c t='s'><v>0</v></c><c t='s'><v>1</v></c></row>";
    let sheet = format!("<sheetData>{header}{rows}</sheetData><mergeCells>{merges}</mergeCells>");
    zipped(&[
        (
            "_rels/.rels",
            &relation("officeDocument", "xl/workbook.xml"),
        ),
        (
            "xl/workbook.xml",
            "<workbook><sheets><sheet name='S' r:id='a'/></sheets></workbook>",
        ),
        (
            "xl/_rels/workbook.xml.rels",
            &relation("worksheet", "worksheets/s.xml"),
        ),
        (
            "xl/sharedStrings.xml",
            &format!("<sst>{}</sst>", strings.concat()),
        ),
        (
            "xl/worksheets/s.xml",
            &format!("<worksheet>{sheet}</worksheet>"),
        ),
    ])
}

/// `rows` has `row` and `cell` for the format's longer names.
fn ods(rows: &str) -> Vec<u8> {
    let header =
        "<row><cell><text:p>customer</text:p></cell><cell><text:p>amount</text:p></cell></row>";
    let mut table = format!("<table:table table:name='S'>{header}{rows}</table:table>");
    for start in ["<", "</"] {
        for name in ["row", "cell"] {
            table = table.replace(
                &format!("{start}{name}"),
                &format!("{start}table:table-{name}"),
            );
        }
    }
    zipped(&[("content.xml", &table)])
}

fn read(file: &[u8]) -> Result<Vec<String>, Error> {
    let mut table = Table::open(file, &Options::default(), &["customer", "amount"])?;
    let customer = table.require(&["customer"])?;
    let amounts = table.numbers(&table.require(&["amount"])?, 2)?;
    let shown = |row: chalker_table::Row| {
        let amount = amounts.get(&row)?.map(|amount| amount.to_string());
        Ok(format!(
            "{}:{}:{}",
            row.line(),
            row.text(&customer),
            amount.unwrap_or_default()
        ))
    };
    table.rows().map(|row| shown(row?)).collect()
}

#[test]
fn a_far_cell_is_one_more_cell() {
    let rows = "<row><c t='s'><v>2</v></c><c><v>5</v></c></row>\
        <row r='1048576'><c r='XFD1048576'><v>1</v></c></row>";
    assert_eq!(read(&xlsx("a", rows, "")).unwrap(), ["2:a:5", "1048576::"]);
    let rows = "<row table:number-rows-repeated='2'><cell><text:p>a<text:s/>&amp;b</text:p>\
        <office:annotation><text:p>note</text:p></office:annotation></cell><cell office:value='5'/></row>\
        <row table:number-rows-repeated='1000000'><cell table:number-columns-repeated='16384'/></row>\
        <row><cell table:number-columns-repeated='16383'/><cell office:value='1'/></row>";
    assert_eq!(
        read(&ods(rows)).unwrap(),
        ["2:a &b:5", "3:a &b:5", "1000004::"]
    );
}

#[test]
fn a_merged_name_is_in_each_row_and_a_merged_amount_in_the_first() {
    let rows = "<row><c t='s'><v>2</v></c><c><v>5</v></c></row><row><c r='B3'><v>7</v></c></row>\
        <row><c r='C4'><v>1</v></c></row>";
    let merges = "<mergeCell ref='A2:A1048576'/><mergeCell ref='B3:B4'/>";
    assert_eq!(
        read(&xlsx("a", rows, merges)).unwrap(),
        ["2:a:5", "3:a:7", "4:a:"]
    );
    let rows = "<row><cell table:number-rows-spanned='2'><text:p>a</text:p></cell><cell office:value='5'/></row>\
        <row><table:covered-table-cell/><cell office:value='7'/></row>";
    assert_eq!(read(&ods(rows)).unwrap(), ["2:a:5", "3:a:7"]);
}

#[test]
fn a_formula_with_no_saved_value_is_not_empty() {
    for file in [
        xlsx(
            "a",
            "<row><c t='s'><v>2</v></c><c><f>2*30</f><v/></c></row>",
            "",
        ),
        ods("<row><cell office:value='1'/><cell table:formula='of:=2*30'/></row>"),
    ] {
        let error = read(&file).unwrap_err();
        assert!(matches!(error.problem(), Problem::UnsavedFormula) && error.line() == Some(2));
    }
}

#[test]
fn what_cannot_fit_is_refused() {
    for file in [
        xlsx(
            &"x".repeat(30_000),
            &"<row><c t='s'><v>2</v></c></row>".repeat(3000),
            "",
        ),
        ods(
            "<row table:number-rows-repeated='1000000'><cell office:value='1' table:number-columns-repeated='1000'/></row>",
        ),
    ] {
        assert!(matches!(
            read(&file).unwrap_err().problem(),
            Problem::TooManyCells
        ));
    }
    // The directory says that the last part unpacks to a gigabyte.
    let mut bomb = xlsx("a", "", "");
    let entry = bomb
        .windows(4)
        .rposition(|bytes| bytes == b"PK\x01\x02")
        .unwrap();
    bomb[entry + 24..entry + 28].copy_from_slice(&(1_u32 << 30).to_le_bytes());
    assert!(matches!(
        read(&bomb).unwrap_err().problem(),
        Problem::TooLarge(..)
    ));
}

#[test]
fn other_formats_are_named() {
    for (file, name) in [
        (&b"PAR1\x15\x04\x15\x10\xff"[..], "Parquet"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "a picture"),
        (b"\xff\xd8\xff\xe0\0\x10JFIF\0", "a picture"),
        (b"SQLite format 3\0\x10", "SQLite"),
        (&zipped(&[("orders.csv", "a,b")]), "a zip archive"),
    ] {
        let error = read(file).unwrap_err();
        assert!(
            error.to_string().contains(name) && error.setting().is_none(),
            "{error}"
        );
    }
    assert_eq!(read(b"PAR1,customer,amount\nx,a,5").unwrap(), ["2:a:5"]);
}
