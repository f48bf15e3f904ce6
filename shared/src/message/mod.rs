//! What crosses a link. These enums grow only by adding at the end.

mod announcement;
mod request;

pub use self::announcement::{Announcement, LoadedNewLevel, Stage};
pub use self::request::{Emote, Request, Seat};
