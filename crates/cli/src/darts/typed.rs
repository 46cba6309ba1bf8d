//! Darts as people type them, wherever several stand in one text.

use chalker_darts::{Dart, Entry};

/// `words`, with those joined that are one dart, such as "treble 20" and "outer bull".
pub fn join_halves<'a>(words: impl Iterator<Item = &'a str>) -> impl Iterator<Item = String> {
    let mut words = words.peekable();
    std::iter::from_fn(move || {
        let word = words.next()?;
        let with_next = |next: &&str| format!("{word} {next}");
        let is_half = word.chars().all(char::is_alphabetic) && word.parse::<Entry>().is_err();
        let rest = words.next_if(|next| is_half && with_next(next).parse::<Dart>().is_ok());
        Some(rest.as_ref().map_or(word.to_owned(), with_next))
    })
}
