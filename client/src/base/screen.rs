//! The state that says what fills the window.

use std::path::PathBuf;

use bevy::prelude::*;

#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Screen {
    /// The title and the pages that lead from it, over a staged pond.
    #[default]
    Menu,
    /// Playing, paused or looking at results.
    Playing,
    Editor,
}

/// The file for the editor to open as it is entered.
#[derive(Resource)]
pub(crate) struct EditRequest(pub(crate) PathBuf);
