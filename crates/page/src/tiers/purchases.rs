//! The answer about purchases: a shop's view of several customers, or else a member's.

use chalker_answers::tiers::days::{Now, parse_date};
use chalker_tiers::{Amount, Ledger, LedgerError, Program};
use jiff::civil::Date;
use maud::html;

use super::answer::Answer;
use super::ledger::{self, Source};
use super::{member, shop};
use crate::fields::{Beside, Fields, Refusal};

pub fn answer(
    fields: &Fields,
    file: Option<&[u8]>,
    program: &Program,
    now: &Now,
) -> Result<Answer, Refusal> {
    let on = fields
        .read("on", parse_date)?
        .unwrap_or_else(|| now.today(program));
    let source = Source::of(fields, file);
    let ledger = match source {
        Some(source) => ledger::read(fields, source, program, on)?,
        None => {
            Ledger::from_purchases(program, None::<(&str, Date, Amount)>).beside("purchases")?
        }
    };
    let remarks = ledger::remarks(fields, source, &ledger, on);
    match ledger.account(fields.given("customer")) {
        Err(LedgerError::SeveralCustomers(_)) => shop::answer(fields, &ledger, on, &remarks),
        account => {
            let view = member::answer(fields, program, account.beside("customer")?, on, &remarks)?;
            Ok(html! { (view) (shop::carried(fields)) }.into())
        }
    }
}
