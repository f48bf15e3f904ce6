//! DejaVu Sans, which covers accented Latin, Greek, Cyrillic, Arabic and Hebrew, and the system's
//! fonts for the rest.

use bevy::prelude::*;
use bevy::text::FontCx;
use fontique::{FallbackKey, Script};

/// The system offers one font for all Chinese characters, and a Japanese one lacks many that
/// Chinese needs, as well as the reverse. These come with Windows, macOS and most of Linux.
const HAN_FAMILIES: [&str; 7] = [
    "Microsoft YaHei",
    "Microsoft JhengHei",
    "Yu Gothic",
    "PingFang SC",
    "Hiragino Sans",
    "Noto Sans CJK SC",
    "WenQuanYi Micro Hei",
];

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Fonts>()
        .add_systems(Startup, widen_han_fallback);
}

fn widen_han_fallback(mut fonts: If<ResMut<FontCx>>) {
    let (fonts, han) = (
        &mut fonts.collection,
        FallbackKey::new(Script::from_bytes(*b"Hani"), None),
    );
    let mut families = Vec::from_iter(fonts.fallback_families(han));
    families.extend(HAN_FAMILIES.iter().filter_map(|name| fonts.family_id(name)));
    fonts.set_fallbacks(han, families.into_iter());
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
