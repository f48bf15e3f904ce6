//! Being asked to stop, and not being stopped by accident. For any program that holds a world.

use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Context, Result};

static STOP: AtomicBool = AtomicBool::new(false);

/// To be called before any thread is started, since threads inherit what is blocked.
pub fn watch() -> Result<()> {
    #[cfg(unix)]
    block_terminal_signals()?;
    ctrlc::set_handler(ask_to_stop).context("cannot watch for signals")
}

pub fn ask_to_stop() {
    STOP.store(true, Ordering::Relaxed);
}

pub fn is_asked_to_stop() -> bool {
    STOP.load(Ordering::Relaxed)
}

#[cfg(unix)]
fn block_terminal_signals() -> nix::Result<()> {
    use std::io::{self, IsTerminal};

    use nix::sys::signal::{SigSet, Signal};

    // In the background, reading the console would otherwise freeze the whole server.
    let mut blocked = SigSet::from(Signal::SIGTTIN);
    // Under nohup, the terminal that closes is none of ours.
    if !io::stderr().is_terminal() {
        blocked.add(Signal::SIGHUP);
    }
    blocked.thread_block()
}
