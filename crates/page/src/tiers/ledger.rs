//! The controls that give a ledger and say how to read it.

use chalker_answers::choice::{DATE_ORDERS, DECIMAL_MARKS};
use chalker_answers::tiers::exports::named_export;
use chalker_answers::tiers::ledger::choice;
use chalker_table::{Problem, Setting};
use chalker_tiers::{
    Ledger, LedgerError, LedgerOptions, LedgerSetting, Note, NoteKind, Program, Role, long_date,
};
use jiff::civil::Date;
use maud::{Markup, html};

use super::spot;
use crate::fields::{Beside, Fields, Refusal, quoted};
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

/// Where the purchases come from: the file, or else what was pasted.
#[derive(Clone, Copy)]
pub enum Source<'a> {
    File(&'a [u8]),
    Pasted(&'a str),
}

impl<'a> Source<'a> {
    pub fn of(fields: &'a Fields, file: Option<&'a [u8]>) -> Option<Self> {
        let pasted = || Self::Pasted(fields.typed("purchases"));
        (file.map(Self::File)).or_else(|| fields.is_ticked("purchases").then(pasted))
    }
}

/// Reads the purchases up to the day `on`.
pub fn read(
    fields: &Fields,
    source: Source,
    program: &Program,
    on: Date,
) -> Result<Ledger, Refusal> {
    let mut options = options(fields)?;
    (options.until, options.by_day) = (Some(on), true);
    let (field, bytes) = match source {
        Source::File(bytes) => ("file", bytes),
        Source::Pasted(text) => {
            // The browser has already decoded it.
            options.table.encoding = None;
            ("purchases", text.as_bytes())
        }
    };
    Ledger::read(bytes, program, &options).map_err(|error| refusal(fields, field, &error))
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
    options.shown = Vec::from_iter(text("show"));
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
fn refusal(fields: &Fields, source: &'static str, error: &LedgerError) -> Refusal {
    if let LedgerError::Table(table) = error
        && let Problem::NoSuchColumn(name, _) | Problem::SeveralColumns(name, _) = table.problem()
        && let Some(field) = ["show", "where"]
            .into_iter()
            .find(|it| fields.typed(it).contains(name))
    {
        return Refusal::new(field, error);
    }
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

/// What an answer says about its ledger.
pub struct Remarks {
    /// What may make the answer wrong.
    pub warnings: Markup,
    /// How it was read.
    pub notes: Markup,
}

pub fn remarks(fields: &Fields, source: Option<Source>, ledger: &Ledger, on: Date) -> Remarks {
    let pasted = match source {
        Some(Source::Pasted(text)) => Some(text),
        _ => None,
    };
    // An export has rows with no amount by design. Typed ones have lost a comma.
    let is_slip = |note: &Note| pasted.is_some() && note.kind() == NoteKind::NoAmount;
    let staleness = ledger.staleness(on);
    let notes = ledger.notes().iter().chain(&staleness);
    let (warnings, notes): (Vec<_>, Vec<_>) =
        notes.partition(|note| note.is_warning() || is_slip(note));
    let last_day = (ledger.dates().map(|dates| *dates.end()))
        .filter(|&last| last < on && !fields.is_ticked("on"));
    let warnings = html! {
        @if matches!(source, Some(Source::File(_))) && fields.is_ticked("purchases") {
            p.warning {
                "This is from the uploaded file, and not from the pasted purchases. "
                button.link type="button" data-do="use-pasted" { "Use the pasted ones" }
            }
        }
        @for note in warnings { (warning(note, pasted)) }
        @if let Some(last) = last_day.filter(|_| staleness.is_some() || ledger.has_customer_ids()) {
            p { button.link form="question" name="on" value=(last) { "Go to the ledger’s last day, " (long_date(last)) } }
        }
    };
    let notes = html! {
        p.note #source {
            @match source {
                Some(Source::File(_)) => "From the uploaded file",
                Some(Source::Pasted(_)) => "From the pasted purchases",
                None => "With no purchases, as none are pasted or uploaded",
            }
            @for note in notes { "; " (quoted(note)) }
            "."
        }
    };
    Remarks { warnings, notes }
}

fn warning(note: &Note, pasted: Option<&str>) -> Markup {
    let words = quoted(note);
    let spot = (pasted.filter(|_| note.rows() > 0)).and_then(|text| spot::in_box(text, &words));
    html! {
        p.warning {
            (words)
            @match note.setting() {
                Some(LedgerSetting::Dates) => "; “As of” asks about another day",
                Some(_) => { "; see “" (READING) "”" },
                None if note.kind() == NoteKind::NoAmount => ", where a comma may be missing",
                None => {},
            }
            ". "
            @if let Some(spot) = spot { button.link type="button" data-spot=(spot) { "Show the line" } }
        }
    }
}

pub fn controls(form: Form) -> Markup {
    let file = html! {
        .file {
            input #file type="file" name="file"
                data-limit=(limits::BODY_MIB << 20) data-too-large=(quoted(limits::too_large()))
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
            (form.line("customer", "Customer", "all", Keys::Text))
        }
        (form.line("show", "Column to show with each customer", "such as Email", Keys::Text))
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
