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
            self.error_at(
                error.span().unwrap_or_default(),
                Sentence::new(error.message()),
            )
        })
    }

    pub(super) fn error_at(&self, span: Range<usize>, cause: impl Display) -> Error {
        let line = 1 + self
            .text
            .bytes()
            .take(span.start)
            .filter(|byte| *byte == b'\n')
            .count();
        anyhow!("{}:{line}: {cause}", self.path.display())
    }
}
