//! Seals and opens the packets of an established connection, in netcode's format.
//!
//! renetcode does the same, but several times more slowly on packets as short as ours, and its
//! server searches all its clients for each one. So it is used only for the challenge.

use ring::aead::{Aad, CHACHA20_POLY1305, LessSafeKey, Nonce, UnboundKey};

use super::keys::{NETCODE_PROTOCOL, NetcodeKind};

const NETCODE_VERSION: &[u8; 13] = b"NETCODE 1.02\0";
/// During the challenge renetcode seals one packet each way, with sequence 0.
const FIRST_SEQUENCE: u64 = 1;

pub(super) struct PacketCipher {
    next_sequence: u64,
    window: ReplayWindow,
    sealing: LessSafeKey,
    opening: LessSafeKey,
}

/// How many packets have been opened, and how many the peer must have sealed by the newest.
#[derive(Clone, Copy, Default)]
pub(super) struct Arrivals {
    pub(super) opened: u64,
    pub(super) expected: u64,
}

impl PacketCipher {
    pub(super) fn new(sealing: &[u8; 32], opening: &[u8; 32]) -> PacketCipher {
        PacketCipher {
            next_sequence: FIRST_SEQUENCE,
            window: ReplayWindow::default(),
            sealing: aead_key(sealing),
            opening: aead_key(opening),
        }
    }

    /// Appends a datagram to `out`.
    pub(super) fn seal(&mut self, kind: NetcodeKind, payload: &[u8], out: &mut Vec<u8>) {
        let sequence = self.next_sequence;
        self.next_sequence += 1;
        let sequence_bytes = 8 - sequence.leading_zeros() as usize / 8;
        let prefix = kind as u8 | (sequence_bytes as u8) << 4;
        out.push(prefix);
        out.extend_from_slice(&sequence.to_le_bytes()[..sequence_bytes]);
        let start = out.len();
        out.extend_from_slice(payload);
        let tag = (self.sealing)
            .seal_in_place_separate_tag(nonce(sequence), header(prefix), &mut out[start..])
            .expect("only gigabytes are too long");
        out.extend_from_slice(tag.as_ref());
    }

    /// The payload, unless the datagram is malformed, forged or has been opened before.
    pub(super) fn open<'a>(&mut self, datagram: &'a mut [u8]) -> Option<&'a [u8]> {
        NetcodeKind::of(datagram)?;
        let (&mut prefix, rest) = datagram.split_first_mut()?;
        let (number, sealed) = rest.split_at_mut((prefix >> 4).into());
        let sequence = (number.iter().rev()).fold(0, |sum, byte| sum << 8 | u64::from(*byte));
        if !self.window.is_new(sequence) {
            return None;
        }
        let payload = (self.opening).open_in_place(nonce(sequence), header(prefix), sealed);
        let payload = payload.ok()?;
        self.window.note(sequence);
        Some(payload)
    }

    pub(super) fn arrivals(&self) -> Arrivals {
        Arrivals {
            opened: self.window.opened,
            expected: self.window.newest,
        }
    }
}

pub(super) fn aead_key(bytes: &[u8; 32]) -> LessSafeKey {
    let key = UnboundKey::new(&CHACHA20_POLY1305, bytes);
    LessSafeKey::new(key.expect("its keys are 32 bytes long"))
}

fn nonce(sequence: u64) -> Nonce {
    let mut nonce = [0; 12];
    nonce[4..].copy_from_slice(&sequence.to_le_bytes());
    Nonce::assume_unique_for_key(nonce)
}

/// What is authenticated and not sent.
fn header(prefix: u8) -> Aad<[u8; 22]> {
    let mut header = [prefix; 22];
    header[..13].copy_from_slice(NETCODE_VERSION);
    header[13..21].copy_from_slice(&NETCODE_PROTOCOL.to_le_bytes());
    Aad::from(header)
}

/// Which of the latest sequence numbers have been seen. Older ones are all refused.
#[derive(Default)]
struct ReplayWindow {
    newest: u64,
    /// Bit `n` stands for `newest - n`.
    seen: u128,
    /// From [`FIRST_SEQUENCE`] on.
    opened: u64,
}

impl ReplayWindow {
    fn is_new(&self, sequence: u64) -> bool {
        match self.newest.checked_sub(sequence) {
            None => true,
            Some(age) => age < u128::BITS.into() && self.seen >> age & 1 == 0,
        }
    }

    fn note(&mut self, sequence: u64) {
        if sequence > self.newest {
            let step = u32::try_from(sequence - self.newest).unwrap_or(u32::MAX);
            (self.newest, self.seen) = (sequence, self.seen.unbounded_shl(step));
        }
        self.seen |= 1 << (self.newest - sequence);
        self.opened += u64::from(sequence >= FIRST_SEQUENCE);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_packet_opens_once_in_any_order_unless_it_is_too_old_or_altered() {
        let (mut sender, mut receiver) = (
            PacketCipher::new(&[1; 32], &[2; 32]),
            PacketCipher::new(&[2; 32], &[1; 32]),
        );
        let datagrams = Vec::from_iter((0..300_u16).map(|number| {
            let mut datagram = Vec::new();
            sender.seal(NetcodeKind::Payload, &number.to_le_bytes(), &mut datagram);
            datagram
        }));
        for place in 0..datagrams[299].len() {
            let mut altered = datagrams[299].clone();
            altered[place] ^= 1;
            assert_eq!(receiver.open(&mut altered), None);
        }
        let opened = [5, 3, 3, 5, 299, 4, 171, 172, 172, 298].map(|number: u16| {
            let mut datagram = datagrams[usize::from(number)].clone();
            receiver.open(&mut datagram) == Some(&number.to_le_bytes())
        });
        assert_eq!(opened.map(u8::from), [1, 1, 0, 0, 1, 0, 0, 1, 0, 1]);
    }
}
