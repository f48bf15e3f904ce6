//! Moves loose bodies, and keeps them out of walls, shores, posts and each other.

use bevy::prelude::*;
use tugpond_shared::map::Terrain;
use tugpond_shared::shape::Shape;
use tugpond_shared::state::{PropId, ThingState};
use tugpond_shared::surroundings::{Prop, Surroundings};
use tugpond_shared::units::{TICK_SECONDS, Ticks, Tile};

use super::{Body, Stray, Support, Waterborne};
use crate::game::world::{Around, Dormant, Id, Look, Position};

/// So that a pad fits a channel one tile wide, and a raft one of two.
const SQUEEZE: f32 = 0.85;
/// The most that one contact moves a body in a tick, in world units.
const MAX_CORRECTION: f32 = 10.0;
/// Overlaps shallower than this are left alone, so that bodies in contact come to rest.
const SLOP: f32 = 0.1;

/// A body's outline for collisions: every point within `radius` of a line.
#[derive(Clone, Copy)]
struct Capsule {
    centre: Vec2,
    half_spine: Vec2,
    radius: f32,
}

impl Capsule {
    fn of(shape: Shape) -> Capsule {
        let radius = shape.half_size.y * SQUEEZE;
        Capsule {
            centre: shape.centre,
            half_spine: shape.heading * (shape.half_size.x - shape.half_size.y),
            radius,
        }
    }

    fn spine_nearest(&self, point: Vec2) -> Vec2 {
        let along = (point - self.centre).dot(self.half_spine)
            / self.half_spine.length_squared().max(f32::EPSILON);
        self.centre + self.half_spine * along.clamp(-1.0, 1.0)
    }

    /// The shortest move that takes it `clearance` away from the obstacle, of which `nearest` gives
    /// the point nearest to any other.
    fn escape(
        &self,
        clearance: f32,
        nearest: impl Fn(Vec2) -> Vec2,
        otherwise: Vec2,
    ) -> Option<Vec2> {
        let inner = self.spine_nearest(nearest(self.spine_nearest(nearest(self.centre))));
        let gap = inner - nearest(inner);
        let depth = self.radius + clearance - gap.length();
        (depth > SLOP).then(|| gap.normalize_or(otherwise) * depth.min(MAX_CORRECTION))
    }
}

pub(super) fn move_and_collide(
    around: Around,
    mut bodies: Query<
        (
            &mut Body,
            &mut Position,
            &Look,
            &Id,
            Has<Waterborne>,
            Has<Stray>,
        ),
        Without<Dormant>,
    >,
) {
    for (mut body, mut position, look, id, is_waterborne, is_stray) in &mut bodies {
        // A floater at rest can still be nudged by one that moves.
        let stays = body.is_dozing() || (body.velocity == Vec2::ZERO && !is_waterborne);
        if body.support != Support::Loose || stays {
            continue;
        }
        let shape = look.shape(position.0 + body.velocity * TICK_SECONDS);
        let mut capsule = Capsule::of(shape);
        let mut push_out = |capsule: &mut Capsule, escape: Option<Vec2>| {
            let Some(escape) = escape else { return };
            capsule.centre += escape;
            let normal = escape.normalize_or_zero();
            let closing = body.velocity.dot(normal).min(0.0);
            body.velocity -= normal * closing;
        };

        let me = PropId::Thing(**id);
        for other in around
            .props_near(shape.bounds())
            .filter(|other| other.handle != me)
        {
            let Some(share) = share_of_contact(look.0, is_waterborne, &other) else {
                continue;
            };
            let obstacle = Capsule::of(other.shape());
            let apart = if me < other.handle {
                Vec2::X
            } else {
                Vec2::NEG_X
            };
            let escape = capsule.escape(
                obstacle.radius,
                |point| obstacle.spine_nearest(point),
                apart,
            );
            push_out(&mut capsule, escape.map(|escape| escape * share));
        }
        for tile in Tile::covering(shape.bounds()) {
            let terrain = around.map().ground(tile).terrain;
            let is_way_out = is_stray && !around.map().contains(tile);
            if !is_way_out && (terrain == Terrain::Wall || (is_waterborne && !terrain.is_wet())) {
                let Rect { min, max } = tile.rect();
                let outwards = (position.0 - tile.centre()).normalize_or(Vec2::Y);
                let escape = capsule.escape(0.0, |point| point.clamp(min, max), outwards);
                push_out(&mut capsule, escape);
            }
        }
        if position.set_if_neq(Position(capsule.centre)) {
            body.still = Ticks(0);
        }
    }
}

/// How much of an overlap with `other` this body gives way, or `None` if they pass each other.
fn share_of_contact(own: ThingState, is_waterborne: bool, other: &Prop) -> Option<f32> {
    match (own, other.state) {
        _ if matches!(other.handle, PropId::Lane(_)) => None,
        (ThingState::StoneBox, ThingState::StoneBox) => Some(0.5),
        (_, ThingState::Post | ThingState::StoneBox) => Some(1.0),
        (_, ThingState::SteppingStone) if is_waterborne => Some(1.0),
        // Crocodiles slip under whatever floats.
        (ThingState::Crocodile { .. }, _) => None,
        (_, ThingState::Pad { .. } | ThingState::Raft { .. } | ThingState::Log { .. })
            if is_waterborne =>
        {
            Some(0.5)
        }
        _ => None,
    }
}
