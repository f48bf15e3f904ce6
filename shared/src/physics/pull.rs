//! Steps every rope, and passes its pull on to whatever holds each end.

use bevy::math::Vec2;

use super::tied_rope::HOLD_HEIGHT;
use super::{Body, PhysicsWorld, Support, Tie, TiedRope};
use crate::component::{BlocksRopes, Bollard, Cargo, Mass};
use crate::rope::{self, Grip, RopeEnd, RopeMark};
use crate::state::{Condition, PropId, ThingId, ThingState};
use crate::surroundings::Prop;
use crate::units::TILE;

/// Newtons that take a log from its lane.
const TUG: f32 = 25.0;
/// No post farther from a rope than this many world units can touch it within a tick.
const POST_REACH: f32 = 2.0 * TILE;

/// The bodies that ropes can move.
pub trait Bodies {
    fn get(&self, handle: PropId) -> Option<(&Body, Mass)>;
    fn get_mut(&mut self, handle: PropId) -> Option<&mut Body>;
    fn for_each(&mut self, visit: impl FnMut(&mut Body));
}

/// Each rope, with its id once it has one.
type Ropes<'a> = [(Option<ThingId>, &'a mut TiedRope)];

/// Steps `ropes`, and gives the places in that list of those that have lost an end.
pub fn pull_ropes(
    ropes: &mut Ropes,
    around: &impl PhysicsWorld,
    bodies: &mut impl Bodies,
) -> Vec<usize> {
    for (_, tied) in ropes.iter_mut() {
        tied.hold_fast(around);
    }
    share_out_masses(ropes, around, bodies);
    let (mut turns, mut untied) = (Vec::with_capacity(ropes.len()), Vec::new());
    for (place, (_, tied)) in ropes.iter().enumerate() {
        match tied.ties.map(|tie| Hold::of(tie, around, bodies, ropes)) {
            [Some(first), Some(second)] => turns.push((place, [first, second])),
            _ => untied.push(place),
        }
    }
    // A tongue goes before the rope that it grips, which then feels it in the same tick.
    turns.sort_by_key(|(_, [_, far])| far.gripped.is_none());
    let mut bends = Bends::default();
    for (place, holds) in turns {
        let tied = &mut *ropes[place].1;
        bends.find(tied, &holds, around);
        tied.pull(&holds, &bends, around, bodies);
        let force = tied.forces[1];
        if let Some((gripped, mark, _)) = holds[1].gripped {
            ropes[gripped].1.grips.push(Grip::pulling(mark, force));
        }
    }
    untied
}

/// Each rope moves its own share of a body's mass, which keeps any number of them stable.
fn share_out_masses(ropes: &Ropes, around: &impl PhysicsWorld, bodies: &mut impl Bodies) {
    bodies.for_each(|body| (body.ropes, body.pull) = (0, Vec2::ZERO));
    for tie in ropes.iter().flat_map(|(_, tied)| tied.ties) {
        let bearer = Hold::of(tie, around, bodies, &[]).and_then(|hold| hold.bearer);
        if let Some(body) = bearer.and_then(|bearer| bodies.get_mut(bearer)) {
            body.ropes = body.ropes.saturating_add(1);
        }
    }
}

impl TiedRope {
    /// Begins its grips for this tick with those of the gates that are still shut.
    fn hold_fast(&mut self, around: &impl PhysicsWorld) {
        (self.pinches).retain(|(gate, _)| around.first_on::<BlocksRopes>(*gate).is_some());
        self.grips.clear();
        (self.grips).extend(self.pinches.iter().map(|(_, mark)| Grip::fast(*mark)));
    }

    fn pull(
        &mut self,
        holds: &[Hold; 2],
        bends: &Bends,
        around: &impl PhysicsWorld,
        bodies: &mut impl Bodies,
    ) {
        let is_moving = |cargo: &Prop| {
            (bodies.get(cargo.handle)).is_some_and(|(body, _)| body.velocity != Vec2::ZERO)
        };
        if bends.things[bends.posts..].iter().any(is_moving) {
            self.rope.wake();
        }
        self.rope.set_grips(&self.grips);
        let ends = holds.map(|hold| hold.rope_end(around, bodies));
        let surroundings = rope::Surroundings {
            posts: &bends.centres,
            water: &|point| around.map().current_at(point),
        };
        self.forces = self.rope.step(&ends, &surroundings);

        self.wraps.clear();
        for (place, (thing, force)) in bends.things.iter().zip(self.rope.post_forces()).enumerate()
        {
            if place < bends.posts {
                self.wraps
                    .extend((*force != Vec2::ZERO).then_some(thing.position));
            } else if let Some(cargo) = bodies.get_mut(thing.handle) {
                cargo.force += *force;
            }
        }
        self.tugged = None;
        for (hold, force) in holds.iter().zip(self.forces) {
            if let Some(body) = hold.tied.and_then(|tied| bodies.get_mut(tied)) {
                body.pull += force;
            }
            if let Some(body) = hold.bearer.and_then(|bearer| bodies.get_mut(bearer)) {
                body.force += force;
            }
            // A swimmer has nothing to pull against, so the log tows it.
            if let Some(PropId::Lane(item)) = hold.bearer
                && force.length() > TUG
                && !holds.iter().any(|hold| hold.is_swimmer)
            {
                self.tugged = Some(item);
            }
        }
    }
}

/// One end of a rope, followed through to what bears its force.
#[derive(Clone, Copy, Default)]
struct Hold {
    position: Vec2,
    tied: Option<PropId>,
    /// The tied thing, or its carrier, or nothing if the ground or another rope takes the force.
    bearer: Option<PropId>,
    is_swimmer: bool,
    /// The place of the other rope that it grips, where on that, and how that point moves.
    gripped: Option<(usize, RopeMark, RopeEnd)>,
}

impl Hold {
    /// `None` once the thing has vanished, or the frog has died or left.
    fn of(
        tie: Tie,
        around: &impl PhysicsWorld,
        bodies: &impl Bodies,
        ropes: &Ropes,
    ) -> Option<Hold> {
        let (handle, offset) = match tie {
            Tie::To { handle, offset } => (handle, offset),
            Tie::Peg(position) => {
                return Some(Hold {
                    position,
                    ..Hold::default()
                });
            }
            Tie::OnRope { handle, mark } => {
                let place =
                    (ropes.iter()).position(|(id, _)| id.map(PropId::Thing) == Some(handle))?;
                let point = ropes[place].1.rope.at_mark(mark)?;
                return Some(Hold {
                    position: point.position,
                    gripped: Some((place, mark, point)),
                    ..Hold::default()
                });
            }
        };
        let prop = around.prop(handle)?;
        let is_swimmer = match prop.state {
            ThingState::Frog(frog) if frog.condition.needs_rescue() => true,
            ThingState::Frog(frog) if !frog.condition.is_present() => return None,
            ThingState::Frog(frog) => frog.condition == Condition::Skimming,
            _ => false,
        };
        let support = bodies.get(handle).map(|(body, _)| body.support);
        let bearer = match support {
            None | Some(Support::Loose) => Some(handle),
            Some(Support::Aboard(carrier)) => Some(carrier),
            Some(Support::Planted) => None,
        };
        Some(Hold {
            position: prop.position + offset,
            tied: Some(handle),
            bearer,
            is_swimmer,
            gripped: None,
        })
    }

    fn rope_end(&self, around: &impl PhysicsWorld, bodies: &impl Bodies) -> RopeEnd {
        if let Some((.., point)) = self.gripped {
            return point;
        }
        let (velocity, inverse_mass) = match self.bearer {
            Some(PropId::Lane(item)) => (around.lane_velocity(item.lane), 0.0),
            bearer => (bearer.and_then(|bearer| bodies.get(bearer)))
                .map_or((Vec2::ZERO, 0.0), |(body, mass)| {
                    (body.velocity, f32::from(body.ropes) / mass.kilograms)
                }),
        };
        RopeEnd {
            position: self.position,
            velocity,
            height: HOLD_HEIGHT,
            inverse_mass,
        }
    }
}

/// What one rope may bend round in this tick: posts, and then any floating cargo that it sweeps along.
#[derive(Default)]
struct Bends {
    things: Vec<Prop>,
    centres: Vec<Vec2>,
    /// How many of them are posts.
    posts: usize,
}

impl Bends {
    fn find<World: PhysicsWorld>(&mut self, tied: &TiedRope, holds: &[Hold; 2], around: &World) {
        let area = tied.rope.bounds().inflate(TILE);
        let sections =
            || (tied.rope.sections()).map(|part| part.inflate(POST_REACH).intersect(area));
        let is_free = |thing: &Prop| holds.iter().all(|hold| hold.tied != Some(thing.handle));

        self.things.clear();
        (self.things).extend(
            sections()
                .flat_map(|part| around.things_with::<Bollard>(part))
                .filter(is_free),
        );
        World::sort_contacts(&mut self.things, area);
        self.posts = self.things.len();
        if around.move_rules().has_lively_ropes && !tied.is_tongue {
            let mut cargo: Vec<Prop> = (sections()
                .flat_map(|part| around.things_with::<Cargo>(part)))
            .filter(|cargo| matches!(cargo.state, ThingState::Nugget { afloat: true, .. }))
            .filter(is_free)
            .collect();
            World::sort_contacts(&mut cargo, area);
            self.things.append(&mut cargo);
        }
        self.centres.clear();
        self.centres
            .extend(self.things.iter().map(|thing| thing.position));
    }
}
