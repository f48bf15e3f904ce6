//! Values to bytes and back, for the wire and for saves. The only user of bincode and lz4.
//!
//! The first byte says what follows: bincode, or its length and then bincode packed with lz4.
//! Decoding trusts nothing: what it allocates is bounded by a [`Limit`], whatever the bytes claim.

mod fields;
mod finite;
mod varint;

use std::borrow::Cow;

use bincode::config::standard;
use bincode::enc::write::SizeWriter;
use bincode::serde::decode_from_slice;
use serde::Serialize;
use serde::de::DeserializeOwned;

pub(crate) use self::fields::{Reader, Writer};
pub(crate) use self::varint::signed_size;

/// The most that [`encode`] adds to [`size_of`].
pub const OVERHEAD: usize = 1;

const PLAIN: u8 = 0;
const PACKED: u8 = 1;
/// Below this many bytes lz4 finds nothing worth its header.
const SMALLEST_WORTH_PACKING: usize = 48;
/// No lz4 block grows by more than this factor.
const GREATEST_PACKING_RATIO: usize = 255;
/// bincode charges its limit eight bytes for a `u64` that takes one on the wire.
const CHARGE_PER_BYTE: usize = 8;
const ALWAYS_ENCODES: &str = "our types have known lengths, and memory takes every write";

/// How large a value may be once unpacked.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Limit {
    /// What one datagram carries.
    Packet,
    /// A reliable message, such as a level.
    Message,
    File,
}

impl Limit {
    pub const fn bytes(self) -> usize {
        match self {
            Self::Packet => 16 << 10,
            Self::Message => 4 << 20,
            Self::File => 256 << 20,
        }
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum DecodeError {
    #[error("it is in no known format")]
    UnknownFormat,
    #[error("it claims to be larger than it may be")]
    TooLarge,
    #[error("its compression is damaged")]
    DamagedPacking,
    #[error("it is malformed: {0}")]
    Malformed(String),
    #[error("it has bytes left over")]
    TrailingBytes,
    #[error("it holds a number that is not finite")]
    NotFinite,
    /// Not damage: a later version may have written it.
    #[error("it holds something that this version does not know")]
    Unknown,
}

pub fn encode<T: Serialize + ?Sized>(value: &T) -> Vec<u8> {
    let mut plain = vec![PLAIN];
    append(value, &mut plain);
    pack(plain)
}

/// `plain` as it is, or packed if that is smaller.
fn pack(plain: Vec<u8>) -> Vec<u8> {
    let body = &plain[OVERHEAD..];
    if body.len() < SMALLEST_WORTH_PACKING {
        return plain;
    }
    let mut packed = vec![PACKED];
    append(&body.len(), &mut packed);
    packed.extend(lz4_flex::block::compress(body));
    if packed.len() < plain.len() {
        packed
    } else {
        plain
    }
}

/// The bytes that `value` takes before packing, for filling a budget without allocating.
pub fn size_of<T: Serialize + ?Sized>(value: &T) -> usize {
    let mut counter = SizeWriter::default();
    bincode::serde::encode_into_writer(value, &mut counter, standard()).expect(ALWAYS_ENCODES);
    counter.bytes_written
}

/// `Serialize` is asked for so that the result can be searched for NaN and infinity.
pub fn decode<T: Serialize + DeserializeOwned>(
    bytes: &[u8],
    limit: Limit,
) -> Result<T, DecodeError> {
    let body = unpack(bytes, limit)?;
    let (value, read) = decode_prefix(&body).map_err(explain)?;
    if read < body.len() {
        return Err(DecodeError::TrailingBytes);
    }
    finite::check(&value).map_err(|_| DecodeError::NotFinite)?;
    Ok(value)
}

fn append<T: Serialize + ?Sized>(value: &T, bytes: &mut Vec<u8>) {
    bincode::serde::encode_into_std_write(value, bytes, standard()).expect(ALWAYS_ENCODES);
}

fn unpack(bytes: &[u8], limit: Limit) -> Result<Cow<'_, [u8]>, DecodeError> {
    match bytes.split_first() {
        Some((&PLAIN, body)) if body.len() > limit.bytes() => Err(DecodeError::TooLarge),
        Some((&PLAIN, body)) => Ok(body.into()),
        Some((&PACKED, packed)) => decompress(packed, limit).map(Cow::from),
        _ => Err(DecodeError::UnknownFormat),
    }
}

fn decompress(packed: &[u8], limit: Limit) -> Result<Vec<u8>, DecodeError> {
    let (length, header): (usize, _) =
        bincode::decode_from_slice(packed, standard()).map_err(|_| DecodeError::DamagedPacking)?;
    let block = &packed[header..];
    let greatest = block.len().saturating_mul(GREATEST_PACKING_RATIO);
    if length > limit.bytes().min(greatest) {
        return Err(DecodeError::TooLarge);
    }
    let mut body = vec![0; length];
    match lz4_flex::block::decompress_into(block, &mut body) {
        Ok(written) if written == length => Ok(body),
        _ => Err(DecodeError::DamagedPacking),
    }
}

/// The value at the start of `body`, and how many bytes it took.
fn decode_prefix<T: DeserializeOwned>(
    body: &[u8],
) -> Result<(T, usize), bincode::error::DecodeError> {
    const PACKET: usize = Limit::Packet.bytes() * CHARGE_PER_BYTE;
    const MESSAGE: usize = Limit::Message.bytes() * CHARGE_PER_BYTE;
    const FILE: usize = Limit::File.bytes() * CHARGE_PER_BYTE;
    // bincode's limit is a constant, so take the tightest one that this many bytes could need.
    match body.len().saturating_mul(CHARGE_PER_BYTE) {
        0..=PACKET => decode_from_slice(body, standard().with_limit::<PACKET>()),
        charge if charge <= MESSAGE => decode_from_slice(body, standard().with_limit::<MESSAGE>()),
        _ => decode_from_slice(body, standard().with_limit::<FILE>()),
    }
}

fn explain(error: bincode::error::DecodeError) -> DecodeError {
    match error {
        bincode::error::DecodeError::LimitExceeded => DecodeError::TooLarge,
        error => DecodeError::Malformed(error.to_string()),
    }
}

#[cfg(test)]
mod tests;
