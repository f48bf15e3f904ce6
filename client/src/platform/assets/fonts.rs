//! DejaVu Sans, which covers accented Latin, Greek and Cyrillic.

use bevy::prelude::*;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Fonts>();
}

/// Text that names no font gets the regular weight.
#[derive(Resource, Clone)]
pub(crate) struct Fonts {
    pub(crate) bold: Handle<Font>,
}

impl FromWorld for Fonts {
    fn from_world(world: &mut World) -> Fonts {
        let mut fonts = world.resource_mut::<Assets<Font>>();
        fonts
            .insert(
                AssetId::default(),
                Font::from_bytes(dejavu::sans::regular().to_vec()),
            )
            .expect("the default handle is always valid");
        Fonts {
            bold: fonts.add(Font::from_bytes(dejavu::sans::bold().to_vec())),
        }
    }
}
