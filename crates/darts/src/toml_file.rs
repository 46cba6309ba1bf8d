//! What the stored TOML formats share: a version, and errors with a line.

use std::fmt;
use std::ops::Range;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use toml::Spanned;

/// Something wrong in a file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Mistake {
    line: Option<usize>,
    message: String,
}

impl Mistake {
    pub(crate) fn at(text: &str, span: Range<usize>, message: String) -> Self {
        // An empty span at the start is how the parser speaks of the whole file.
        let line = (span.end > 0).then(|| {
            let before = text.bytes().take(span.start);
            before.filter(|&byte| byte == b'\n').count() + 1
        });
        Self { line, message }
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

/// Reads a file whose `version`, 1 if it has none, is at most `newest`.
pub(crate) fn parse<T: DeserializeOwned>(text: &str, newest: u32) -> Result<T, Mistake> {
    #[derive(Deserialize)]
    struct Versioned {
        version: Option<Spanned<u32>>,
    }

    let locate = |error: toml::de::Error| {
        let span = error.span().unwrap_or_default();
        Mistake::at(text, span, error.message().trim().to_owned())
    };
    // The version comes first, because a later format may have keys that this one refuses.
    let Versioned { version } = toml::from_str(text).map_err(locate)?;
    if let Some(version) = version.filter(|version| *version.get_ref() > newest) {
        let message = format!(
            "the file has format version {}, and this release reads up to {newest}; upgrade Chalker",
            version.get_ref()
        );
        return Err(Mistake::at(text, version.span(), message));
    }
    toml::from_str(text).map_err(locate)
}
