//! Standard output and standard error, each written by a thread of its own. When a reader falls
//! too far behind, lines are dropped and counted, so that it never holds up the server.

use std::fmt::Display;
use std::io::{self, Write};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, mpsc};
use std::thread;
use std::time::Duration;

use tracing_appender::non_blocking::{NonBlocking, NonBlockingBuilder, WorkerGuard};

/// For each stream. A full server can join all at once without filling it.
const QUEUED_LINES: usize = 4096;
const FLUSH_TIME_LIMIT: Duration = Duration::from_secs(1);

#[derive(Clone)]
pub(super) struct Output {
    stdout: NonBlocking,
    stderr: NonBlocking,
    failed_writes: Arc<AtomicU64>,
}

/// When dropped, it gives the queued lines a moment to be written.
pub(super) struct FlushGuard(Vec<WorkerGuard>);

impl Output {
    pub(super) fn start() -> (Output, FlushGuard) {
        let failed_writes = Arc::new(AtomicU64::new(0));
        let queue = |name, stream| {
            let failures = Arc::clone(&failed_writes);
            NonBlockingBuilder::default()
                .thread_name(name)
                .buffered_lines_limit(QUEUED_LINES)
                .lossy(true)
                .finish(CountFailures { stream, failures })
        };
        let (stderr, stderr_guard) = queue("stderr", Box::new(io::stderr()));
        let (stdout, stdout_guard) = queue("stdout", Box::new(io::stdout()));
        let output = Output {
            stdout,
            stderr,
            failed_writes,
        };
        (output, FlushGuard(vec![stderr_guard, stdout_guard]))
    }

    pub(super) fn print(&self, line: impl Display) {
        queue_line(&self.stdout, line);
    }

    pub(super) fn print_error(&self, error: &anyhow::Error) {
        queue_line(&self.stderr, format_args!("error: {error:#}"));
    }

    pub(super) fn log_writer(&self) -> NonBlocking {
        self.stderr.clone()
    }

    /// Since the start: those that found a queue full, and those that could not be written.
    pub(super) fn dropped_lines(&self) -> u64 {
        let overflow = |queue: &NonBlocking| queue.error_counter().dropped_lines() as u64;
        overflow(&self.stdout) + overflow(&self.stderr) + self.failed_writes.load(Ordering::Relaxed)
    }
}

/// In one write, so that a line is either dropped or kept whole.
fn queue_line(queue: &NonBlocking, line: impl Display) {
    queue.clone().write_all(format!("{line}\n").as_bytes()).ok();
}

impl Drop for FlushGuard {
    fn drop(&mut self) {
        let guards = std::mem::take(&mut self.0);
        let (done, flushed) = mpsc::channel();
        // A guard whose queue is full says so on standard output, which may be what is stuck.
        thread::spawn(move || {
            drop(guards);
            done.send(())
        });
        flushed.recv_timeout(FLUSH_TIME_LIMIT).ok();
    }
}

struct CountFailures {
    stream: Box<dyn Write + Send>,
    failures: Arc<AtomicU64>,
}

impl Write for CountFailures {
    fn write(&mut self, line: &[u8]) -> io::Result<usize> {
        if self.stream.write_all(line).is_err() {
            self.failures.fetch_add(1, Ordering::Relaxed);
        }
        Ok(line.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.stream.flush()
    }
}
