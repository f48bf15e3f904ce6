//! What fills the window.

use bevy::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.init_state::<Screen>();
}

#[derive(States, Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(crate) enum Screen {
    /// The title and the pages that lead from it, over a staged pond.
    #[default]
    Menu,
    /// There is a session: connecting, playing, paused or looking at results.
    Playing,
    Editor,
}
