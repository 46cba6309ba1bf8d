//! Answers and notes as JSON.

use std::io::{self, Write};

use anyhow::Result;
use chalker_answers::{Answer, Notes};
use serde::Serialize;

/// The command streams its lists, but a function must hold all of one.
const MOST_MIB: usize = 32;

pub struct Written {
    pub json: String,
    pub has_solution: bool,
}

pub fn write(answer: &impl Answer) -> Result<Written> {
    let mut out = Bounded(Vec::new());
    serde_json::to_writer(&mut out, &answer.json())?;
    Ok(Written {
        json: String::from_utf8(out.0)?,
        has_solution: answer.has_solution(),
    })
}

/// As [`write`], and with the text of a file that the command would write, under its flag's name.
pub fn write_with(answer: &impl Answer, flag: &str, file: Option<String>) -> Result<Written> {
    let mut written = write(answer)?;
    if let Some(file) = file {
        let entry = format!("\"{flag}\":{},", serde_json::to_string(&file)?);
        written.json.insert_str("{".len(), &entry);
    }
    Ok(written)
}

pub fn notes(notes: &Notes) -> String {
    #[derive(Serialize)]
    struct Said<'a> {
        level: &'static str,
        message: &'a str,
    }
    let said = notes.0.iter().map(|note| Said {
        level: if note.is_warning { "warning" } else { "note" },
        message: &note.text,
    });
    serde_json::to_string(&said.collect::<Vec<_>>()).expect("they are only text")
}

struct Bounded(Vec<u8>);

impl Write for Bounded {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        if self.0.len() + bytes.len() > MOST_MIB << 20 {
            return Err(io::Error::other(format!(
                "the answer is larger than the limit of {MOST_MIB} MiB; ask for fewer darts, or count them"
            )));
        }
        self.0.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
