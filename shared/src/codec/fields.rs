//! Tagged fields, which let a reader skip what it does not know. A field is a tag, a length and
//! that many bytes; the tag and the length are bincode's variable-length integers.

use serde::Serialize;
use serde::de::DeserializeOwned;

use super::{DecodeError, Limit, OVERHEAD, PLAIN, append, decode_prefix, finite, pack, size_of};

/// The greatest number that bincode writes in one byte.
const ONE_BYTE_MAX: usize = 250;

/// Where values and fields go: into bytes, or into a count of them.
pub(crate) trait Sink {
    fn put<T: Serialize + ?Sized>(&mut self, value: &T);
    fn field(&mut self, tag: u32, body: impl FnOnce(&mut Self));

    /// A field that holds one value.
    fn put_field<T: Serialize + ?Sized>(&mut self, tag: u32, value: &T) {
        self.field(tag, |body| body.put(value));
    }
}

pub(crate) struct Writer(Vec<u8>);

impl Writer {
    /// Like [`super::encode`], for what `write` puts down.
    pub(crate) fn encode(write: impl FnOnce(&mut Writer)) -> Vec<u8> {
        let mut writer = Writer(vec![PLAIN; OVERHEAD]);
        write(&mut writer);
        pack(writer.0)
    }

    /// Just what `write` puts down, for a caller that packs it in its own way.
    pub(crate) fn plain(write: impl FnOnce(&mut Writer)) -> Vec<u8> {
        let mut writer = Writer(Vec::new());
        write(&mut writer);
        writer.0
    }
}

impl Sink for Writer {
    fn put<T: Serialize + ?Sized>(&mut self, value: &T) {
        append(value, &mut self.0);
    }

    fn field(&mut self, tag: u32, body: impl FnOnce(&mut Writer)) {
        self.put(&tag);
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

pub(crate) struct Counter(usize);

impl Counter {
    /// Like [`super::size_of`], for what `write` puts down.
    pub(crate) fn size_of(write: impl FnOnce(&mut Counter)) -> usize {
        let mut counter = Counter(0);
        write(&mut counter);
        counter.0
    }
}

impl Sink for Counter {
    fn put<T: Serialize + ?Sized>(&mut self, value: &T) {
        self.0 += size_of(value);
    }

    fn field(&mut self, tag: u32, body: impl FnOnce(&mut Counter)) {
        let length = Counter::size_of(body);
        self.put(&(tag, length));
        self.0 += length;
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
        let (tag, length): (u32, usize) = self.take()?;
        let (body, rest) = (self.0.split_at_checked(length)).ok_or(DecodeError::TooLarge)?;
        self.0 = rest;
        Ok(Some((tag, Reader(body))))
    }
}
