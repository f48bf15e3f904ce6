//! Ropes: point masses in three dimensions, joined by springs. `docs/physics.md` has the model.
//!
//! Inside, a rope is in metres from an origin that travels with it, since 32-bit floats are too
//! coarse for its springs far out in the world. What goes in and out is in world units.

mod chain;
mod ends;
mod forces;
mod grips;
mod kernel;
mod layout;
mod loads;
mod posts;
mod rest;
mod spec;

use bevy::math::{Rect, Vec2, Vec3};
use fearless_simd::{Level, dispatch};

use self::chain::{Chain, Knot, Spring};
pub use self::grips::{Grip, RopeMark};
pub use self::loads::Load;
use self::posts::Contacts;
use self::rest::Rest;
use self::spec::{MIN_LENGTH, SUB_STEP_SECONDS, WATER_GRIP};
pub use self::spec::{RopeSpec, UnstableRope};
use crate::units::{TICK_SECONDS, TILE};

/// In world units.
pub const POST_RADIUS: f32 = 10.0;

/// A rope too long for this many springs gets longer ones.
const MAX_SPRINGS: f32 = 511.0;
/// In metres: across the world and back.
const MAX_LENGTH: f32 = 1e6;
/// The origin catches up when the first end is this many metres from it.
const ROAMING: f32 = 4.0;
/// Newtons that a resting rope drops, or they would make its bodies creep and wake it again.
const NO_FORCE: f32 = 0.05;

/// The body at one end of a rope, at the start of a tick.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct RopeEnd {
    pub position: Vec2,
    /// In world units a second.
    pub velocity: Vec2,
    /// Above the ground, in world units.
    pub height: f32,
    /// In 1/kg, of this rope's share of the body. Zero keeps the end at its velocity.
    pub inverse_mass: f32,
}

#[derive(Clone, Copy)]
pub struct Surroundings<'a> {
    /// The centres of the posts nearby, but not of one that an end is tied to.
    pub posts: &'a [Vec2],
    /// The current at a place in world units a second, or `None` on land.
    pub water: &'a dyn Fn(Vec2) -> Option<Vec2>,
}

#[derive(Clone, Debug)]
pub struct Rope {
    spec: RopeSpec,
    /// In world units.
    origin: Vec2,
    chain: Chain,
    /// The rest length of every spring but the first.
    segment: f32,
    /// The rest length of the first spring, which is the one that is reeled: from a half to one
    /// and a half segments.
    first_segment: f32,
    loose_end: bool,
    rest: Rest,
    /// What the last tick gave, and a resting rope goes on giving.
    forces: [Vec2; 2],
    post_forces: Vec<Vec2>,
    grips: Vec<Grip>,
    level: Level,
}

impl Rope {
    /// A rope of rest length `length` between two ends. `spec` should pass [`RopeSpec::check`].
    pub fn new(spec: RopeSpec, ends: &[RopeEnd; 2], length: f32) -> Rope {
        let ends = ends.map(|end| {
            if end.is_sane() {
                end
            } else {
                RopeEnd::default()
            }
        });
        let length =
            if length.is_nan() { 0.0 } else { length / TILE }.clamp(MIN_LENGTH, MAX_LENGTH);
        let segment = spec.segment.max(length / MAX_SPRINGS);
        let springs = (length / segment).round().max(2.0);
        let mut rests = vec![segment; springs as usize];
        rests[0] = length - (springs - 1.0) * segment;

        let origin = ends[0].position.round();
        let points = layout::lay_out(ends[0].place(origin), ends[1].place(origin), &rests);
        let knots: Vec<Knot> = (points.into_iter().enumerate())
            .map(|(index, position)| {
                let motion = ends[0]
                    .motion()
                    .lerp(ends[1].motion(), index as f32 / springs);
                Knot {
                    position,
                    velocity: motion.extend(0.0),
                }
            })
            .collect();
        let mut rope = Rope {
            spec,
            origin,
            chain: string_together(&knots, &spec, segment),
            segment,
            first_segment: rests[0],
            loose_end: false,
            rest: Rest::default(),
            forces: [Vec2::ZERO; 2],
            post_forces: Vec::new(),
            grips: Vec::new(),
            level: Level::new(),
        };
        rope.fit_first_spring();
        rope
    }

    /// Like [`Rope::new`], lying on a smooth curve through `path`. `velocities` are its ends'.
    pub(crate) fn along<const N: usize>(
        spec: RopeSpec,
        path: &[Vec3; N],
        velocities: [Vec2; 2],
        length: f32,
    ) -> Rope {
        let ends =
            [(path[0], velocities[0]), (path[N - 1], velocities[1])].map(|(place, velocity)| {
                RopeEnd {
                    position: place.truncate(),
                    velocity,
                    height: place.z,
                    inverse_mass: 0.0,
                }
            });
        let mut rope = Rope::new(spec, &ends, length);
        let mut rests = vec![rope.segment; rope.chain.last()];
        rests[0] = rope.first_segment;
        let path = path.map(|point| (point - rope.origin.extend(0.0)) / TILE);
        for (index, point) in layout::follow(&path, &rests).enumerate() {
            rope.chain.set_position(index, point);
        }
        rope
    }

    /// Advances one tick, and returns the mean force on each end in newtons. If an end has jumped,
    /// the rope is laid out afresh and paid out as far as it takes.
    pub fn step(&mut self, ends: &[RopeEnd; 2], surroundings: &Surroundings) -> [Vec2; 2] {
        let tied = &ends[..if self.loose_end { 1 } else { 2 }];
        if !tied.iter().all(RopeEnd::is_sane) {
            return [Vec2::ZERO; 2];
        }
        self.rest.watch_ends(tied);
        self.post_forces
            .resize(surroundings.posts.len(), Vec2::ZERO);
        if self.is_resting() {
            return self.forces.map(|force| {
                if force.length() < NO_FORCE {
                    Vec2::ZERO
                } else {
                    force
                }
            });
        }
        if self.has_jumped(tied) {
            self.lay_out_afresh(ends);
        }
        self.bring_origin_along();
        self.tie(tied);
        self.apply_grips();
        self.feel_floor(surroundings.water);

        let damping = self.damp_bounce(ends);
        let mut contacts = self.find_contacts(surroundings.posts);
        let springs = dispatch!(self.level, simd => kernel::tick(simd, &mut self.chain, &self.spec, &mut contacts));
        for (side, end) in tied.iter().enumerate() {
            self.forces[side] = (springs[side] + damping[side]) * self.felt_share(end);
        }
        self.post_forces.clear();
        self.post_forces
            .resize(surroundings.posts.len(), Vec2::ZERO);
        for (post, speed_taken) in contacts.reactions() {
            self.post_forces[post] += speed_taken * (self.spec.mass / TICK_SECONDS);
        }
        self.rest.watch_points(&self.chain);
        self.forces
    }

    /// Shortens the rope at its first end, to no less than half a tile.
    pub fn reel_in(&mut self, units: f32) {
        // It stops short of a point that is gripped.
        let gripped = self.grips.iter().map(|grip| grip.mark.0).max().unwrap_or(0);
        let least = MIN_LENGTH.max((gripped as f32 + 1.5) * self.segment);
        let metres = (units.max(0.0) / TILE).min(self.length() / TILE - least);
        if metres < 1e-6 {
            return;
        }
        self.first_segment -= metres;
        let mut swallowed = 0;
        while self.first_segment < self.segment / 2.0 && swallowed + 2 < self.chain.last() {
            self.first_segment += self.segment;
            swallowed += 1;
        }
        if swallowed > 0 {
            let mut knots: Vec<Knot> = self.chain.knots().collect();
            knots.drain(1..=swallowed);
            self.chain = string_together(&knots, &self.spec, self.segment);
        }
        self.fit_first_spring();
        self.rest.disturb();
    }

    /// Unties the second end, which from then on falls freely whatever `step` is told of it.
    pub fn let_go(&mut self) {
        self.loose_end = true;
        self.forces[1] = Vec2::ZERO;
        self.chain
            .set_weight(self.chain.last(), SUB_STEP_SECONDS / self.spec.mass, true);
        self.rest.disturb();
    }

    /// The rest length.
    pub fn length(&self) -> f32 {
        (self.first_segment + (self.chain.last() - 1) as f32 * self.segment) * TILE
    }

    /// How much longer than its rest length the rope is now.
    pub fn stretch(&self) -> f32 {
        self.chain.path_length() * TILE - self.length()
    }

    /// From the first end to the second, with the height as z.
    pub fn points(&self) -> impl ExactSizeIterator<Item = Vec3> {
        (self.chain.positions()).map(|position| position * TILE + self.origin.extend(0.0))
    }

    pub(crate) fn point(&self, index: usize) -> Vec3 {
        self.chain.position(index) * TILE + self.origin.extend(0.0)
    }

    pub fn bounds(&self) -> Rect {
        (self.points()).fold(Rect::EMPTY, |bounds, point| {
            bounds.union_point(point.truncate())
        })
    }

    /// The bounds of one short stretch after another, which together cover the rope.
    pub fn sections(&self) -> impl Iterator<Item = Rect> {
        (self.chain.sections()).map(|(_, bounds)| Rect {
            min: bounds.min * TILE + self.origin,
            max: bounds.max * TILE + self.origin,
        })
    }

    /// The newtons with which it pressed on each post of the last step.
    pub fn post_forces(&self) -> &[Vec2] {
        &self.post_forces
    }

    /// Ends its rest, as when something that it may bend round has moved.
    pub fn wake(&mut self) {
        self.rest.disturb();
    }

    /// A resting rope is not simulated until an end moves or it is reeled.
    pub fn is_resting(&self) -> bool {
        self.rest.is_resting()
    }

    /// A shorter spring of the same stuff is stiffer, so the tension does not jump when two are
    /// joined into one.
    fn fit_first_spring(&mut self) {
        let spring = Spring {
            rest: self.first_segment,
            stiffness: self.spec.stiffness * (self.segment / self.first_segment).min(2.0),
            friction: self.spec.inner_friction,
        };
        self.chain.set_spring(0, spring);
    }

    fn lay_out_afresh(&mut self, ends: &[RopeEnd; 2]) {
        let mut ends = *ends;
        if self.loose_end {
            ends[1] = ends[0];
        }
        let span = ends[0]
            .place(self.origin)
            .distance(ends[1].place(self.origin))
            * TILE;
        *self = Rope {
            loose_end: self.loose_end,
            level: self.level,
            ..Rope::new(self.spec, &ends, self.length().max(span))
        };
    }

    fn bring_origin_along(&mut self) {
        let offset = self.chain.position(0).truncate().round();
        if offset.abs().max_element() >= ROAMING {
            self.origin += offset * TILE;
            for index in 0..=self.chain.last() {
                self.chain
                    .set_position(index, self.chain.position(index) - offset.extend(0.0));
            }
        }
    }

    fn feel_floor(&mut self, water: &dyn Fn(Vec2) -> Option<Vec2>) {
        let (origin, friction) = (self.origin, self.spec.ground_friction);
        let under = |place| match water(origin + place * TILE) {
            Some(current) if current.is_finite() => (friction * WATER_GRIP, current / TILE),
            _ => (friction, Vec2::ZERO),
        };
        // About twice a tile.
        if self.segment < 0.08 {
            self.chain.feel_floor::<8>(under);
        } else {
            self.chain.feel_floor::<4>(under);
        }
    }

    fn find_contacts(&self, posts: &[Vec2]) -> Contacts {
        let near = if posts.is_empty() {
            Rect::EMPTY
        } else {
            self.bounds().inflate(1.5 * TILE)
        };
        let posts = (posts.iter().enumerate()).filter(|(_, post)| near.contains(**post));
        let posts = posts.map(|(index, post)| (index, (*post - self.origin) / TILE));
        Contacts::find(&self.chain, posts)
    }
}

fn string_together(knots: &[Knot], spec: &RopeSpec, segment: f32) -> Chain {
    let spring = Spring {
        rest: segment,
        stiffness: spec.stiffness,
        friction: spec.inner_friction,
    };
    Chain::new(knots, spring, SUB_STEP_SECONDS / spec.mass)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn swing(level: Level) -> Vec<[u32; 3]> {
        let mut ends = [RopeEnd {
            height: 20.0,
            ..RopeEnd::default()
        }; 2];
        ends[1].position.x = 150.0;
        let mut rope = Rope {
            level,
            ..Rope::new(RopeSpec::TONGUE, &ends, 200.0)
        };
        let surroundings = Surroundings {
            posts: &[Vec2::new(60.0, 50.0)],
            water: &|place| (place.x > 80.0).then_some(Vec2::Y * 30.0),
        };
        for _ in 0..120 {
            rope.reel_in(0.3);
            rope.step(&ends, &surroundings);
            ends[1].position.y += 2.0;
        }
        rope.points()
            .map(|point| point.to_array().map(f32::to_bits))
            .collect()
    }

    #[test]
    fn every_instruction_set_gives_the_same_bits() {
        for level in crate::simd::levels() {
            assert_eq!(swing(level), swing(Level::baseline()), "{level:?}");
        }
    }
}
