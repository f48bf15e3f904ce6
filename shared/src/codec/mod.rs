//! Values to bytes and back, for the wire and for saves. The only user of bincode and lz4.
//!
//! The first byte says what follows: bincode, or its length and then bincode packed with lz4.
//! Decoding trusts nothing: what it allocates is bounded by a [`Limit`], whatever the bytes claim.

mod finite;

use bincode::config::standard;
use bincode::enc::write::SizeWriter;
use serde::Serialize;
use serde::de::DeserializeOwned;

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
}

pub fn encode<T: Serialize + ?Sized>(value: &T) -> Vec<u8> {
    let mut plain = vec![PLAIN];
    append(value, &mut plain);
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
    let value = match bytes.split_first() {
        Some((&PLAIN, body)) => decode_plain(body, limit)?,
        Some((&PACKED, packed)) => decode_plain(&unpack(packed, limit)?, limit)?,
        _ => return Err(DecodeError::UnknownFormat),
    };
    finite::check(&value).map_err(|_| DecodeError::NotFinite)?;
    Ok(value)
}

fn append<T: Serialize + ?Sized>(value: &T, bytes: &mut Vec<u8>) {
    bincode::serde::encode_into_std_write(value, bytes, standard()).expect(ALWAYS_ENCODES);
}

fn unpack(packed: &[u8], limit: Limit) -> Result<Vec<u8>, DecodeError> {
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

fn decode_plain<T: DeserializeOwned>(body: &[u8], limit: Limit) -> Result<T, DecodeError> {
    const PACKET: usize = Limit::Packet.bytes();
    const MESSAGE: usize = Limit::Message.bytes();
    const FILE: usize = Limit::File.bytes();
    // bincode's limit is a constant, so take the tightest one that this many bytes could need.
    match body.len() {
        length if length > limit.bytes() => Err(DecodeError::TooLarge),
        length if length <= PACKET => decode_within::<T, { PACKET * CHARGE_PER_BYTE }>(body),
        length if length <= MESSAGE => decode_within::<T, { MESSAGE * CHARGE_PER_BYTE }>(body),
        _ => decode_within::<T, { FILE * CHARGE_PER_BYTE }>(body),
    }
}

fn decode_within<T: DeserializeOwned, const CHARGE: usize>(body: &[u8]) -> Result<T, DecodeError> {
    match bincode::serde::decode_from_slice(body, standard().with_limit::<CHARGE>()) {
        Ok((value, read)) if read == body.len() => Ok(value),
        Ok(_) => Err(DecodeError::TrailingBytes),
        Err(bincode::error::DecodeError::LimitExceeded) => Err(DecodeError::TooLarge),
        Err(error) => Err(DecodeError::Malformed(error.to_string())),
    }
}

#[cfg(test)]
mod tests;
