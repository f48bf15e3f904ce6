//! Recordings of what a server said: states and not presses, so no rule is run to play one back.
//! `session::Playback` shows them, and `docs/replays.md` gives the format.

mod blocks;
mod file;
mod folder;
mod mark;
mod recorder;
mod segment;
mod standing;

pub use self::file::{Chapter, Flaw, Replay, ReplayError};
pub use self::folder::{Keep, ReplayFolder};
pub use self::mark::MarkKind;
pub use self::recorder::{Recorder, Vantage};
use self::segment::Segment;
pub(crate) use self::segment::{Frame, Frames};

/// Of a replay's file name.
pub const EXTENSION: &str = "tugreplay";
