//! The quads of one view, sorted into layers.

use bevy::color::{ColorToComponents, ColorToPacked, Srgba};
use bevy::math::{FloatExt, Rect, Vec2, Vec3};

use super::atlas::{Atlas, Region};
use super::palette;
use super::stamp::Stamp;
use super::theme::ThemeStyle;
use crate::draw::camera::View;
use crate::draw::material::{Quad, Vertex};

/// The unit vector towards the sun, which is at the upper left as in the sprites.
pub(super) const SUN: Vec3 = Vec3::new(-0.48, 0.6, 0.64);
const SHADOW_OPACITY: f32 = 0.34;

/// From the bottom up.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Layer {
    Water,
    /// Wakes, duckweed, and the shadows that fall on the bed.
    Surface,
    /// The foam round things in the water.
    Collars,
    /// Lane items in the water. They are below the land, so they slide in under the banks.
    Swimmers,
    Lawn,
    Road,
    Verge,
    Decals,
    Plants,
    /// Things that a frog can stand on.
    Floors,
    Shadows,
    Ropes,
    Things,
    /// The posts and wheels that the moving parts of a barrier slide under.
    Fittings,
    Frogs,
    Traffic,
    /// Tall grass in front of a hidden frog.
    Cover,
    /// The inside of walls.
    Thicket,
    /// What stands on walls.
    Hedges,
    /// Particles, badges and highlights.
    Air,
}

impl Layer {
    pub(super) const ALL: [Layer; 20] = {
        use Layer::*;
        [
            Water, Surface, Collars, Swimmers, Lawn, Road, Verge, Decals, Plants, Floors, Shadows,
            Ropes, Things, Fittings, Frogs, Traffic, Cover, Thicket, Hedges, Air,
        ]
    };

    pub(super) fn material(self) -> &'static str {
        match self {
            Self::Water => "water",
            Self::Lawn => "lawn",
            Self::Road => "road",
            Self::Verge => "verge",
            Self::Thicket => "thicket",
            Self::Plants | Self::Cover => "grass",
            _ => "sprite",
        }
    }

    /// Whether the theme's light tints it. Frogs, ropes and signs must stand out in any light, and
    /// what stands on walls is drawn for its theme.
    fn takes_light(self) -> bool {
        !matches!(self, Self::Ropes | Self::Frogs | Self::Hedges | Self::Air)
    }
}

pub(super) struct Canvas<'a> {
    pub(super) view: View,
    /// The part of the world in view.
    pub(super) area: Rect,
    /// The clock of the animations.
    pub(super) seconds: f32,
    pub(super) style: &'static ThemeStyle,
    atlas: &'a Atlas,
    layers: [Vec<Quad>; Layer::ALL.len()],
}

impl<'a> Canvas<'a> {
    pub(super) fn new(
        atlas: &'a Atlas,
        style: &'static ThemeStyle,
        view: View,
        seconds: f32,
    ) -> Canvas<'a> {
        Canvas {
            view,
            area: view.area(),
            seconds,
            style,
            atlas,
            layers: Default::default(),
        }
    }

    pub(super) fn quads(&self, layer: Layer) -> &[Quad] {
        &self.layers[layer as usize]
    }

    /// Whether anything within `reach` of `point` may be in view.
    pub(super) fn sees(&self, point: Vec2, reach: f32) -> bool {
        let Rect { min, max } = self.area;
        point.x > min.x - reach
            && point.x < max.x + reach
            && point.y > min.y - reach
            && point.y < max.y + reach
    }

    pub(super) fn stamp(&mut self, layer: Layer, stamp: Stamp) {
        if let Some(entry) = self.atlas.get(stamp.sprite) {
            self.place(layer, stamp, entry.sprite);
        }
    }

    /// The stamp's blurred outline, filled with its tint.
    pub(super) fn silhouette(&mut self, layer: Layer, stamp: Stamp) {
        if let Some(entry) = self.atlas.get(stamp.sprite) {
            self.place(
                layer,
                Stamp {
                    sunk: 0.0,
                    bleached: 0.0,
                    ..stamp
                },
                entry.silhouette,
            );
        }
    }

    /// The shadow that the stamp casts from `height` world units up.
    pub(super) fn shadow(&mut self, layer: Layer, stamp: Stamp, height: f32) {
        self.silhouette(layer, as_shadow(stamp).moved(shadow_offset(height)));
    }

    /// Stretches a sprite between four corners, ignoring the stamp's own place and size.
    pub(super) fn warp(&mut self, layer: Layer, stamp: Stamp, corners: [Vec2; 4]) {
        if let Some(entry) = self.atlas.get(stamp.sprite) {
            self.layers[layer as usize].push(stamped(corners, entry.sprite.uv, stamp));
        }
    }

    /// A plain rectangle of the layer's material. `uv` is at the corners of `area`.
    pub(super) fn fill(&mut self, layer: Layer, area: Rect, uv: Rect) {
        if !area.intersect(self.area).is_empty() {
            self.layers[layer as usize].push(rectangle(area, uv));
        }
    }

    fn place(&mut self, layer: Layer, mut stamp: Stamp, region: Region) {
        let half = region.size * stamp.scale / 2.0;
        let is_blank = stamp.tint.alpha <= 0.0 || stamp.crop[0] >= stamp.crop[1];
        if is_blank || !self.sees(stamp.at, half.x.abs() + half.y.abs()) {
            return;
        }
        if layer.takes_light() && !stamp.is_bright {
            stamp.tint = Srgba::from_vec4(stamp.tint.to_vec4() * self.style.light.to_vec4());
        }
        let (along, across) = (stamp.heading * half.x, stamp.heading.perp() * half.y);
        let [back, front] = (stamp.crop).map(|share| stamp.at + along * (2.0 * share - 1.0));
        let corners = [back - across, front - across, front + across, back + across];
        let mut uv = region.uv;
        [uv.min.x, uv.max.x] = (stamp.crop).map(|share| uv.min.x.lerp(uv.max.x, share));
        self.layers[layer as usize].push(stamped(corners, uv, stamp));
    }
}

pub(super) fn as_shadow(stamp: Stamp) -> Stamp {
    stamp.tinted(palette::SHADOW).faded(SHADOW_OPACITY)
}

pub(super) fn shadow_offset(height: f32) -> Vec2 {
    -SUN.truncate() * height
}

pub(super) fn rectangle(area: Rect, uv: Rect) -> Quad {
    let corners = |Rect { min, max }| {
        [
            [min.x, min.y],
            [max.x, min.y],
            [max.x, max.y],
            [min.x, max.y],
        ]
    };
    let (positions, uvs) = (corners(area), corners(uv));
    std::array::from_fn(|corner| Vertex {
        position: positions[corner],
        uv: uvs[corner],
        tint: [u8::MAX; 4],
        style: [0; 4],
    })
}

fn stamped([a, b, c, d]: [Vec2; 4], Rect { min, max }: Rect, stamp: Stamp) -> Quad {
    let byte = |share: f32| (share * 255.0) as u8;
    let tint = stamp.tint.to_u8_array();
    let vertex = |position: Vec2, uv, sway| Vertex {
        position: position.into(),
        uv,
        tint,
        style: [byte(sway), byte(stamp.sunk), byte(stamp.bleached), 0],
    };
    [
        vertex(a, [min.x, max.y], 0.0),
        vertex(b, [max.x, max.y], 0.0),
        vertex(c, [max.x, min.y], stamp.sway),
        vertex(d, [min.x, min.y], stamp.sway),
    ]
}
