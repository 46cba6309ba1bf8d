//! The place in a box of text that a message is about.

use std::ops::Range;

/// Where it starts and ends, as a browser counts: the line that the message names, or else the
/// first text that it quotes.
pub fn in_box(text: &str, message: &str) -> Option<String> {
    let text = text.replace("\r\n", "\n");
    let Range { start, end } = named_line(&text, message).or_else(|| quote(&text, message))?;
    let [start, end] = [start, end].map(|place| text[..place].encode_utf16().count());
    Some(format!("{start} {end}"))
}

fn named_line(text: &str, message: &str) -> Option<Range<usize>> {
    let number = message.split("line ").skip(1).find_map(|after| {
        let digits = after.split(|c: char| !c.is_ascii_digit()).next()?;
        digits.parse::<usize>().ok()
    })?;
    let mut lines = text.split('\n');
    let before = lines.by_ref().take(number.checked_sub(1)?);
    let start: usize = before.map(|line| line.len() + 1).sum();
    Some(start..start + lines.next()?.len())
}

/// A whole word is likelier than part of one.
fn quote(text: &str, message: &str) -> Option<Range<usize>> {
    let (quoted, _) = message.split_once('“')?.1.split_once('”')?;
    let quoted = quoted.trim_end_matches('…');
    let places = || (text.match_indices(quoted)).map(|(start, _)| start..start + quoted.len());
    let is_whole = |place: &Range<usize>| {
        !text[..place.start].ends_with(char::is_alphanumeric)
            && !text[place.end..].starts_with(char::is_alphanumeric)
    };
    places().find(is_whole).or_else(|| places().next())
}
