//! Logs, on standard error.

use std::io::{self, IsTerminal};

use tracing::level_filters::LevelFilter;
use tracing_subscriber::EnvFilter;
use tugpond_shared::link::QUIET_TRANSPORT_LOGS;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum LogFormat {
    Text,
    /// One object a line.
    Json,
}

pub(super) fn start(format: LogFormat, level: LevelFilter) {
    let logger = tracing_subscriber::fmt()
        .with_env_filter(EnvFilter::new(format!("{level},{QUIET_TRANSPORT_LOGS}")))
        .with_target(false)
        .with_writer(io::stderr)
        // Reporting that standard error is closed, on standard error, would panic.
        .log_internal_errors(false);
    match format {
        LogFormat::Text => logger.with_ansi(io::stderr().is_terminal()).init(),
        LogFormat::Json => logger.json().flatten_event(true).init(),
    }
}
