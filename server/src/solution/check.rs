//! The `check` subcommand.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use serde::Serialize;
use tugpond_shared::level::{self, Level, LevelError};
use tugpond_shared::text::Sentence;

use super::{Unsolved, frogs, replay};

/// What is found of one file. It is also the JSON object.
#[derive(Default, Serialize)]
struct Report {
    file: String,
    /// Whether it loads as a level.
    valid: bool,
    solved: bool,
    /// The frogs in its solution, if that can be read.
    players: Option<usize>,
    /// How long the solution takes, if it works.
    seconds: Option<f64>,
    /// Of the world as the solution ends, in hexadecimal. It is the same on every machine.
    state_hash: Option<String>,
    errors: Vec<String>,
    warnings: Vec<String>,
}

/// Writes each level file's mistakes or its verdict, and then its warnings, one to a line.
/// True if every one is valid and no solution fails.
pub fn check(files: &[PathBuf], out: &mut impl Write) -> io::Result<bool> {
    check_each(files, |report| {
        if report.errors.is_empty() {
            let verdict = if report.solved { "solved" } else { "valid" };
            writeln!(out, "{}: {verdict}", Sentence::new(&report.file))?;
        }
        (report.errors.iter().chain(&report.warnings)).try_for_each(|line| writeln!(out, "{line}"))
    })
}

/// As [`check`], with one line of JSON for each file.
pub fn check_as_json(files: &[PathBuf], out: &mut impl Write) -> io::Result<bool> {
    check_each(files, |report| {
        writeln!(out, "{}", serde_json::to_string(report)?)
    })
}

fn check_each(
    files: &[PathBuf],
    mut write: impl FnMut(&Report) -> io::Result<()>,
) -> io::Result<bool> {
    let mut all_good = true;
    for file in files {
        let report = judge(file);
        all_good &= report.errors.is_empty();
        write(&report)?;
    }
    Ok(all_good)
}

fn judge(file: &Path) -> Report {
    let mut report = Report {
        file: file.to_string_lossy().into_owned(),
        ..Report::default()
    };
    let Some(level) = read(file, &mut report) else {
        return report;
    };
    report.valid = true;
    report.players = frogs(&level);
    match replay(&level) {
        Ok(solved) => {
            report.solved = true;
            report.state_hash = Some(format!("{:x}", solved.state_hash));
            report.seconds = Some((f64::from(solved.time.seconds()) * 100.0).round() / 100.0);
        }
        Err(Unsolved::Missing) => {}
        Err(why) => (report.errors).push(format!("{}: {why}", Sentence::new(&report.file))),
    }
    report
}

fn read(file: &Path, report: &mut Report) -> Option<Level> {
    let text = level::read_text(file).inspect_err(|error| report.errors.push(error.to_string()));
    let review = level::review(&text.ok()?);
    let name = Sentence::new(&report.file);
    let lines = |findings: &[LevelError], label: &str| {
        let line =
            |LevelError { line, cause }: &LevelError| format!("{name}:{line}: {label}{cause}");
        findings.iter().map(line).collect()
    };
    report.errors = lines(&review.errors, "");
    report.warnings = lines(&review.warnings, "warning: ");
    review.level
}
