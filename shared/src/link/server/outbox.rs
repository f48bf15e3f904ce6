//! Datagrams that wait to be sent together, with one system call where the system has one for that.

use std::ops::Range;

use super::LinkCounters;
use super::socket::Path;
use super::transport::Transport;

/// More at once would save nothing, and would keep the first waiting.
const BATCH: usize = 64;

#[derive(Default)]
pub(super) struct Outbox {
    bytes: Vec<u8>,
    datagrams: Vec<(Range<usize>, Path)>,
}

impl Outbox {
    /// Adds the datagram that `write` appends.
    pub(super) fn add(&mut self, to: Path, write: impl FnOnce(&mut Vec<u8>)) {
        let start = self.bytes.len();
        write(&mut self.bytes);
        self.datagrams.push((start..self.bytes.len(), to));
    }

    pub(super) fn is_full(&self) -> bool {
        self.datagrams.len() >= BATCH
    }

    pub(super) fn send(&mut self, transport: &Transport, counters: &mut LinkCounters) {
        counters.datagrams_sent += self.datagrams.len() as u64;
        counters.bytes_sent += self.bytes.len() as u64;
        let datagrams = self.datagrams.drain(..);
        let datagrams = Vec::from_iter(datagrams.map(|(range, path)| (&self.bytes[range], path)));
        transport.send_all(&datagrams);
        self.bytes.clear();
    }
}
