//! Protocol 2. A message is a few fixed values followed by tagged fields, and a field's body has
//! the same shape. Readers skip fields with unknown tags, and bytes after the values that they know.
//! So a later version may add a field, a value at the end of one, or a variant at the end of an
//! enum. It never changes or reuses a tag.
//!
//! A `Request` needs no module here: it is one value, which is read or skipped as a whole.

pub(super) mod action;
pub(crate) mod announcement;
mod frog;
mod news;
mod rope;
pub(crate) mod snapshot;
pub(super) mod update;

use crate::codec::{DecodeError, Reader, Writer};
use crate::units::Point;

fn write_point(writer: &mut Writer, point: Point) {
    writer.signed(point.x);
    writer.signed(point.y);
}

fn read_point(reader: &mut Reader) -> Result<Point, DecodeError> {
    Ok(Point {
        x: reader.signed()?,
        y: reader.signed()?,
    })
}
