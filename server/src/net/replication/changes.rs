//! Encodes each change once a tick, however many clients have the baseline that it is from.

use std::ops::Range;

use tugpond_shared::message::{Change, Delta};
use tugpond_shared::protocol::Protocol;
use tugpond_shared::units::{Tick, Ticks};

use super::history::{History, Slot};

/// A crowd on one screen needs about a thousand changes in a tick.
const CACHE_BITS: u32 = 12;

/// One thread's. What is missing from it is encoded again, to the same bytes, so a snapshot does
/// not depend on which thread makes it.
pub(super) struct ChangeCache {
    now: Tick,
    bytes: Vec<u8>,
    /// Each key has one place, which it takes from any other.
    entries: Box<[Entry]>,
}

/// Where a change's bytes are in the cache.
pub(super) type Encoded = Range<u32>;

#[derive(Clone, Copy, PartialEq, Eq)]
struct Key {
    /// `None` says that a thing is gone.
    slot: Option<Slot>,
    /// Of the baseline, or zero for none.
    age: Ticks,
    protocol: Protocol,
}

#[derive(Clone)]
struct Entry {
    tick: Tick,
    key: Option<Key>,
    encoded: Encoded,
}

impl Default for ChangeCache {
    fn default() -> ChangeCache {
        let empty = Entry {
            tick: Tick(0),
            key: None,
            encoded: 0..0,
        };
        ChangeCache {
            now: Tick(0),
            bytes: Vec::new(),
            entries: vec![empty; 1 << CACHE_BITS].into(),
        }
    }
}

impl ChangeCache {
    pub(super) fn begin_tick(&mut self, now: Tick) {
        if now != self.now {
            self.now = now;
            self.bytes.clear();
        }
    }

    /// The change to the thing at `slot` since `baseline`. Without a slot, that a thing is gone.
    #[inline]
    pub(super) fn encode(
        &mut self,
        history: &History,
        protocol: Protocol,
        slot: Option<Slot>,
        baseline: Option<Tick>,
    ) -> Encoded {
        let age = baseline.map_or(Ticks(0), |tick| self.now.since(tick));
        let key = Key {
            slot,
            age,
            protocol,
        };
        let entry = &self.entries[key.place()];
        match entry.tick == self.now && entry.key == Some(key) {
            true => entry.encoded.clone(),
            false => self.encode_afresh(history, key),
        }
    }

    pub(super) fn bytes(&self, encoded: &Encoded) -> &[u8] {
        &self.bytes[encoded.start as usize..encoded.end as usize]
    }

    fn encode_afresh(&mut self, history: &History, key: Key) -> Encoded {
        let change = key.slot.map_or(Change::Gone, |slot| {
            let (thing, age) = (history.thing(slot), key.age);
            let has_baseline = (1..u32::MAX).contains(&age.0);
            let old = has_baseline.then(|| history.thing_at(slot, self.now - age));
            match old.flatten().map(|old| Delta::between(old, thing)) {
                Some(delta) => Change::Delta { age, delta },
                None => Change::Whole(*thing),
            }
        });
        let start = self.bytes.len() as u32;
        key.protocol.encode_change(&change, &mut self.bytes);
        let encoded = start..self.bytes.len() as u32;
        self.entries[key.place()] = Entry {
            tick: self.now,
            key: Some(key),
            encoded: encoded.clone(),
        };
        encoded
    }
}

impl Key {
    /// One thing's changes lie side by side. Remote clients' baselines are an even age apart.
    fn place(self) -> usize {
        const GOLDEN: u32 = 0x9e37_79b9;
        let thing = self.slot.map_or(u32::MAX, |slot| slot.0) << 1 ^ self.protocol as u32 & 1;
        let first = thing.wrapping_mul(GOLDEN) >> (u32::BITS - CACHE_BITS);
        (first + self.age.0 / 2) as usize % (1 << CACHE_BITS)
    }
}
