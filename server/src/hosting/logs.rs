//! Logs, on standard error.

use std::backtrace::{Backtrace, BacktraceStatus};
use std::io::{self, IsTerminal};
use std::panic;

use tracing::level_filters::LevelFilter;
use tracing_subscriber::prelude::*;
use tracing_subscriber::{EnvFilter, fmt, reload};
use tugpond_shared::link::QUIET_TRANSPORT_LOGS;

use super::output::Output;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum LogFormat {
    Text,
    /// One object a line.
    Json,
}

/// Changes how much is logged.
pub(super) type SetLogLevel = Box<dyn Fn(LevelFilter)>;

fn filter(level: LevelFilter) -> EnvFilter {
    EnvFilter::new(format!("{level},{QUIET_TRANSPORT_LOGS}"))
}

pub(super) fn start(format: LogFormat, level: LevelFilter, output: &Output) -> SetLogLevel {
    let (level, handle) = reload::Layer::new(filter(level));
    let logger = fmt::layer()
        .with_target(false)
        .with_writer(output.log_writer())
        // Those would be written straight to standard error.
        .log_internal_errors(false);
    let logger = match format {
        // Windows' own console would print the codes for colours as text.
        LogFormat::Text => (logger.with_ansi(!cfg!(windows) && io::stderr().is_terminal())).boxed(),
        LogFormat::Json => logger.json().flatten_event(true).boxed(),
    };
    tracing_subscriber::registry()
        .with(level)
        .with(logger)
        .init();
    // The default hook would wait for standard error, and a crashed server must exit.
    panic::set_hook(Box::new(|panic| {
        let trace = Backtrace::capture();
        match trace.status() {
            BacktraceStatus::Captured => tracing::error!("{panic}\n{trace}"),
            _ => tracing::error!("{panic}"),
        }
    }));
    Box::new(move |level| drop(handle.reload(filter(level))))
}
