//! Routes in words, for `checkout`, `chart`, `score` and the page.

use chalker_darts::{Position, Route, Router};

use crate::darts::words::{darts_in_words, percentage, spaced, standing};

/// Such as "119 with 3 darts: T19 T12 D13".
pub fn headline(position: Position, darts_left: u32, route: &Route) -> String {
    let (score, darts) = (standing(position), darts_in_words(darts_left));
    if route.is_finish() {
        format!("{score} with {darts}: {route}")
    } else {
        format!("{score} has no finish with {darts}; set up with {route}")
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

/// The chance of a finish. It is empty for a set-up and on a board without radii.
pub fn percent(route: &Route) -> String {
    let chance = route.chance().filter(|_| route.is_finish());
    chance.map_or_else(String::new, |chance| percentage(chance, 1))
}

/// What the percentages mean, or why there are none.
pub fn about_chances(router: &Router) -> &'static str {
    match router.skill() {
        Some(_) => "Each chance is that of finishing in this visit.",
        None => "The board has no radii, so routes go by convention and have no chance.",
    }
}
