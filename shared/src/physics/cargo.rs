//! Cargo gets on and off whatever can carry it.

use bevy::math::Vec2;

use super::{Body, Support};
use crate::component::Carries;
use crate::surroundings::{Prop, Surroundings};
use crate::units::{TILE, Tile};

/// Newtons that drag a nugget off its carrier, if there is land to drag it on to.
const UNLOADING_PULL: f32 = 20.0;
/// World units a tick at which a nugget settles into the middle of its carrier.
const SETTLING_SPEED: f32 = 1.0;

impl Body {
    /// Keeps cargo at `at` on its carrier, `offset` from the centre of that, or finds it one.
    /// Gives its place if a carrier is under it, even one that it is just leaving.
    pub fn ride(
        &mut self,
        mut at: Vec2,
        offset: &mut Vec2,
        around: &impl Surroundings,
    ) -> Option<Vec2> {
        let is_ashore = |point| around.is_dry(Tile::containing(point));
        let carrier = match self.support {
            Support::Aboard(carrier) => (around.prop(carrier).filter(Prop::has::<Carries>))
                .inspect(|carrier| {
                    let seat =
                        (carrier.shape()).nearest_inside(carrier.position + *offset, TILE / 2.0);
                    *offset = offset.move_towards(seat - carrier.position, SETTLING_SPEED);
                    at = carrier.position + *offset;
                }),
            _ if is_ashore(at) && self.pull == Vec2::ZERO => None,
            _ => (around.carrier_under(at))
                .filter(|carrier| !is_ashore(at) || self.pull.dot(carrier.position - at) > 0.0)
                .inspect(|carrier| *offset = at - carrier.position),
        };
        self.support = carrier
            .filter(|carrier| !is_pulled_ashore(self.pull, at, carrier, around))
            .map_or(Support::Loose, |carrier| Support::Aboard(carrier.handle));
        carrier.map(|_| at)
    }

    /// Whether it lies in the water at `at`, with nothing under it.
    pub fn is_afloat(&self, at: Vec2, around: &impl Surroundings) -> bool {
        self.support == Support::Loose && !around.is_dry(Tile::containing(at))
    }
}

fn is_pulled_ashore(
    pull: Vec2,
    position: Vec2,
    carrier: &Prop,
    around: &impl Surroundings,
) -> bool {
    let edge = carrier
        .shape()
        .nearest_inside(position + pull.normalize_or_zero() * TILE, 0.0);
    pull.length() > UNLOADING_PULL
        && around.is_dry(Tile::containing(edge + pull.normalize() * TILE / 4.0))
}
