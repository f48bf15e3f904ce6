//! The ways in and out of a listener: its socket, and its invitation once it has one.

use std::time::Duration;

use super::sender::Sender;
use super::socket::{Inbox, Path, ServerSocket};
use crate::link::invite::Reception;

/// A guest's datagram cannot end a wait on the socket, so with guests about the waits are short.
const LONGEST_WAIT_WITH_GUESTS: Duration = Duration::from_millis(10);

pub(super) struct Transport {
    socket: ServerSocket,
    pub(super) reception: Option<Reception>,
}

impl Transport {
    pub(super) fn new(socket: ServerSocket) -> Transport {
        Transport {
            socket,
            reception: None,
        }
    }

    pub(super) fn port(&self) -> u16 {
        self.socket.port()
    }

    pub(super) fn send(&self, datagram: &[u8], path: Path) {
        match (path.remote, &self.reception) {
            (Sender::Address(address), _) => self.socket.send(datagram, address, path.local),
            (Sender::Guest(guest), Some(reception)) => reception.send(datagram, guest),
            (Sender::Guest(_), None) => {}
        }
    }

    pub(super) fn send_all(&self, mut datagrams: &[(&[u8], Path)]) {
        while let Some(&(first, path)) = datagrams.first() {
            let sent = self.socket.send_batch(datagrams).unwrap_or_else(|| {
                self.send(first, path);
                1
            });
            datagrams = &datagrams[sent..];
        }
    }

    /// False if nothing has arrived at the socket.
    pub(super) fn receive(&self, inbox: &mut Inbox) -> bool {
        self.socket.receive(inbox)
    }

    pub(super) fn receive_from_guest(&mut self) -> Option<(Vec<u8>, Path)> {
        let (guest, datagram) = self.reception.as_mut()?.receive()?;
        Some((datagram, Sender::Guest(guest).into()))
    }

    /// Sleeps until a datagram may be ready, or for `longest`.
    pub(super) fn wait(&self, longest: Duration) {
        self.socket.wait(match &self.reception {
            Some(reception) if reception.has_guests() => longest.min(LONGEST_WAIT_WITH_GUESTS),
            _ => longest,
        });
    }
}
