//! Everything that is heard: a sound for each action, the pond's ambience and the tune.

mod clip;
mod cues;
mod hearing;
mod loops;
mod machines;
mod party;
mod speakers;
mod voice;
mod warnings;

use bevy::prelude::*;

pub(crate) fn plugin(app: &mut App) {
    app.add_plugins((
        clip::plugin,
        speakers::plugin,
        voice::plugin,
        cues::plugin,
        warnings::plugin,
        party::plugin,
        loops::plugin,
    ));
}
