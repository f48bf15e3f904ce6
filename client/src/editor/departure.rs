//! The ways to stop working on a level.

use std::path::PathBuf;

use tugpond_shared::level::Level;

use super::Wish;

/// Something that ends the work on the present level.
pub(super) enum Departure {
    New,
    Open(PathBuf),
    /// Starts from a level that comes with the game.
    Copy(Box<Level>),
    Out(Wish),
}
