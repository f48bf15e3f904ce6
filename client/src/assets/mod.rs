//! The files of `assets/`. They are compiled in, and a folder on disk takes precedence.

mod files;
mod fonts;
mod picture;
mod sprites;
mod watch;

use bevy::prelude::*;

pub(crate) use self::files::{AssetError, built_in, decode, names_in, read, use_folder};
pub(crate) use self::fonts::Fonts;
pub(crate) use self::picture::{Drawing, Picture};
pub(crate) use self::sprites::{SPRITE_TEXELS_PER_UNIT, Sprites};
pub(crate) use self::watch::AssetSaved;

pub(super) fn plugin(app: &mut App) {
    app.add_message::<AssetTrouble>()
        .add_plugins((watch::plugin, fonts::plugin, sprites::plugin));
}

/// Says what is wrong with a file in the `--assets` folder. The last good look is kept.
#[derive(Message)]
pub(crate) struct AssetTrouble(pub(crate) String);

/// Tells both the log and the player.
pub(crate) fn report(world: &mut World, error: &AssetError) {
    let trouble = AssetTrouble(error.to_string());
    error!("{}", trouble.0);
    world.write_message(trouble);
}
