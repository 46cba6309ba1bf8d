//! The darts commands, as the npm package asks them.

mod darts;
mod flags;
mod kept;
mod output;

use chalker_answers::Notes;
use chalker_darts::StrategyError;
use wasm_bindgen::prelude::*;

use flags::Flags;

#[wasm_bindgen(getter_with_clone)]
pub struct Outcome {
    /// The command's own.
    pub exit_code: u8,
    /// The JSON, or under exit code 2 the message.
    pub text: String,
    /// JSON: a list of `{level, message}`.
    pub notes: String,
}

/// `flags` is a JSON object. Gives nothing if a two-player table must first be solved, by `step`.
#[wasm_bindgen]
pub fn run(command: &str, flags: &str, file: Option<Vec<u8>>) -> Option<Outcome> {
    let mut notes = Notes::default();
    let written = Flags::new(flags, file).and_then(|flags| darts::run(command, flags, &mut notes));
    let (exit_code, text) = match written {
        Ok(written) => (u8::from(!written.has_solution), written.json),
        Err(error) if matches!(error.downcast_ref(), Some(StrategyError::Cancelled)) => {
            return None;
        }
        Err(error) => (2, format!("{error:#}")),
    };
    let notes = output::notes(&notes);
    Some(Outcome {
        exit_code,
        text,
        notes,
    })
}
