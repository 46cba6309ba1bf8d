//! What every answer can do.

use std::io;

use serde::Serialize;

use crate::format::{Out, spreadsheet_text, terminal_text, write_csv};

/// Long lists are worked out as they are written, so an answer is written once, in one format.
pub trait Answer {
    fn json(&self) -> impl Serialize;
    fn text(&self, out: &mut Out) -> io::Result<()>;
    fn csv(&self, out: &mut Out) -> io::Result<()>;

    /// Known once the answer has been written.
    fn has_solution(&self) -> bool {
        true
    }
}

/// Why a well-formed question has no solution. Bad input is an error instead.
#[derive(Debug, Serialize, thiserror::Error)]
#[error("{reason}")]
pub struct NoSolution {
    reason: String,
}

impl NoSolution {
    pub fn because(reason: impl ToString) -> Self {
        let reason = reason.to_string();
        Self { reason }
    }
}

impl Answer for NoSolution {
    fn json(&self) -> impl Serialize {
        self
    }

    fn text(&self, out: &mut Out) -> io::Result<()> {
        writeln!(out, "{}", terminal_text(&self.reason))
    }

    fn csv(&self, out: &mut Out) -> io::Result<()> {
        write_csv(out, &["reason"], [[spreadsheet_text(&self.reason)]])
    }
}

/// A solution, or the account of why there is none.
impl<A: Answer, N: Answer> Answer for Result<A, N> {
    fn json(&self) -> impl Serialize {
        #[derive(Serialize)]
        #[serde(untagged)]
        enum Either<A, N> {
            Solved(A),
            Unsolved(N),
        }
        (self.as_ref()).map_or_else(
            |no| Either::Unsolved(no.json()),
            |it| Either::Solved(it.json()),
        )
    }

    fn text(&self, out: &mut Out) -> io::Result<()> {
        match self {
            Ok(solved) => solved.text(out),
            Err(unsolved) => unsolved.text(out),
        }
    }

    fn csv(&self, out: &mut Out) -> io::Result<()> {
        match self {
            Ok(solved) => solved.csv(out),
            Err(unsolved) => unsolved.csv(out),
        }
    }

    fn has_solution(&self) -> bool {
        self.is_ok()
    }
}
