//! Messages on standard error, and text that is safe to show in a terminal.

use std::borrow::Cow;
use std::fmt::Display;
use std::io::{self, Write};

/// Spells out control characters, so that users' text cannot steer the terminal.
pub fn terminal_text(text: &str) -> Cow<'_, str> {
    let steers =
        |c: char| c.is_control() || matches!(c, '\u{202a}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
    if !text.contains(steers) {
        return Cow::Borrowed(text);
    }
    let mut safe = String::with_capacity(text.len());
    for c in text.chars() {
        if steers(c) {
            safe.extend(c.escape_default());
        } else {
            safe.push(c);
        }
    }
    Cow::Owned(safe)
}

pub fn note(message: impl Display) {
    say("note", message);
}

pub fn warn(message: impl Display) {
    say("warning", message);
}

pub fn report(error: &anyhow::Error) {
    say("error", format_args!("{error:#}"));
}

fn say(kind: &str, message: impl Display) {
    let message = message.to_string();
    let lines: Vec<_> = message.lines().map(terminal_text).collect();
    // With standard error closed there is nowhere left to complain.
    let _ = writeln!(io::stderr(), "{kind}: {}", lines.join("\n"));
}
