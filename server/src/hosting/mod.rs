//! Everything around a `Server` that makes it a program: flags, files, logs and tools.

mod allocator;
mod archive;
mod bans;
mod cli;
mod config;
mod console;
mod health;
mod host;
mod invitation;
mod logs;
mod metrics;
mod output;
mod playlist;
mod reboot;
mod reload;
mod systemd;
mod toml_file;
mod tools;

use std::fmt::Display;
use std::io::{self, Write};
use std::sync::{Mutex, MutexGuard, PoisonError};

pub(crate) use self::cli::run;

/// For the subcommands. Unlike `println!`, this does not panic when the reader has gone.
fn print(line: impl Display) {
    let _ = writeln!(io::stdout(), "{line}");
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The word in `known` of which `typed` is most likely a misspelling.
fn nearest<'a>(typed: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let typed = typed.to_lowercase();
    known
        .into_iter()
        .map(|word| (strsim::jaro_winkler(&typed, word), word))
        .filter(|(likeness, _)| *likeness > 0.8)
        .max_by(|one, other| one.0.total_cmp(&other.0))
        .map(|(_, word)| word)
}
