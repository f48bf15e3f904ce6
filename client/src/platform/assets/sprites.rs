//! Every drawing of `assets/sprites/`, painted once for the world's atlas and for the UI.

use std::collections::BTreeMap;

use bevy::asset::RenderAssetUsages;
use bevy::image::{ImageSampler, ToExtents};
use bevy::prelude::*;
use bevy::render::render_resource::{TextureDimension, TextureFormat};

use super::{AssetError, AssetSaved, Bitmap, Drawing, built_in, names_in, read, report};

/// Sharp in a full view on a 4K display.
pub(crate) const SPRITE_TEXELS_PER_UNIT: f32 = 4.0;
const UI_MIP_LEVELS: u32 = 4;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Sprites>()
        .add_systems(PreUpdate, repaint_saved);
    for name in names_in("sprites", "svg") {
        let path = path_of(&name);
        if let Err(error) = read(&path).and_then(|bytes| paint(app.world_mut(), &name, &bytes)) {
            report(app.world_mut(), &error);
            // A sprite that is only on disk has nothing to fall back on, and stays unseen.
            built_in(&path)
                .and_then(|bytes| paint(app.world_mut(), &name, bytes))
                .ok();
        }
    }
}

#[derive(Resource, Default)]
pub(crate) struct Sprites(BTreeMap<String, (Sprite, Bitmap)>);

#[derive(Clone, Default)]
pub(crate) struct Sprite {
    pub(crate) image: Handle<Image>,
    /// In world units.
    pub(crate) size: Vec2,
}

impl Sprites {
    /// The sprite of `sprites/NAME.svg`, or a blank one of no size.
    pub(crate) fn get(&self, name: &str) -> Sprite {
        self.0
            .get(name)
            .map(|(sprite, _)| sprite.clone())
            .unwrap_or_default()
    }

    pub(crate) fn pictures(&self) -> impl Iterator<Item = (&str, &Bitmap)> {
        self.0
            .iter()
            .map(|(name, (_, picture))| (name.as_str(), picture))
    }
}

fn repaint_saved(mut saved: MessageReader<AssetSaved>, mut commands: Commands) {
    for name in saved
        .read()
        .filter_map(|AssetSaved(path)| path.strip_prefix("sprites/")?.strip_suffix(".svg"))
    {
        let name = name.to_owned();
        commands.queue(move |world: &mut World| {
            if let Err(error) = read(&path_of(&name)).and_then(|bytes| paint(world, &name, &bytes))
            {
                report(world, &error);
            }
        });
    }
}

fn path_of(name: &str) -> String {
    format!("sprites/{name}.svg")
}

/// A sprite keeps its handle when it is painted again, so whatever shows it follows.
fn paint(world: &mut World, name: &str, svg: &[u8]) -> Result<(), AssetError> {
    let drawing = Drawing::parse(&path_of(name), svg)?;
    let size = drawing.size();
    let picture = drawing.paint((size * SPRITE_TEXELS_PER_UNIT).round().as_uvec2());
    let known = world
        .resource::<Sprites>()
        .0
        .get(name)
        .map(|(sprite, _)| sprite.image.clone());
    let mut images = world.resource_mut::<Assets<Image>>();
    let image = known.unwrap_or_else(|| images.reserve_handle());
    images
        .insert(&image, ui_image(&picture))
        .map_err(|error| AssetError::new(&path_of(name), None, error))?;
    world
        .resource_mut::<Sprites>()
        .0
        .insert(name.to_owned(), (Sprite { image, size }, picture));
    Ok(())
}

fn ui_image(picture: &Bitmap) -> Image {
    let (mut bytes, levels) = picture.mip_chain(UI_MIP_LEVELS);
    // Bevy's UI blends with straight alpha.
    for [colour @ .., alpha] in bytes.as_chunks_mut::<4>().0 {
        if (1..u8::MAX).contains(alpha) {
            *colour =
                colour.map(|channel| (u16::from(channel) * 255 / u16::from(*alpha)).min(255) as u8);
        }
    }
    let mut image = Image::new_uninit(
        picture.size.to_extents(),
        TextureDimension::D2,
        TextureFormat::Rgba8UnormSrgb,
        RenderAssetUsages::RENDER_WORLD,
    );
    image.data = Some(bytes);
    image.texture_descriptor.mip_level_count = levels;
    image.sampler = ImageSampler::linear();
    image
}
