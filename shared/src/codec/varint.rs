//! Integers in as few bytes or bits as they need, for the parts of a snapshot that are sent most.
//! bincode spends three bytes on any number over 250.

use super::{DecodeError, Reader, Writer};

const MORE: u8 = 0x80;

impl Writer {
    /// LEB128.
    #[inline]
    pub(crate) fn varint(&mut self, mut number: u64) {
        while number >= MORE.into() {
            self.byte(number as u8 | MORE);
            number >>= 7;
        }
        self.byte(number as u8);
    }

    #[inline]
    pub(crate) fn signed(&mut self, number: impl Into<i64>) {
        self.varint(zigzag(number.into()));
    }

    /// Exponential Golomb codes, padded to a whole byte. A zero takes one bit, and ±1 three.
    /// Each number must fit in 24 bits.
    pub(crate) fn small_numbers(&mut self, numbers: &[i32]) {
        let (mut bits, mut count) = (0_u64, 0);
        for &number in numbers {
            let code = zigzag(number.into()) + 1;
            let length = 2 * code.ilog2() + 1;
            (bits, count) = (bits << length | code, count + length);
            while count >= 8 {
                count -= 8;
                self.byte((bits >> count) as u8);
            }
        }
        if count > 0 {
            self.byte((bits << (8 - count)) as u8);
        }
    }
}

impl Reader<'_> {
    pub(crate) fn varint<T: TryFrom<u64>>(&mut self) -> Result<T, DecodeError> {
        let mut number = 0;
        for shift in (0..63).step_by(7) {
            let byte = self.byte()?;
            number |= u64::from(byte & !MORE) << shift;
            if byte & MORE == 0 {
                return number.try_into().or(Err(DecodeError::TooLarge));
            }
        }
        Err(DecodeError::TooLarge)
    }

    pub(crate) fn signed<T: TryFrom<i64>>(&mut self) -> Result<T, DecodeError> {
        (unzigzag(self.varint()?).try_into()).or(Err(DecodeError::TooLarge))
    }

    pub(crate) fn small_numbers(&mut self, numbers: &mut [i32]) -> Result<(), DecodeError> {
        const LONGEST_PREFIX: u32 = 24;
        let (mut byte, mut left) = (0, 0);
        let mut bit = || {
            if left == 0 {
                (byte, left) = (self.byte()?, 8);
            }
            left -= 1;
            Ok(u64::from(byte >> left & 1))
        };
        for number in numbers {
            let mut zeros = 0;
            while bit()? == 0 {
                zeros += 1;
                if zeros > LONGEST_PREFIX {
                    return Err(DecodeError::TooLarge);
                }
            }
            let code = (0..zeros).try_fold(1, |code, _| Ok(code << 1 | bit()?))?;
            *number = unzigzag(code - 1) as i32;
        }
        Ok(())
    }
}

/// The bytes that [`Writer::signed`] takes for `number` or its negative, at most.
pub(crate) fn signed_size(number: u32) -> usize {
    (zigzag(number.into()) | 1).ilog2() as usize / 7 + 1
}

/// 0, -1, 1, -2 and so on become 0, 1, 2, 3.
fn zigzag(number: i64) -> u64 {
    (number << 1 ^ number >> 63).cast_unsigned()
}

fn unzigzag(code: u64) -> i64 {
    (code >> 1).cast_signed() ^ -(code & 1).cast_signed()
}
