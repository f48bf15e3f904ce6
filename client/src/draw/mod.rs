//! Draws the shown scene.

mod palette;

use bevy::prelude::*;

pub(crate) use self::palette::player_colour;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<FadeIn>();
}

/// Dithers the whole window in from the dark.
#[derive(Message)]
pub(crate) struct FadeIn;
