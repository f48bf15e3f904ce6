//! What players pressed in a level, tick by tick, and its form as text. The game records it and
//! `solution` plays it back.

mod run;
mod track;

pub use self::run::Run;
pub use self::track::{Script, ScriptError};

/// Why a game has no run to show.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum NoRun {
    /// The mode keeps none, too many played, or it went on for too long.
    NotRecorded,
    Rewound,
}
