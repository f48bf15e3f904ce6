//! Which game to start, as the flags, the menus and the editor ask for it.

use std::path::PathBuf;

use bevy::prelude::*;
use tugpond_shared::level::Level;

/// Ends the game in progress, if any, and begins this one.
#[derive(Message, Clone, Debug)]
pub(crate) struct StartGame {
    pub(crate) plan: Plan,
    /// Seats to fill at the start, from 1 to 4.
    pub(crate) players: usize,
}

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Plan {
    /// A level's number, name or file. A built-in level leads on to the rest.
    Level(String),
    Arcade,
    Party,
    /// The folder of a saved world, or of one to create.
    Wilds(PathBuf),
    /// `HOST[:PORT]`.
    Join(String),
    /// The editor's level. Leaving the game goes back to the editor.
    Playtest(Box<Level>),
}

/// Ends the game in progress, if any, and plays the replay in this file.
#[derive(Message, Clone, Debug)]
pub(crate) struct WatchReplay(pub(crate) PathBuf);
