//! Darts as people type them, wherever several stand in one text.

use chalker_darts::{Dart, Entry};
use unicode_width::UnicodeWidthChar;

/// The darts or totals of a line, without its `#` comment. One may be two words, as in `outer bull`.
pub fn words(line: &str) -> impl Iterator<Item = String> {
    let comment = line
        .match_indices('#')
        .find(|&(at, _)| is_comment(&line[at..]));
    let line = comment.map_or(line, |(at, _)| &line[..at]);
    line.split([',', ';', '|', '\t', '[', ']', '"'])
        .flat_map(|cell| {
            // Pasted text brings marks of no width.
            let parts = cell.split(|c: char| c.is_whitespace() || c.width() == Some(0));
            let parts = parts.filter(|word| !word.is_empty() && !is_ruled(word));
            // Data frames write whole numbers as 60.0.
            join_halves(parts.map(|word| word.strip_suffix(".0").unwrap_or(word)))
        })
}

/// A column headed `#` is no comment, nor is a spreadsheet's `#N/A` or `#REF!`.
fn is_comment(from_hash: &str) -> bool {
    const ERRORS: [&str; 7] = ["N/A", "REF!", "VALUE!", "DIV/0!", "NAME?", "NUM!", "NULL!"];
    let rest = &from_hash[1..];
    !rest.starts_with([',', ';', '\t', '"']) && !ERRORS.iter().any(|error| rest.starts_with(error))
}

/// A lone dash is not a ruled line: it may stand for a miss, so it must not vanish.
fn is_ruled(word: &str) -> bool {
    word.len() >= 3 && !word.contains(char::is_alphanumeric)
}

/// `words`, with those joined that are one dart, such as "treble 20" and "outer bull".
fn join_halves<'a>(words: impl Iterator<Item = &'a str>) -> impl Iterator<Item = String> {
    let mut words = words.peekable();
    std::iter::from_fn(move || {
        let word = words.next()?;
        let with_next = |next: &&str| format!("{word} {next}");
        let is_half = word.chars().all(char::is_alphabetic) && word.parse::<Entry>().is_err();
        let rest = words.next_if(|next| is_half && with_next(next).parse::<Dart>().is_ok());
        Some(rest.as_ref().map_or(word.to_owned(), with_next))
    })
}
