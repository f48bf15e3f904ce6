//! DejaVu Sans, which covers accented Latin, Greek and Cyrillic.

use bevy::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Fonts>();
}

#[derive(Resource, Clone)]
pub(crate) struct Fonts {
    /// Also the font of any text that names none.
    pub(crate) regular: Handle<Font>,
    pub(crate) bold: Handle<Font>,
}

impl FromWorld for Fonts {
    fn from_world(world: &mut World) -> Fonts {
        let mut fonts = world.resource_mut::<Assets<Font>>();
        let regular = Handle::default();
        fonts
            .insert(&regular, Font::from_bytes(dejavu::sans::regular().to_vec()))
            .expect("the default handle is always valid");
        Fonts {
            regular,
            bold: fonts.add(Font::from_bytes(dejavu::sans::bold().to_vec())),
        }
    }
}
