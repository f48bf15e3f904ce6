//! The Tugpond client: input, drawing, screens, sound and the editor. It holds no rules.

mod assets;
mod camera;
mod draw;
mod play;
mod schedule;
mod screens;
mod settings;
mod shown;
mod sound;

use bevy::prelude::*;

fn main() -> AppExit {
    App::new()
        .add_plugins(DefaultPlugins)
        .add_plugins((
            schedule::plugin,
            settings::plugin,
            shown::plugin,
            screens::plugin,
            play::plugin,
            sound::plugin,
            assets::plugin,
            camera::plugin,
            draw::plugin,
        ))
        .run()
}
