//! Internal to Chalker: what its stored TOML formats share, a version and errors with a line.

use std::fmt;
use std::ops::{Range, RangeInclusive};

use serde::de::DeserializeOwned;

/// Something wrong in a file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mistake {
    /// The line, from 1, unless the whole file is at fault.
    pub line: Option<usize>,
    /// What is wrong.
    pub message: String,
    /// The file's format version, if that is what is wrong.
    pub version: Option<i64>,
}

impl Mistake {
    /// A mistake in these bytes of `text`.
    pub fn at(text: &str, span: Range<usize>, message: String) -> Self {
        Self {
            line: line_of(text, span),
            message,
            version: None,
        }
    }
}

impl fmt::Display for Mistake {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(line) = self.line {
            write!(f, "line {line}: ")?;
        }
        f.write_str(&self.message)
    }
}

impl std::error::Error for Mistake {}

/// The line on which `span` starts. An empty span at the start stands for the whole file.
pub fn line_of(text: &str, span: Range<usize>) -> Option<usize> {
    let before = text.bytes().take(span.start);
    (span.end > 0).then(|| before.filter(|&byte| byte == b'\n').count() + 1)
}

/// Reads a file that has no `version`, or a `known` one.
pub fn parse<T: DeserializeOwned>(text: &str, known: RangeInclusive<i64>) -> Result<T, Mistake> {
    #[derive(serde::Deserialize)]
    struct Versioned {
        version: Option<toml::Spanned<i64>>,
    }

    let locate = |error: toml::de::Error| {
        let span = error.span().unwrap_or_default();
        Mistake::at(text, span, error.message().trim().to_owned())
    };
    // The version comes first, because a later format may have keys that this one refuses.
    let Versioned { version } = toml::from_str(text).map_err(locate)?;
    if let Some(found) = version.filter(|version| !known.contains(version.get_ref())) {
        let newest = known.end();
        return Err(Mistake {
            line: line_of(text, found.span()),
            message: format!(
                "the file has format version {found}, and this release reads up to {newest}; upgrade Chalker"
            ),
            version: Some(found.into_inner()),
        });
    }
    toml::from_str(text).map_err(locate)
}
