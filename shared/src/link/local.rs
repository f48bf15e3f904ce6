//! The link of local play: two queues each way, and no network at all.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use super::{Bytes, Channel, Ending};
use crate::key::PublicKey;
use crate::protocol::Protocol;

/// An end that is not being read keeps only the newest unreliable messages.
const MAX_UNRELIABLE_MESSAGES: usize = 256;

#[derive(Default)]
struct Pipe {
    /// By receiving side, then by channel.
    queues: [[VecDeque<Bytes>; 2]; 2],
    /// The newest protocol of each side, where it has named one.
    offers: [Option<Protocol>; 2],
    /// Fixed by the first message.
    protocol: Option<Protocol>,
    /// The client's. Inside one process it needs no proof.
    key: Option<PublicKey>,
    ending: Option<Ending>,
}

impl Pipe {
    fn protocol(&self) -> Protocol {
        let [first, second] = self.offers;
        self.protocol.or(first.min(second)).unwrap_or(Protocol::V1)
    }
}

pub(super) struct LocalEnd {
    pipe: Arc<Mutex<Pipe>>,
    side: usize,
}

impl LocalEnd {
    pub(super) fn pair() -> [LocalEnd; 2] {
        let pipe = Arc::default();
        [0, 1].map(|side| LocalEnd {
            pipe: Arc::clone(&pipe),
            side,
        })
    }

    pub(super) fn offer_protocol(&self, newest: Protocol) {
        self.pipe().offers[self.side] = Some(newest);
    }

    pub(super) fn protocol(&self) -> Protocol {
        self.pipe().protocol()
    }

    pub(super) fn set_key(&self, key: PublicKey) {
        self.pipe().key = Some(key);
    }

    pub(super) fn key(&self) -> Option<PublicKey> {
        self.pipe().key
    }

    pub(super) fn send(&self, channel: Channel, message: Bytes) {
        let mut pipe = self.pipe();
        pipe.protocol = Some(pipe.protocol());
        let queue = &mut pipe.queues[1 - self.side][channel as usize];
        if channel == Channel::Unreliable && queue.len() == MAX_UNRELIABLE_MESSAGES {
            queue.pop_front();
        }
        queue.push_back(message);
    }

    pub(super) fn receive(&self, channel: Channel) -> Option<Bytes> {
        self.pipe().queues[self.side][channel as usize].pop_front()
    }

    /// The first reason given is the one that stands.
    pub(super) fn close(&self, ending: Ending) {
        self.pipe().ending.get_or_insert(ending);
    }

    pub(super) fn ending(&self) -> Option<Ending> {
        self.pipe().ending.clone()
    }

    fn pipe(&self) -> MutexGuard<'_, Pipe> {
        self.pipe.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for LocalEnd {
    fn drop(&mut self) {
        self.close(Ending::Lost);
    }
}
