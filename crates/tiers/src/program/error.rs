//! Why a program is refused.

use std::fmt;

use crate::AmountError;

/// A problem with a program, and its line if the program came from a file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ProgramError {
    pub(super) line: Option<usize>,
    pub(super) problem: ProgramProblem,
}

impl ProgramError {
    /// The line of the file, from 1.
    pub fn line(&self) -> Option<usize> {
        self.line
    }

    /// What is wrong.
    pub fn problem(&self) -> &ProgramProblem {
        &self.problem
    }
}

impl From<ProgramProblem> for ProgramError {
    fn from(problem: ProgramProblem) -> Self {
        let line = None;
        Self { line, problem }
    }
}

impl fmt::Display for ProgramError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(line) = self.line {
            write!(f, "line {line}: ")?;
        }
        self.problem.fmt(f)
    }
}

impl std::error::Error for ProgramError {}

/// What is wrong with a program.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ProgramProblem {
    /// The file is not TOML, or has an unknown, missing or mistyped key.
    #[error("{0}")]
    Unreadable(String),
    /// The file is in a format that this release does not know.
    #[error(
        "this file has format version {0}, and this release reads version 1; a later version needs a later release of Chalker"
    )]
    Version(i64),
    /// `period` is not a known length.
    #[error("`{0}` is not a period; write day, week, month, quarter, half or year")]
    Period(String),
    /// `week_starts` is not a weekday.
    #[error("`{0}` is not a weekday; write one such as monday")]
    Weekday(String),
    /// `week_starts` is given for days or months.
    #[error("week_starts needs period = \"week\"")]
    WeekStartsWithoutWeeks,
    /// `time_zone` is not in the time zone database.
    #[error("`{0}` is not a time zone; write one such as Asia/Seoul or UTC")]
    TimeZone(String),
    /// The window is empty or too long.
    #[error("the window must be from 1 to 1,000,000 periods")]
    Window,
    /// A unit, cap or threshold is not an amount.
    #[error(transparent)]
    Amount(#[from] AmountError),
    /// The cap is below zero.
    #[error("the cap cannot be negative")]
    NegativeCap,
    /// A member's cap is above the program's, which is this.
    #[error("cannot lift the program's cap of {0}")]
    CapLifted(String),
    /// The name is none of these tiers'.
    #[error("there is no tier `{0}`; the tiers are {tiers}", tiers = .1.join(", "))]
    NoSuchTier(String, Vec<String>),
    /// There is no tier.
    #[error("a program needs at least one [[tier]], with a `name` and a `from`")]
    NoTiers,
    /// A tier's name is empty, or stands for no tier or an unknown one.
    #[error("a tier cannot be called `{name}`, which stands for no tier or an unknown one")]
    #[non_exhaustive]
    ReservedName {
        /// The tier's place, from 0.
        index: usize,
        /// Its name.
        name: String,
    },
    /// Two tiers have one name, in any letter case.
    #[error("two tiers are called {name}")]
    #[non_exhaustive]
    RepeatedName {
        /// The second tier's place, from 0.
        index: usize,
        /// Its name.
        name: String,
    },
    /// A tier starts below zero.
    #[error("{name} cannot start below zero")]
    #[non_exhaustive]
    NegativeThreshold {
        /// The tier's place, from 0.
        index: usize,
        /// Its name.
        name: String,
    },
    /// A tier starts no higher than the one before it.
    #[error("{name} must start above {lower}; list the tiers from lowest to highest")]
    #[non_exhaustive]
    OutOfOrder {
        /// The tier's place, from 0.
        index: usize,
        /// Its name.
        name: String,
        /// The name of the tier before it.
        lower: String,
    },
    /// A key has a value that makes no sense, alone or beside the others.
    #[error("{advice}")]
    #[non_exhaustive]
    Rule {
        /// The key, as a program file has it.
        key: &'static str,
        /// The place of the tier that has it, from 0.
        tier: Option<usize>,
        /// What is wrong, and what to write.
        advice: String,
    },
}

impl ProgramProblem {
    pub(super) fn rule(key: &'static str, advice: impl Into<String>) -> Self {
        let (tier, advice) = (None, advice.into());
        Self::Rule { key, tier, advice }
    }

    pub(super) fn needs_reviews(key: &'static str, tier: Option<usize>) -> Self {
        let advice = format!(
            "{key} applies at a review, so it needs a hold that ends; write one such as hold = 1, \
             or remove {key}"
        );
        Self::Rule { key, tier, advice }
    }
}
