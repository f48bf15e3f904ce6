//! Tells systemd how the server is. Without `NOTIFY_SOCKET`, and off Unix, it does nothing.

use std::io;
use std::sync::mpsc::{self, SyncSender};
use std::thread;

#[derive(Clone, Copy)]
pub(super) enum State {
    Ready,
    /// Until the next `Ready`, which may come from the program that replaces this one.
    Reloading,
    Stopping,
    Alive,
}

/// It may wait for the socket, so it is not for the tick's loop.
#[cfg(unix)]
pub(super) fn notify(state: State) {
    use sd_notify::NotifyState;

    let sent = match state {
        State::Ready => sd_notify::notify(&[NotifyState::Ready]),
        State::Reloading => NotifyState::monotonic_usec_now()
            .and_then(|now| sd_notify::notify(&[NotifyState::Reloading, now])),
        State::Stopping => sd_notify::notify(&[NotifyState::Stopping]),
        State::Alive => sd_notify::notify(&[NotifyState::Watchdog]),
    };
    // The watchdog's own failure is loud enough: the service is started again.
    if let (Err(error), false) = (sent, matches!(state, State::Alive)) {
        tracing::warn!("cannot reach systemd at NOTIFY_SOCKET: {error}");
    }
}

#[cfg(not(unix))]
pub(super) fn notify(_: State) {}

/// Fed by the tick's thread alone, so that a game which hangs is noticed.
pub(super) struct Watchdog(SyncSender<()>);

impl Watchdog {
    /// `None` if systemd keeps no watch.
    pub(super) fn start() -> io::Result<Option<Watchdog>> {
        /// Several signs of life in each period, so that one slow tick is no hang.
        const FEEDS_PER_PERIOD: u32 = 4;

        #[cfg(unix)]
        let period = sd_notify::watchdog_enabled();
        #[cfg(not(unix))]
        let period = None::<std::time::Duration>;
        let Some(period) = period else {
            return Ok(None);
        };
        let (feed, fed) = mpsc::sync_channel(1);
        thread::Builder::new()
            .name("watchdog".into())
            .spawn(move || {
                for () in fed {
                    notify(State::Alive);
                    thread::sleep(period / FEEDS_PER_PERIOD);
                }
            })?;
        Ok(Some(Watchdog(feed)))
    }

    /// Never waits.
    pub(super) fn feed(&self) {
        self.0.try_send(()).ok();
    }
}
