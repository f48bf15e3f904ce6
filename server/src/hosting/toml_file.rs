//! TOML files that a host may edit, with errors that point at the line.

use std::fmt::Display;
use std::ops::Range;
use std::path::Path;

use anyhow::{Error, Result, anyhow, bail};
use serde::de::DeserializeOwned;
use tugpond_shared::disk::{self, TextError};
use tugpond_shared::text::Sentence;

pub(super) struct TomlFile<'a> {
    path: &'a Path,
    text: String,
}

impl TomlFile<'_> {
    pub(super) const MAX_BYTES: usize = 8 << 20;

    pub(super) fn read(path: &Path) -> Result<TomlFile<'_>> {
        let shown = path.display();
        match disk::read_text(path, Self::MAX_BYTES) {
            Ok(text) => Ok(TomlFile { path, text }),
            Err(error @ TextError::NotText { line }) => bail!("{shown}:{line}: {error}"),
            Err(error) => bail!("cannot read {shown}: {error}"),
        }
    }

    pub(super) fn text(&self) -> &str {
        &self.text
    }

    pub(super) fn parse<T: DeserializeOwned>(&self) -> Result<T> {
        toml::from_str(&self.text).map_err(|error| {
            let span = error.span().unwrap_or_default();
            let line = self.text.lines().nth(self.line_index(span.start));
            match line.and_then(|line| likely_cause(line, error.message())) {
                Some(cause) => self.error_at(span, cause),
                None => self.error_at(span, Sentence::new(error.message())),
            }
        })
    }

    pub(super) fn error_at(&self, span: Range<usize>, cause: impl Display) -> Error {
        let line = self.line_index(span.start) + 1;
        anyhow!("{}:{line}: {cause}", self.path.display())
    }

    fn line_index(&self, offset: usize) -> usize {
        let before = self.text.bytes().take(offset);
        before.filter(|byte| *byte == b'\n').count()
    }
}

/// Names the mistakes that come of pasting and of local habits, which the parser words badly.
fn likely_cause(line: &str, message: &str) -> Option<&'static str> {
    let outside_quotes = line.split(['"', '\'', '#']).next()?;
    let value = outside_quotes.split_once('=').map_or("", |pair| pair.1);
    let is_odd_space = |symbol: char| {
        !symbol.is_ascii() && (symbol.is_whitespace() || matches!(symbol, '\u{200b}' | '\u{feff}'))
    };
    Some(if line.trim_start().starts_with("```") {
        "this line of ``` is not TOML: remove it, and the one at the end"
    } else if outside_quotes.contains(['“', '”', '„', '«', '‘', '’']) {
        "curly quotes are not TOML: type straight ones, \""
    } else if outside_quotes.contains(is_odd_space) {
        "this line has a no-break or invisible space, as pasted text often does: type plain spaces"
    } else if value.contains(',') && value.trim().replace(',', ".").parse::<f64>().is_ok() {
        "a number takes no comma: write 1.5, or 1000"
    } else if line.contains('\\') && (message.contains("escape") || message.contains("unicode")) {
        "a backslash in \"double quotes\" is an escape: put the text in 'single quotes'"
    } else if message.contains("invalid type: string") && message.contains("expected u") {
        "this is a number: take the quotes away"
    } else {
        return None;
    })
}
