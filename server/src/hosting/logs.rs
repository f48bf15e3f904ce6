//! Logs, on standard error.

use std::backtrace::{Backtrace, BacktraceStatus};
use std::io::{self, IsTerminal};
use std::panic;

use tracing::level_filters::LevelFilter;
use tracing_subscriber::EnvFilter;
use tugpond_shared::link::QUIET_TRANSPORT_LOGS;

use super::output::Output;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum LogFormat {
    Text,
    /// One object a line.
    Json,
}

pub(super) fn start(format: LogFormat, level: LevelFilter, output: &Output) {
    let logger = tracing_subscriber::fmt()
        .with_env_filter(EnvFilter::new(format!("{level},{QUIET_TRANSPORT_LOGS}")))
        .with_target(false)
        .with_writer(output.log_writer())
        // Those would be written straight to standard error.
        .log_internal_errors(false);
    match format {
        LogFormat::Text => logger.with_ansi(io::stderr().is_terminal()).init(),
        LogFormat::Json => logger.json().flatten_event(true).init(),
    }
    // The default hook would wait for standard error, and a crashed server must exit.
    panic::set_hook(Box::new(|panic| {
        let trace = Backtrace::capture();
        match trace.status() {
            BacktraceStatus::Captured => tracing::error!("{panic}\n{trace}"),
            _ => tracing::error!("{panic}"),
        }
    }));
}
