//! The game's sprites, as pictures for the editor's buttons.

use std::f32::consts::FRAC_PI_2;

use bevy_egui::egui::load::SizedTexture;
use bevy_egui::egui::{Image, Vec2};
use bevy_egui::{EguiTextureHandle, EguiUserTextures};
use tugpond_shared::level::Kind;
use tugpond_shared::machine::Link;

use super::theme;
use crate::draw::link;
use crate::platform::assets::Sprites;

pub(super) const ICON_SIZE: Vec2 = Vec2::splat(18.0);
/// The kinds that have no sprite whose name begins with their own.
const KIND_SPRITES: [(&str, &str); 10] = [
    ("start", "frog_1_sit"),
    ("lane", "car_1"),
    ("column_lane", "car_2"),
    ("stone_box", "box"),
    ("checkpoint", "checkpoint_on"),
    ("hint", "emote_help"),
    ("clue", "lantern"),
    ("lily", "pad"),
    ("team_pond", "pond_sun"),
    ("goal", "flag_sun"),
];

#[derive(Default)]
pub(super) struct Icons {
    kinds: Vec<(Kind, SizedTexture)>,
    links: Vec<(Link, SizedTexture)>,
}

impl Icons {
    pub(super) fn load(sprites: &Sprites, textures: &mut EguiUserTextures) -> Icons {
        let mut load = |prefix: &str| {
            let (name, _) = (sprites.pictures()).find(|(name, _)| name.starts_with(prefix))?;
            let sprite = sprites.get(name);
            let texture = textures.add_image(EguiTextureHandle::Strong(sprite.image));
            Some(SizedTexture::new(texture, sprite.size.to_array()))
        };
        let kinds = Vec::from_iter(Kind::all().filter_map(|kind| {
            let key = kind.key();
            let texture = match KIND_SPRITES.iter().find(|(other, _)| *other == key) {
                Some((_, sprite)) => load(sprite),
                None => load(&format!("icon_{key}")).or_else(|| load(&key)),
            };
            Some((kind, texture?))
        }));
        let links = (Link::ALL.into_iter()).filter_map(|it| Some((it, load(link::symbol(it))?)));
        Icons {
            kinds,
            links: links.collect(),
        }
    }

    pub(super) fn kind(&self, kind: Kind) -> Option<Image<'static>> {
        let is_upright = kind.key() == "column_lane";
        let turn = if is_upright { -FRAC_PI_2 } else { 0.0 };
        Some(image_of(&self.kinds, kind)?.rotate(turn, Vec2::splat(0.5)))
    }

    pub(super) fn link(&self, link: Link) -> Option<Image<'static>> {
        Some(image_of(&self.links, link)?.tint(theme::link_colour(link)))
    }
}

fn image_of<K: PartialEq>(textures: &[(K, SizedTexture)], key: K) -> Option<Image<'static>> {
    let (_, texture) = textures.iter().find(|(other, _)| *other == key)?;
    Some(Image::new(*texture).fit_to_exact_size(ICON_SIZE))
}
