//! What the user should know beside an answer, or beside an error.

pub struct Note {
    pub is_warning: bool,
    pub text: String,
}

#[derive(Default)]
pub struct Notes(pub Vec<Note>);

impl Notes {
    pub fn add(&mut self, is_warning: bool, text: impl ToString) {
        let text = text.to_string();
        self.0.push(Note { is_warning, text });
    }

    pub fn note(&mut self, text: impl ToString) {
        self.add(false, text);
    }

    pub fn warn(&mut self, text: impl ToString) {
        self.add(true, text);
    }
}
