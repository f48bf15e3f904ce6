//! The `check` subcommand.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use tugpond_shared::level::{self, Level};
use tugpond_shared::text::Sentence;

use super::{Unsolved, replay};

/// Writes one line for each level file. True if every one is valid and no solution fails.
pub fn check(files: &[PathBuf], out: &mut impl Write) -> io::Result<bool> {
    let mut all_good = true;
    for file in files {
        let verdict = judge(file);
        all_good &= verdict.is_ok();
        let (Ok(line) | Err(line)) = verdict;
        writeln!(out, "{line}")?;
    }
    Ok(all_good)
}

fn judge(file: &Path) -> Result<String, String> {
    let level = level::read_text(file)
        .and_then(|text| Level::parse(&text).map_err(|error| error.in_file(file)))
        .map_err(|error| error.to_string())?;
    let name = Sentence::new(&file.to_string_lossy());
    match replay(&level) {
        Ok(_) => Ok(format!("{name}: solved")),
        Err(Unsolved::Missing) => Ok(format!("{name}: valid")),
        Err(why) => Err(format!("{name}: {why}")),
    }
}
