//! One sprite, placed in the world.

use bevy::color::{Alpha, Srgba};
use bevy::math::Vec2;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Stamp {
    pub(super) sprite: &'static str,
    pub(super) at: Vec2,
    /// The unit vector along which the sprite's right points.
    pub(super) heading: Vec2,
    /// Along and across the heading.
    pub(super) scale: Vec2,
    pub(super) tint: Srgba,
    // These three are from 0 to 1.
    pub(super) sway: f32,
    pub(super) sunk: f32,
    pub(super) bleached: f32,
    /// Whether it keeps its colours in any light.
    pub(super) is_bright: bool,
    /// The part of its width that is drawn, from 0 at its left to 1 at its right.
    pub(super) crop: [f32; 2],
}

impl Stamp {
    pub(super) fn new(sprite: &'static str, at: Vec2) -> Stamp {
        Stamp {
            sprite,
            at,
            heading: Vec2::X,
            scale: Vec2::ONE,
            tint: Srgba::WHITE,
            sway: 0.0,
            sunk: 0.0,
            bleached: 0.0,
            is_bright: false,
            crop: [0.0, 1.0],
        }
    }

    pub(super) fn moved(self, offset: Vec2) -> Stamp {
        Stamp {
            at: self.at + offset,
            ..self
        }
    }

    pub(super) fn heading(self, heading: Vec2) -> Stamp {
        Stamp { heading, ..self }
    }

    /// Like [`Stamp::heading`], but mirrored when that is leftwards, so its lit side stays up.
    pub(super) fn facing(self, heading: Vec2) -> Stamp {
        self.heading(heading)
            .stretched(1.0, 1f32.copysign(heading.x))
    }

    pub(super) fn turned(self, radians: f32) -> Stamp {
        self.heading(Vec2::from_angle(radians).rotate(self.heading))
    }

    pub(super) fn scaled(self, factor: f32) -> Stamp {
        self.stretched(factor, factor)
    }

    pub(super) fn stretched(self, along: f32, across: f32) -> Stamp {
        Stamp {
            scale: self.scale * Vec2::new(along, across),
            ..self
        }
    }

    pub(super) fn tinted(self, tint: impl Into<Srgba>) -> Stamp {
        Stamp {
            tint: tint.into().with_alpha(self.tint.alpha),
            ..self
        }
    }

    pub(super) fn faded(self, opacity: f32) -> Stamp {
        Stamp {
            tint: self.tint.with_alpha(self.tint.alpha * opacity),
            ..self
        }
    }

    /// The wind moves its top, and its root stays put.
    pub(super) fn swaying(self, sway: f32) -> Stamp {
        Stamp { sway, ..self }
    }

    /// Under water, it shrinks and takes on the water's colour.
    pub(super) fn sunk(self, depth: f32) -> Stamp {
        Stamp {
            sunk: 0.8 * depth,
            ..self
        }
        .scaled(1.0 - 0.16 * depth)
        .faded(1.0 - 0.45 * depth)
    }

    pub(super) fn bleached(self, bleached: f32) -> Stamp {
        Stamp { bleached, ..self }
    }

    pub(super) fn bright(self) -> Stamp {
        Stamp {
            is_bright: true,
            ..self
        }
    }

    pub(super) fn cropped(self, crop: [f32; 2]) -> Stamp {
        Stamp { crop, ..self }
    }
}
