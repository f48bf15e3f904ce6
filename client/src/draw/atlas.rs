//! All the world's sprites in one texture, each with a soft silhouette for its shadow.

use bevy::platform::collections::HashMap;
use bevy::prelude::*;
use bevy::render::renderer::{RenderDevice, RenderQueue};

use super::DrawSystems;
use crate::draw::material::upload_picture;
use crate::platform::assets::{Bitmap, SPRITE_TEXELS_PER_UNIT, Sprites};

const WIDTH: u32 = 2048;
/// The largest texture that every device supports.
const GREATEST_HEIGHT: u32 = 8192;
const MIP_LEVELS: u32 = 4;
/// One texel of the smallest mip level.
const PADDING: u32 = 1 << (MIP_LEVELS - 1);
/// World units by which a silhouette is blurred outwards. It has one texel to a unit.
const BLUR_REACH: u32 = 3;
/// Sprites whose names begin with these are shown only by the UI, and take no room here.
const UI_PREFIXES: [&str; 4] = ["icon_", "logo", "medal_", "world_map"];

pub(super) fn plugin(app: &mut App) {
    let is_due = resource_exists::<RenderDevice>.and_then(resource_changed::<Sprites>);
    app.init_resource::<Atlas>()
        .add_systems(Update, rebuild.in_set(DrawSystems::Animate).run_if(is_due));
}

#[derive(Resource, Default)]
pub(super) struct Atlas {
    pub(super) texture: Option<wgpu::TextureView>,
    entries: HashMap<String, Entry>,
}

#[derive(Clone, Copy)]
pub(super) struct Entry {
    pub(super) sprite: Region,
    pub(super) silhouette: Region,
}

#[derive(Clone, Copy)]
pub(super) struct Region {
    pub(super) uv: Rect,
    /// In world units.
    pub(super) size: Vec2,
}

impl Atlas {
    pub(super) fn get(&self, sprite: &str) -> Option<&Entry> {
        let entry = self.entries.get(sprite);
        debug_assert!(entry.is_some(), "there is no sprite called {sprite}");
        entry
    }

    pub(super) fn pack<'a>(
        sprites: impl Iterator<Item = (&'a str, &'a Bitmap)>,
    ) -> (Atlas, Bitmap) {
        let is_for_the_ui = |name: &str| UI_PREFIXES.iter().any(|prefix| name.starts_with(prefix));
        let sprites: Vec<_> = sprites
            .filter(|(name, _)| !is_for_the_ui(name))
            .map(|(name, picture)| (name, picture, silhouette(picture)))
            .collect();
        let pictures: Vec<_> = sprites
            .iter()
            .flat_map(|(_, picture, silhouette)| [*picture, silhouette])
            .collect();
        let (corners, height) = shelve(&pictures);
        let mut sheet = Bitmap::blank(UVec2::new(WIDTH, height));
        let mut place = |picture: &Bitmap, corner: Option<UVec2>, texels_per_unit: f32| {
            // A sprite for which there is no room has no size.
            let Some(corner) = corner else {
                return Region {
                    uv: Rect::default(),
                    size: Vec2::ZERO,
                };
            };
            paste_padded(&mut sheet, picture, corner);
            let uv = |texel: UVec2| (texel + PADDING).as_vec2() / sheet.size.as_vec2();
            Region {
                uv: Rect::from_corners(uv(corner), uv(corner + picture.size)),
                size: picture.size.as_vec2() / texels_per_unit,
            }
        };
        let entries =
            sprites
                .iter()
                .zip(corners.chunks(2))
                .map(|((name, picture, silhouette), corners)| {
                    let sprite = place(picture, corners[0], SPRITE_TEXELS_PER_UNIT);
                    (
                        name.to_string(),
                        Entry {
                            sprite,
                            silhouette: place(silhouette, corners[1], 1.0),
                        },
                    )
                });
        (
            Atlas {
                texture: None,
                entries: entries.collect(),
            },
            sheet,
        )
    }
}

fn rebuild(
    sprites: Res<Sprites>,
    device: Res<RenderDevice>,
    queue: Res<RenderQueue>,
    mut atlas: ResMut<Atlas>,
) {
    let (packed, sheet) = Atlas::pack(sprites.pictures());
    *atlas = Atlas {
        texture: Some(upload_picture(
            device.wgpu_device(),
            &queue,
            &sheet,
            MIP_LEVELS,
        )),
        ..packed
    };
}

/// Lays the pictures in rows, tallest first. Gives their corners and the height of it all.
fn shelve(pictures: &[&Bitmap]) -> (Vec<Option<UVec2>>, u32) {
    let mut order: Vec<_> = (0..pictures.len()).collect();
    order.sort_by_key(|index| std::cmp::Reverse(pictures[*index].size.y));
    let (mut corners, mut cursor, mut height) = (vec![None; pictures.len()], UVec2::ZERO, 0);
    for index in order {
        let room = pictures[index]
            .size
            .map(|side| side.next_multiple_of(PADDING) + 2 * PADDING);
        if cursor.x + room.x > WIDTH {
            cursor = UVec2::new(0, height);
        }
        if cursor.y + room.y <= GREATEST_HEIGHT {
            corners[index] = Some(cursor);
            height = height.max(cursor.y + room.y);
            cursor.x += room.x;
        }
    }
    (corners, height)
}

/// The padding repeats the picture's edge, so that logs, bridges and ropes join without a seam.
fn paste_padded(sheet: &mut Bitmap, picture: &Bitmap, corner: UVec2) {
    let (width, padding) = (picture.size.x as usize, PADDING as usize);
    for y in 0..picture.size.y + 2 * PADDING {
        let row = &picture.texels
            [y.saturating_sub(PADDING).min(picture.size.y - 1) as usize * width..][..width];
        let out = &mut sheet.texels[((corner.y + y) * WIDTH + corner.x) as usize..];
        out[..padding].fill(row[0]);
        out[padding..][..width].copy_from_slice(row);
        out[padding + width..][..padding].fill(row[width - 1]);
    }
}

fn silhouette(sprite: &Bitmap) -> Bitmap {
    let small = sprite.halved().halved();
    let mut picture = Bitmap::blank(small.size + 2 * BLUR_REACH);
    picture.paste(&small, UVec2::splat(BLUR_REACH));
    let mut cover: Vec<u16> = picture.texels.iter().map(|texel| texel[3].into()).collect();
    for stride in [1, picture.size.x as usize].repeat(BLUR_REACH as usize) {
        let at = |index: usize| cover.get(index).copied().unwrap_or(0);
        cover = (0..cover.len())
            .map(|index| (at(index.wrapping_sub(stride)) + 2 * at(index) + at(index + stride)) / 4)
            .collect();
    }
    picture.texels = cover.into_iter().map(|alpha| [alpha as u8; 4]).collect();
    picture
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn sprites_never_overlap_and_those_without_room_are_left_out() {
        let pictures = [
            [2000, 2000],
            [2000, 2000],
            [30, 7],
            [2000, 2000],
            [1, 1],
            [2000, 2000],
            [2000, 2000],
        ]
        .map(|size| Bitmap::blank(size.into()));
        let (corners, height) = shelve(&pictures.each_ref());
        let placed = corners
            .iter()
            .zip(&pictures)
            .filter_map(|(corner, picture)| {
                Some(URect::from_corners(
                    (*corner)?,
                    (*corner)? + picture.size + 2 * PADDING,
                ))
            });
        let placed: Vec<_> = placed.collect();
        assert_eq!(placed.len(), pictures.len() - 1);
        for (index, area) in placed.iter().enumerate() {
            assert!(area.max.x <= WIDTH && area.max.y <= height && height <= GREATEST_HEIGHT);
            assert!(
                placed[..index]
                    .iter()
                    .all(|other| other.intersect(*area).is_empty())
            );
        }
    }
}
