//! The messages of the game. `crate::protocol` turns them into bytes for each protocol version.

mod action;
mod announcement;
mod patch;
mod request;
mod sight;
mod snapshot;

pub use self::action::{PackedInput, PlayerAction, Receipt, RecentInputs, Stamp};
pub use self::announcement::{Announcement, LoadedNewLevel, Stage};
pub use self::patch::{Patch, Square};
pub use self::request::{Emote, Request, Seat, Ticket};
pub use self::sight::Sight;
pub use self::snapshot::{
    Change, Delta, Echo, Hud, LevelSerial, News, SeatStatus, Snapshot, StateDelta, Update,
};
