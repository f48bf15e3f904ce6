//! TOML files that a host may edit, with errors that point at the line.

use std::fmt::Display;
use std::fs::File;
use std::io::Read;
use std::ops::Range;
use std::path::Path;

use anyhow::{Context, Error, Result, anyhow, ensure};
use serde::de::DeserializeOwned;
use tugpond_shared::text::Sentence;

const MAX_BYTES: u64 = 8 << 20;

pub(super) struct TomlFile<'a> {
    path: &'a Path,
    text: String,
}

impl TomlFile<'_> {
    pub(super) fn read(path: &Path) -> Result<TomlFile<'_>> {
        let mut bytes = Vec::new();
        let length = File::open(path)
            .and_then(|file| file.take(MAX_BYTES + 1).read_to_end(&mut bytes))
            .with_context(|| format!("cannot read {}", path.display()))?;
        ensure!(
            length as u64 <= MAX_BYTES,
            "{} is over {} MiB",
            path.display(),
            MAX_BYTES >> 20
        );
        let text = String::from_utf8_lossy(&bytes).into_owned();
        let file = TomlFile { path, text };
        match str::from_utf8(&bytes) {
            Ok(_) => Ok(file),
            Err(error) => Err(file.error_at(
                error.valid_up_to()..length,
                "this is not UTF-8; save the file as UTF-8",
            )),
        }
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
