//! Wording that several commands and the page share.

use std::fmt::Write;

use chalker_darts::{Dart, Position};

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
