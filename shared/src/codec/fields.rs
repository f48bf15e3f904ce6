//! Tagged fields, which let a reader skip what it does not know. A field is a tag, a length and
//! that many bytes; the tag and the length are bincode's variable-length integers.

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{DecodeError, Limit, OVERHEAD, PLAIN, append, decode_prefix, finite, pack};

/// The greatest number that bincode writes in one byte.
const ONE_BYTE_MAX: usize = 250;

#[derive(Default)]
pub(crate) struct Writer(Vec<u8>);

impl Writer {
    /// Like [`super::encode`], for what `write` puts down.
    pub(crate) fn encode(write: impl FnOnce(&mut Writer)) -> Vec<u8> {
        let mut writer = Writer::message(32);
        write(&mut writer);
        writer.into_packed()
    }

    /// Just what `write` puts down, for a caller that packs it in its own way.
    pub(crate) fn plain(write: impl FnOnce(&mut Writer)) -> Vec<u8> {
        let mut writer = Writer::default();
        write(&mut writer);
        writer.0
    }

    /// Appends to `bytes` what `write` puts down.
    pub(crate) fn onto(bytes: &mut Vec<u8>, write: impl FnOnce(&mut Writer)) {
        let mut writer = Writer(std::mem::take(bytes));
        write(&mut writer);
        *bytes = writer.0;
    }

    pub(crate) fn message(capacity: usize) -> Writer {
        let mut writer = Writer(Vec::with_capacity(OVERHEAD + capacity));
        writer.begin_message();
        writer
    }

    /// The format byte of a message that is not packed.
    pub(crate) fn begin_message(&mut self) {
        self.byte(PLAIN);
    }

    /// A [`Writer::message`], packed if that is smaller.
    pub(crate) fn into_packed(self) -> Vec<u8> {
        pack(self.0)
    }

    pub(crate) fn written(&self) -> &[u8] {
        &self.0
    }

    #[inline]
    pub(crate) fn len(&self) -> usize {
        self.0.len()
    }

    #[inline]
    pub(crate) fn truncate(&mut self, length: usize) {
        self.0.truncate(length);
    }

    #[inline]
    pub(crate) fn byte(&mut self, byte: u8) {
        self.0.push(byte);
    }

    #[inline]
    pub(crate) fn bytes(&mut self, bytes: &[u8]) {
        self.0.extend_from_slice(bytes);
    }

    pub(crate) fn put<T: Serialize + ?Sized>(&mut self, value: &T) {
        append(value, &mut self.0);
    }

    pub(crate) fn field(&mut self, tag: u32, body: impl FnOnce(&mut Writer)) {
        self.put(&tag);
        self.sized(body);
    }

    /// A field that holds one value.
    pub(crate) fn put_field<T: Serialize + ?Sized>(&mut self, tag: u32, value: &T) {
        self.field(tag, |body| body.put(value));
    }

    /// A field without its tag.
    pub(crate) fn sized(&mut self, body: impl FnOnce(&mut Writer)) {
        let length_at = self.0.len();
        self.0.push(0);
        body(self);
        let length = self.0.len() - length_at - 1;
        if length <= ONE_BYTE_MAX {
            self.0[length_at] = length as u8;
        } else {
            let mut long = Vec::new();
            append(&length, &mut long);
            self.0.splice(length_at..=length_at, long);
        }
    }
}

/// Reads from the front of a message or a field. Whatever is left unread is ignored.
#[derive(Clone, Copy)]
pub(crate) struct Reader<'a>(&'a [u8]);

impl<'a> Reader<'a> {
    /// Unpacks `bytes`, and lets `read` take what it wants from them.
    pub(crate) fn decode<T>(
        bytes: &[u8],
        limit: Limit,
        read: impl FnOnce(Reader) -> Result<T, DecodeError>,
    ) -> Result<T, DecodeError> {
        read(Reader(&super::unpack(bytes, limit)?))
    }

    /// For the bytes of [`Writer::plain`].
    pub(crate) fn plain(bytes: &'a [u8]) -> Reader<'a> {
        Reader(bytes)
    }

    pub(crate) fn rest(self) -> &'a [u8] {
        self.0
    }

    pub(crate) fn is_empty(self) -> bool {
        self.0.is_empty()
    }

    /// Fails with [`DecodeError::Unknown`] on a variant or a number that its type does not have.
    pub(crate) fn take<T: Serialize + DeserializeOwned>(&mut self) -> Result<T, DecodeError> {
        let (value, read) = decode_prefix(self.0).map_err(|error| match error {
            // The errors that come from serde, and not from bincode's own framing.
            bincode::error::DecodeError::OtherString(_) => DecodeError::Unknown,
            error => super::explain(error),
        })?;
        finite::check(&value).map_err(|_| DecodeError::NotFinite)?;
        self.0 = &self.0[read..];
        Ok(value)
    }

    /// The first value, or `None` if it is of a kind that this version does not know.
    pub(crate) fn known<T: Serialize + DeserializeOwned>(
        mut self,
    ) -> Result<Option<T>, DecodeError> {
        match self.take() {
            Err(DecodeError::Unknown) => Ok(None),
            value => value.map(Some),
        }
    }

    /// The next field's tag and body, or `None` at the end.
    pub(crate) fn field(&mut self) -> Result<Option<(u32, Reader<'a>)>, DecodeError> {
        if self.is_empty() {
            return Ok(None);
        }
        Ok(Some((self.length_or_tag()?, self.sized()?)))
    }

    /// The body of a field that has no tag.
    pub(crate) fn sized(&mut self) -> Result<Reader<'a>, DecodeError> {
        let length = self.length_or_tag()? as usize;
        let (body, rest) = (self.0.split_at_checked(length)).ok_or(DecodeError::TooLarge)?;
        self.0 = rest;
        Ok(Reader(body))
    }

    pub(crate) fn byte(&mut self) -> Result<u8, DecodeError> {
        let cut_short = || DecodeError::Malformed("it is cut short".into());
        self.0.split_off_first().copied().ok_or_else(cut_short)
    }

    fn length_or_tag(&mut self) -> Result<u32, DecodeError> {
        match self.0.first() {
            Some(&short) if usize::from(short) <= ONE_BYTE_MAX => self.byte().map(u32::from),
            _ => self.take(),
        }
    }
}
