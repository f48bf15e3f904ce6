//! Moves loose bodies, and keeps them out of walls, shores, posts and each other.

use bevy::math::{Rect, Vec2};

use super::{Body, PhysicsWorld, Support};
use crate::component::{Dam, Floats, Hull, Obstacle, Pushable};
use crate::map::Terrain;
use crate::shape::Shape;
use crate::state::{PropId, ThingState};
use crate::surroundings::Prop;
use crate::units::{TICK_SECONDS, Ticks, Tile};

/// So that a pad fits a channel one tile wide, and a raft one of two.
const SQUEEZE: f32 = 0.85;
/// The most that one contact moves a body in a tick, in world units.
const MAX_CORRECTION: f32 = 10.0;
/// Overlaps shallower than this are left alone, so that bodies in contact come to rest.
const SLOP: f32 = 0.1;
/// In a pile, a body meets only this many obstacles, and this many hulls, in one tick.
const MAX_CONTACTS: usize = 12;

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

impl Body {
    /// Where the thing `me`, now at `at`, is after this tick. The edge of the map does not stop one
    /// that `may_leave`. `contacts` is scratch space.
    pub fn move_and_collide<World: PhysicsWorld>(
        &mut self,
        (me, at, state): (PropId, Vec2, &ThingState),
        may_leave: bool,
        around: &World,
        contacts: &mut Vec<Prop>,
    ) -> Vec2 {
        let floats = state.has::<Floats>();
        // A floater at rest can still be nudged by one that moves.
        let stays = self.is_dozing() || (self.velocity == Vec2::ZERO && !floats);
        if self.support != Support::Loose || stays {
            return at;
        }
        let shape = state.shape(at + self.velocity * TICK_SECONDS);
        let mut capsule = Capsule::of(shape);
        let mut push_out = |capsule: &mut Capsule, escape: Option<Vec2>| {
            let Some(escape) = escape else { return };
            capsule.centre += escape;
            let normal = escape.normalize_or_zero();
            let closing = self.velocity.dot(normal).min(0.0);
            self.velocity -= normal * closing;
        };

        let area = shape.bounds();
        contacts.clear();
        let is_other = |other: &Prop| other.handle != me;
        contacts.extend((around.things_with::<Obstacle>(area).filter(is_other)).take(MAX_CONTACTS));
        if floats {
            contacts.extend(around.things_with::<Dam>(area));
        }
        if state.has::<Hull>() {
            contacts.extend((around.things_with::<Hull>(area).filter(is_other)).take(MAX_CONTACTS));
        }
        World::sort_contacts(contacts, area);
        for other in contacts.iter() {
            // Two of a kind each give way by half.
            let is_alike =
                other.has::<Hull>() || (state.has::<Pushable>() && other.has::<Pushable>());
            let share = if is_alike { 0.5 } else { 1.0 };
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
        for tile in Tile::covering(area) {
            let terrain = around.map().ground(tile).terrain;
            let is_way_out = may_leave && !around.map().contains(tile);
            if !is_way_out && (terrain == Terrain::Wall || (floats && !terrain.is_wet())) {
                let Rect { min, max } = tile.rect();
                let outwards = (at - tile.centre()).normalize_or(Vec2::Y);
                let escape = capsule.escape(0.0, |point| point.clamp(min, max), outwards);
                push_out(&mut capsule, escape);
            }
        }
        if capsule.centre != at {
            self.still = Ticks(0);
        }
        capsule.centre
    }
}
