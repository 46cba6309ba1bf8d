//! Flags that take one of a few words.

use chalker_answers::choice::{Words, find};
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

pub fn one_of<T: Copy + PartialEq + Send + Sync>(
    words: Words<T>,
) -> impl TypedValueParser<Value = T> {
    let offered = words
        .iter()
        .enumerate()
        .map(move |(place, &(word, value))| {
            PossibleValue::new(word).hide(words[..place].iter().any(|earlier| earlier.1 == value))
        });
    PossibleValuesParser::new(offered).map(|word| find(words, &word).expect("clap has checked it"))
}
