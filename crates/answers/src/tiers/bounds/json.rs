//! Bounds and conflicts as JSON.

use chalker_tiers::{Amount, AmountRange, Bounds, Conflict, Witness};
use serde::ser::SerializeMap;
use serde::{Serialize, Serializer};

use super::subject::{PeriodLabel, Subject};
use crate::format::Streamed;

/// One member's answer.
pub struct Member<'a>(pub Subject<'a>, pub Result<Bounds, Conflict>);

#[derive(Serialize)]
struct Range {
    #[serde(skip_serializing_if = "Option::is_none")]
    period: Option<PeriodLabel>,
    min: String,
    max: Option<String>,
}

#[derive(Serialize)]
struct Witnesses<L> {
    min: Option<L>,
    max: Option<L>,
    min_prior: Option<L>,
    max_prior: Option<L>,
}

#[derive(Serialize)]
struct ConflictFact {
    period: PeriodLabel,
    fact: String,
    column: &'static str,
    value: String,
}

impl Serialize for Member<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let Self(subject, answer) = self;
        let mut map = serializer.serialize_map(None)?;
        if let Some(customer) = subject.evidence.customer() {
            map.serialize_entry("customer", customer)?;
        }
        match answer {
            Ok(bounds) => bounds_entries(&mut map, *subject, bounds)?,
            Err(conflict) => conflict_entries(&mut map, *subject, conflict)?,
        }
        map.end()
    }
}

fn bounds_entries<'a, M: SerializeMap>(
    map: &mut M,
    subject: Subject,
    bounds: &'a Bounds,
) -> Result<(), M::Error> {
    let unit = subject.program.unit();
    let range = |period, range: &AmountRange| Range {
        period,
        min: unit.plain(range.min),
        max: range.max.map(|max| unit.plain(max)),
    };
    map.serialize_entry("total", &range(None, &bounds.total))?;
    let periods = (0..).zip(&bounds.periods);
    let periods = periods.map(|(period, bounds)| range(Some(subject.label(period)), bounds));
    map.serialize_entry("periods", &Streamed::new(periods))?;

    let list = |spend: &'a [Amount]| Streamed::new(spend.iter().map(|&one| unit.plain(one)));
    let (min, max) = (Some(&bounds.min_witness), bounds.max_witness.as_ref());
    let witnesses = Witnesses {
        min: min.map(Witness::spend).map(list),
        max: max.map(Witness::spend).map(list),
        min_prior: min.map(Witness::prior).map(list),
        max_prior: max.map(Witness::prior).map(list),
    };
    map.serialize_entry("witness", &witnesses)
}

fn conflict_entries<M: SerializeMap>(
    map: &mut M,
    subject: Subject,
    conflict: &Conflict,
) -> Result<(), M::Error> {
    map.serialize_entry("reason", conflict.reason())?;
    let facts = conflict.facts().iter().map(|(period, fact)| ConflictFact {
        period: subject.label(*period),
        fact: subject.name_of(fact),
        column: fact.column(),
        value: fact.cell(subject.program),
    });
    map.serialize_entry("conflict", &Streamed::new(facts))?;
    map.serialize_entry(
        "possible_with_unknown_prior",
        &conflict.possible_with_unknown_prior(),
    )
}
