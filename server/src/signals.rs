//! Being asked to stop, and not being stopped by accident. For any program that holds a world.

use std::io::{self, IsTerminal};
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Context, Result};
#[cfg(unix)]
use nix::sys::signal::{SigSet, Signal};

static STOP: AtomicBool = AtomicBool::new(false);

/// To be called before any thread is started, since threads inherit what is blocked.
pub fn watch() -> Result<()> {
    #[cfg(unix)]
    block_terminal_signals()?;
    ctrlc::set_handler(ask_to_stop).context("cannot watch for signals")?;
    #[cfg(windows)]
    outlast_the_console().context("cannot watch for the console closing")?;
    Ok(())
}

/// SIGHUP, for a program that takes it as a request to reload.
pub struct Hangups {
    had_terminal: bool,
}

impl Hangups {
    /// To be called before [`watch`].
    pub fn take_over() -> Result<Hangups> {
        #[cfg(unix)]
        SigSet::from(Signal::SIGHUP).thread_block()?;
        Ok(Hangups {
            had_terminal: io::stderr().is_terminal(),
        })
    }

    /// Waits for a request, or returns false if none will come. The signal that says that the
    /// program's own terminal has closed is no such request, and asks it to stop.
    pub fn wait(&self) -> bool {
        #[cfg(unix)]
        let has_come = SigSet::from(Signal::SIGHUP).wait().is_ok();
        #[cfg(not(unix))]
        let has_come = false;
        let has_closed = self.had_terminal && !io::stderr().is_terminal();
        if has_come && has_closed {
            ask_to_stop();
        }
        has_come && !has_closed
    }
}

pub fn ask_to_stop() {
    STOP.store(true, Ordering::Relaxed);
}

pub fn is_asked_to_stop() -> bool {
    STOP.load(Ordering::Relaxed)
}

#[cfg(unix)]
fn block_terminal_signals() -> nix::Result<()> {
    // In the background, reading the console would otherwise freeze the whole server.
    let mut blocked = SigSet::from(Signal::SIGTTIN);
    // Under nohup, the terminal that closes is none of ours.
    if !io::stderr().is_terminal() {
        blocked.add(Signal::SIGHUP);
    }
    blocked.thread_block()
}

/// Windows ends the process as soon as the handler of a closing console returns, and ctrlc's returns
/// at once. This one is asked first and never returns, which leaves five seconds for the last save.
#[cfg(windows)]
#[expect(unsafe_code, reason = "ctrlc has no way to delay its handler")]
fn outlast_the_console() -> io::Result<()> {
    use windows_sys::Win32::System::Console::{
        CTRL_BREAK_EVENT, CTRL_C_EVENT, SetConsoleCtrlHandler,
    };
    use windows_sys::core::BOOL;

    extern "system" fn handle(event: u32) -> BOOL {
        if matches!(event, CTRL_C_EVENT | CTRL_BREAK_EVENT) {
            return false.into();
        }
        ask_to_stop();
        loop {
            std::thread::park();
        }
    }

    // SAFETY: `handle` has the signature that is asked for, and may run on any thread.
    match unsafe { SetConsoleCtrlHandler(Some(handle), true.into()) } {
        0 => Err(io::Error::last_os_error()),
        _ => Ok(()),
    }
}
