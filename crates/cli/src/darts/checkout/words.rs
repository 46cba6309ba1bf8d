//! Wording that `checkout`, `chart`, `score` and the page share.

use chalker_darts::{Position, Route, Router};

use crate::darts::spaced;

/// Such as "1 dart" and "3 darts".
pub fn darts_in_words(darts: u32) -> String {
    format!("{darts} dart{}", if darts == 1 { "" } else { "s" })
}

/// Such as "119 with 3 darts: T19 T12 D13".
pub fn headline(position: Position, darts_left: u32, route: &Route) -> String {
    let (score, darts) = (position.score(), darts_in_words(darts_left));
    let not_in = if position.is_in() { "" } else { " (not in)" };
    if route.is_finish() {
        format!("{score}{not_in} with {darts}: {route}")
    } else {
        format!("{score}{not_in} has no finish with {darts}; set up with {route}")
    }
}

/// All that the routes depend on, such as "double out, sigma 10 mm, preferring D16 D8".
pub fn conditions(router: &Router) -> String {
    let mut parts = vec![router.game().to_string()];
    parts.extend(router.skill().map(|skill| skill.to_string()));
    if !router.preferred().is_empty() {
        parts.push(format!("preferring {}", spaced(router.preferred())));
    }
    parts.join(", ")
}

/// The chance of a finish as a percentage, which is never rounded to impossible or certain.
/// It is empty for a set-up and on a board without radii.
pub fn percent(route: &Route) -> String {
    match route.chance().filter(|_| route.is_finish()) {
        None => String::new(),
        Some(chance) if chance < 0.0005 => "<0.1%".to_owned(),
        Some(chance) if chance >= 0.9995 => ">99.9%".to_owned(),
        Some(chance) => format!("{:.1}%", 100.0 * chance),
    }
}

/// What the percentages mean, or why there are none.
pub fn about_chances(router: &Router) -> &'static str {
    match router.skill() {
        Some(_) => "Each chance is that of finishing in this visit.",
        None => "The board has no radii, so routes go by convention and have no chance.",
    }
}
