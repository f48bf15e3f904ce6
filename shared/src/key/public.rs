//! The half of a key that may be shown to anyone.

use std::fmt;
use std::str::FromStr;

use data_encoding::BASE32_NOPAD;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

const KEY_BYTES: usize = 32;
/// Makes the text a whole number of characters, and shows up a slip in copying it.
const CHECKSUM_BYTES: usize = 3;
const TEXT_CHARS: usize = (KEY_BYTES + CHECKSUM_BYTES) * 8 / 5;
const SHORT_CHARS: usize = 8;

/// Written as 56 letters and digits: base32 of the key and a checksum.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct PublicKey([u8; KEY_BYTES]);

/// Why some text is not a key.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BadKey {
    #[error("a key has {TEXT_CHARS} letters and digits, and this has {0}")]
    Length(usize),
    #[error("this key has a wrong character in it, so copy it again")]
    Mistyped,
}

impl PublicKey {
    pub const fn from_bytes(bytes: [u8; KEY_BYTES]) -> PublicKey {
        PublicKey(bytes)
    }

    pub const fn as_bytes(&self) -> &[u8; KEY_BYTES] {
        &self.0
    }

    /// The start of the key, to tell a few apart by eye. It proves nothing.
    pub fn short(&self) -> String {
        format!("{self:.SHORT_CHARS$}")
    }
}

impl fmt::Display for PublicKey {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(&to_text(&self.0))
    }
}

impl fmt::Debug for PublicKey {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "PublicKey({self})")
    }
}

impl FromStr for PublicKey {
    type Err = BadKey;

    fn from_str(text: &str) -> Result<PublicKey, BadKey> {
        from_text(text).map(PublicKey)
    }
}

impl Serialize for PublicKey {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        if serializer.is_human_readable() {
            serializer.collect_str(self)
        } else {
            self.0.serialize(serializer)
        }
    }
}

impl<'de> Deserialize<'de> for PublicKey {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<PublicKey, D::Error> {
        if deserializer.is_human_readable() {
            (String::deserialize(deserializer)?.parse()).map_err(de::Error::custom)
        } else {
            Deserialize::deserialize(deserializer).map(PublicKey)
        }
    }
}

pub(super) fn to_text(key: &[u8; KEY_BYTES]) -> String {
    let checksum = crc32fast::hash(key).to_le_bytes();
    let bytes = [key, &checksum[..CHECKSUM_BYTES]].concat();
    BASE32_NOPAD.encode(&bytes).to_ascii_lowercase()
}

/// Case does not matter, and nor do spaces, since a key is shown in groups and pasted from chats.
pub(super) fn from_text(text: &str) -> Result<[u8; KEY_BYTES], BadKey> {
    let text = String::from_iter(text.split_whitespace());
    match text.chars().count() {
        TEXT_CHARS => {}
        other => return Err(BadKey::Length(other)),
    }
    let bytes = BASE32_NOPAD.decode(text.to_ascii_uppercase().as_bytes());
    let key = bytes.ok().and_then(|bytes| bytes.first_chunk().copied());
    key.filter(|key| to_text(key).eq_ignore_ascii_case(&text))
        .ok_or(BadKey::Mistyped)
}

#[cfg(test)]
mod tests {
    use super::*;

    const KEY: PublicKey = PublicKey([7; _]);

    #[test]
    fn a_key_is_read_back_in_either_case_and_with_spaces() {
        let text = KEY.to_string();
        let pasted = format!(" {}\u{a0}{}\r\n", &text[..8], text[8..].to_uppercase());
        assert_eq!([text.parse(), pasted.parse()], [Ok(KEY); 2]);
        assert_eq!(KEY.short(), text[..8]);
    }

    #[test]
    fn every_slip_of_one_character_is_noticed() {
        let text = KEY.to_string();
        for place in 0..text.len() {
            for slip in ["z", "0", "é"]
                .into_iter()
                .filter(|slip| *slip != &text[place..=place])
            {
                let slipped = [&text[..place], slip, &text[place + 1..]].concat();
                assert_eq!(slipped.parse::<PublicKey>(), Err(BadKey::Mistyped));
            }
        }
        assert_eq!(text[1..].parse::<PublicKey>(), Err(BadKey::Length(55)));
    }
}
