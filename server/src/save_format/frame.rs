//! The wrapping of a save file, which is the same in every version:
//!
//! | bytes | holds |
//! |---|---|
//! | 8 | `TUGWILDS` |
//! | 4 | the version, little-endian |
//! | 4 | the CRC-32 of the twelve bytes before |
//! | any | the contents |
//! | 4 | the CRC-32 of the contents |
//!
//! The version has a checksum of its own, so that damage is never taken for a newer release.

const MAGIC: &[u8; 8] = b"TUGWILDS";
const HEADER_BYTES: usize = 16;

#[derive(Debug, PartialEq, Eq, thiserror::Error)]
pub(crate) enum Flaw {
    #[error("it was written by a newer release, in format {0}")]
    Newer(u32),
    #[error("{0}")]
    Damaged(String),
}

impl Flaw {
    pub(super) fn damaged(cause: impl ToString) -> Flaw {
        Flaw::Damaged(cause.to_string())
    }
}

pub(super) fn wrap(version: u32, contents: &[u8]) -> Vec<u8> {
    let heading = [MAGIC.as_slice(), &version.to_le_bytes()].concat();
    [
        &heading,
        checksum(&heading).as_slice(),
        contents,
        &checksum(contents),
    ]
    .concat()
}

/// The version and the contents, if the file is whole and of no version after `newest`.
pub(super) fn unwrap(file: &[u8], newest: u32) -> Result<(u32, &[u8]), Flaw> {
    if !file.starts_with(MAGIC) {
        return Err(Flaw::damaged("it does not begin like a save"));
    }
    let (header, body) =
        (file.split_at_checked(HEADER_BYTES)).ok_or(Flaw::damaged("it is cut short"))?;
    let version = (verified(header)?.last_chunk().copied()).map_or(0, u32::from_le_bytes);
    if version > newest {
        return Err(Flaw::Newer(version));
    }
    Ok((version, verified(body)?))
}

fn checksum(bytes: &[u8]) -> [u8; 4] {
    crc32fast::hash(bytes).to_le_bytes()
}

fn verified(summed: &[u8]) -> Result<&[u8], Flaw> {
    match summed.split_last_chunk() {
        Some((bytes, sum)) if checksum(bytes) == *sum => Ok(bytes),
        _ => Err(Flaw::damaged("its checksum is wrong")),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_cut_and_every_flipped_bit_counts_as_damage() {
        let file = wrap(1, b"a pond and a frog");
        assert_eq!(unwrap(&file, 1).unwrap(), (1, &b"a pond and a frog"[..]));
        for length in 0..file.len() {
            assert!(matches!(unwrap(&file[..length], 1), Err(Flaw::Damaged(_))));
        }
        for bit in 0..file.len() * 8 {
            let mut flipped = file.clone();
            flipped[bit / 8] ^= 1 << (bit % 8);
            assert!(matches!(unwrap(&flipped, 1), Err(Flaw::Damaged(_))));
        }
    }
}
