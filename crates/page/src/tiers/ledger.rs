//! The controls that give a ledger and say how to read it.

use chalker_answers::choice::{DATE_ORDERS, DECIMAL_MARKS};
use chalker_answers::tiers::exports::named_export;
use chalker_answers::tiers::ledger::choice;
use chalker_table::Setting;
use chalker_tiers::{Ledger, LedgerError, LedgerOptions, LedgerSetting, Program, Role};
use jiff::civil::Date;
use maud::{Markup, html};

use crate::fields::{Beside, Fields, Refusal};
use crate::form::{Form, Keys};
use crate::limits;

const READING: &str = "Reading the file";
const COLUMNS: [(Role, &str, &str); 5] = [
    (Role::Date, "date-column", "Date column"),
    (Role::Amount, "amount-column", "Amount column"),
    (Role::Customer, "customer-column", "Customer column"),
    (Role::Quantity, "quantity-column", "Quantity column"),
    (Role::Refund, "refund-column", "Refund column"),
];
const OTHER_SETTINGS: [&str; 10] = [
    "export",
    "cents",
    "where",
    "date-order",
    "decimal",
    "encoding",
    "sheet",
    "no-header",
    "negate",
    "skip-bad-rows",
];

/// Reads the file, or else what was pasted, up to the day `on`.
pub fn read(
    fields: &Fields,
    file: Option<&[u8]>,
    program: &Program,
    on: Date,
) -> Result<Option<Ledger>, Refusal> {
    let (source, bytes) = match (file, fields.given("purchases")) {
        (Some(file), _) => ("file", file),
        (None, Some(_)) => ("purchases", fields.typed("purchases").as_bytes()),
        (None, None) => return Ok(None),
    };
    let mut options = options(fields)?;
    options.until = Some(on);
    if file.is_none() {
        // The browser has already decoded it.
        options.table.encoding = None;
    }
    let ledger = Ledger::read(bytes, program, &options);
    ledger.map(Some).map_err(|error| refusal(source, &error))
}

fn options(fields: &Fields) -> Result<LedgerOptions, Refusal> {
    let text = |name| fields.given(name).map(str::to_owned);
    let mut options = LedgerOptions::default();
    [
        options.date_column,
        options.amount_column,
        options.customer_column,
        options.quantity_column,
        options.refund_column,
    ] = COLUMNS.map(|(_, name, _)| choice(&text(name)));
    let filters = fields.list("where")?.into_iter().map(str::parse);
    options.filters = filters.collect::<Result<_, _>>().beside("where")?;
    options.cents = fields.is_ticked("cents");
    let export = fields.given("export").and_then(named_export);
    options.export = export.unwrap_or_default();
    options.negate = fields.is_ticked("negate");
    options.skip_bad_rows = fields.is_ticked("skip-bad-rows");
    options.table.date_order = fields.choice("date-order", DATE_ORDERS)?;
    options.table.decimal = fields.choice("decimal", DECIMAL_MARKS)?;
    options.table.encoding = text("encoding");
    options.table.sheet = text("sheet");
    options.table.no_header = fields.is_ticked("no-header");
    Ok(options)
}

/// Puts an error beside the field that fixes it, or else beside `source`.
pub fn refusal(source: &'static str, error: &LedgerError) -> Refusal {
    let field = match error.setting() {
        Some(LedgerSetting::SkipBadRows) => {
            let words = format!("{error}; fix the row, or skip bad rows under “{READING}”");
            return Refusal::new(source, words);
        }
        Some(LedgerSetting::Column(role)) => {
            let column = COLUMNS.iter().find(|column| column.0 == role);
            column.map_or(source, |column| column.1)
        }
        Some(LedgerSetting::Table(Setting::Encoding)) => "encoding",
        Some(LedgerSetting::Table(Setting::Sheet)) => "sheet",
        Some(LedgerSetting::Table(Setting::Decimal)) => "decimal",
        Some(LedgerSetting::Table(Setting::DateOrder)) => "date-order",
        Some(LedgerSetting::Filter) => "where",
        _ => source,
    };
    Refusal::new(field, error)
}

/// How the ledger was read, and what looks wrong with it.
pub fn notes(ledger: &Ledger, on: Date) -> Markup {
    let staleness = ledger.staleness(on);
    let notes = ledger.notes().iter().chain(&staleness);
    let (warnings, remarks): (Vec<_>, Vec<_>) = notes.partition(|note| note.is_warning());
    html! {
        @for note in warnings {
            p.warning {
                (note)
                @match note.setting() {
                    Some(LedgerSetting::Dates) => "; “As of” asks about another day",
                    Some(_) => { "; see “" (READING) "”" },
                    None => {},
                }
            }
        }
        @for note in remarks { p.note { (note) } }
    }
}

pub fn controls(form: Form) -> Markup {
    let file = html! {
        .file {
            input #file type="file" name="file"
                data-limit=(limits::BODY_MIB << 20) data-too-large=(limits::too_large())
                aria-invalid=[form.invalid("file")] aria-describedby="file-error";
            button type="button" data-do="remove-file" { "Remove" }
        }
    };
    let folded = [&COLUMNS.map(|column| column.1)[..], &OTHER_SETTINGS].concat();
    html! {
        (form.labelled("file", "Upload a CSV file or a workbook", file))
        (form.lines("purchases", "Or paste purchases", "Date,Amount\n2026-03-09,143.00", 5))
        (form.folded(READING, &folded, settings(form)))
        .pair {
            (form.line("on", "As of", "today", Keys::Text))
            (form.line("customer", "Customer", "if several", Keys::Text))
        }
    }
}

fn settings(form: Form) -> Markup {
    let detect = ("", "Detect");
    let orders = [
        detect,
        ("dmy", "Day first"),
        ("mdy", "Month first"),
        ("ymd", "Year first"),
    ];
    let marks = [detect, ("point", "Point: 12.50"), ("comma", "Comma: 12,50")];
    html! {
        p.faint { "Give a column by its name or its position, or write none." }
        .pair {
            @for (_, name, label) in COLUMNS { (form.line(name, label, "detect", Keys::Text)) }
            (form.line("sheet", "Sheet", "detect", Keys::Text))
            (form.select("date-order", "Dates", &orders))
            (form.select("decimal", "Decimal mark", &marks))
            (form.select("export", "Known export", &[detect, ("none", "None")]))
        }
        (form.line("encoding", "Encoding, such as euc-kr or windows-1252", "utf-8", Keys::Text))
        (form.lines("where", "Count only rows where", "Status=Paid\nCurrency!=EUR", 2))
        (form.tick("no-header", "The first row is data"))
        (form.tick("negate", "Purchases are negative amounts"))
        (form.tick("cents", "Amounts count cents"))
        (form.tick("skip-bad-rows", "Skip bad rows"))
    }
}
