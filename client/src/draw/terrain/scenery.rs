//! The sprites that decorate a chunk. They are placed once, by `plants` and `walls`, and drawn
//! every frame.

use bevy::color::Srgba;
use bevy::math::Vec2;
use tugpond_shared::units::{TILE, Tile};

use crate::draw::canvas::{Canvas, Layer};
use crate::draw::scatter::Scatter;
use crate::draw::stamp::Stamp;

/// No decoration or its shadow reaches farther than this from its tile, in world units.
pub(super) const REACH: f32 = 2.0 * TILE;
/// From this many world units to a pixel on, small things are only specks and are left out.
pub(super) const TOO_FAR_FOR_DETAIL: f32 = 3.5;

#[derive(Clone, Copy)]
pub(super) struct Decoration {
    pub(super) layer: Layer,
    pub(super) stamp: Stamp,
    pub(super) is_detail: bool,
    /// Within a layer, a higher tier is drawn on top.
    pub(super) tier: u8,
    /// The layer that its shadow falls on, and its height above that in world units.
    pub(super) shadow: Option<(Layer, f32)>,
    pub(super) motion: Motion,
}

#[derive(Clone, Copy)]
pub(super) enum Motion {
    Still,
    Bob,
    Spin,
    Flicker,
}

impl Decoration {
    pub(super) fn new(layer: Layer, stamp: Stamp) -> Decoration {
        Decoration {
            layer,
            stamp,
            is_detail: false,
            tier: 0,
            shadow: None,
            motion: Motion::Still,
        }
    }

    fn stamp_at(&self, seconds: f32) -> Stamp {
        let (stamp, phase) = (self.stamp, self.stamp.at.x * 0.05);
        match self.motion {
            Motion::Still => stamp,
            Motion::Bob => stamp.moved(Vec2::from_angle(seconds * 0.8 + phase) * 1.3),
            Motion::Spin => stamp.turned(-0.7 * seconds),
            Motion::Flicker => stamp.scaled(1.0 + 0.06 * (seconds * 3.0 + phase).sin()),
        }
    }
}

/// From the top of the map down within each tier, so that nearer things stand in front.
pub(super) fn sort(scenery: &mut [Decoration]) {
    scenery.sort_by(|a, b| (a.tier.cmp(&b.tier)).then(b.stamp.at.y.total_cmp(&a.stamp.at.y)));
}

/// The part of sorted `scenery` that is in `tier`.
pub(super) fn tier(scenery: &[Decoration], tier: u8) -> &[Decoration] {
    let start = |tier| scenery.partition_point(|decoration| decoration.tier < tier);
    &scenery[start(tier)..start(tier + 1)]
}

pub(super) fn draw(canvas: &mut Canvas, scenery: &[Decoration]) {
    let shows_detail = canvas.view.units_per_pixel < TOO_FAR_FOR_DETAIL;
    for decoration in scenery {
        if (shows_detail || !decoration.is_detail) && canvas.sees(decoration.stamp.at, REACH) {
            let stamp = decoration.stamp_at(canvas.seconds);
            if let Some((layer, height)) = decoration.shadow {
                canvas.shadow(layer, stamp, height);
            }
            canvas.stamp(decoration.layer, stamp);
        }
    }
}

/// Decorates one tile, the same way every time.
pub(super) struct Decorator<'a> {
    pub(super) centre: Vec2,
    pub(super) scatter: Scatter,
    pub(super) scenery: &'a mut Vec<Decoration>,
}

impl Decorator<'_> {
    pub(super) fn new(tile: Tile, scenery: &mut Vec<Decoration>) -> Decorator<'_> {
        Decorator {
            centre: tile.centre(),
            scatter: Scatter::of(tile),
            scenery,
        }
    }

    /// One of `sprites` near `spot`, a little different each time in size and shade.
    pub(super) fn vary<const N: usize>(
        &mut self,
        sprites: [&'static str; N],
        spot: Vec2,
        reach: f32,
    ) -> Stamp {
        let shade = self.scatter.between(0.88, 1.0);
        Stamp::new(
            self.scatter.pick(sprites),
            self.centre + spot + self.scatter.offset(reach),
        )
        .scaled(self.scatter.between(0.92, 1.12))
        .tinted(Srgba::rgb(self.scatter.between(0.86, 1.0), shade, shade))
    }
}
