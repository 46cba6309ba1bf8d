//! Wording that several commands and the page share.

use std::fmt::Write;

use chalker_darts::{Dart, Position, Ring};

/// The question that `checkout` answers.
pub const FINISH_NOW: &str = r#""how do I finish now?""#;
/// The question that `aim` answers.
pub const BEST_FOR_THE_LEG: &str = r#""what is best for the leg?""#;

/// Darts joined by spaces.
pub fn spaced(darts: &[Dart]) -> String {
    let mut text = String::with_capacity(4 * darts.len());
    for dart in darts {
        let gap = if text.is_empty() { "" } else { " " };
        write!(text, "{gap}{dart}").expect("writing to a string cannot fail");
    }
    text
}

/// A dart as it is called: "treble 20", "big 14", "bull". A route's single is the big one.
pub fn called(dart: Dart) -> String {
    match dart.ring().zip(dart.number()) {
        None => "miss".to_owned(),
        _ if dart == Dart::BULLSEYE => "bull".to_owned(),
        _ if dart == Dart::OUTER_BULL => "outer bull".to_owned(),
        Some((Ring::Single, number)) => format!("big {number}"),
        Some((ring, number)) => format!("{ring} {number}"),
    }
}

/// A dart as it is chalked up: "T20", "25", "Bull".
pub fn chalked(dart: Dart) -> String {
    match dart {
        Dart::BULLSEYE => "Bull".to_owned(),
        Dart::OUTER_BULL => "25".to_owned(),
        _ => dart.to_string(),
    }
}

pub fn capitalised(words: &str) -> String {
    let mut letters = words.chars();
    let first = letters.next().into_iter().flat_map(char::to_uppercase);
    first.chain(letters).collect()
}

/// Such as "1 dart" and "3 darts".
pub fn darts_in_words(darts: u32) -> String {
    format!("{darts} dart{}", if darts == 1 { "" } else { "s" })
}

/// Such as "121" and "301 (not in)".
pub fn standing(position: Position) -> String {
    let not_in = if position.is_in() { "" } else { " (not in)" };
    format!("{}{not_in}", position.score())
}

/// A chance as a percentage, which is never rounded to impossible or certain.
pub fn percentage(chance: f64, decimals: usize) -> String {
    let (percent, step) = (100.0 * chance, 0.1_f64.powi(decimals as i32));
    if percent < step / 2.0 {
        format!("<{step:.decimals$}%")
    } else if percent >= 100.0 - step / 2.0 {
        format!(">{:.decimals$}%", 100.0 - step)
    } else {
        format!("{percent:.decimals$}%")
    }
}

/// Such as "T20 25 Bull".
pub fn chalked_up(darts: &[Dart]) -> String {
    let darts: Vec<_> = darts.iter().copied().map(chalked).collect();
    darts.join(" ")
}
