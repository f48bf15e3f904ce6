//! Steps every rope, and passes its pull on to whatever holds each end.

use bevy::prelude::*;
use tugpond_shared::component::{Bollard, Cargo, Mass};
use tugpond_shared::rope::{self, Grip, Rope, RopeEnd, RopeMark};
use tugpond_shared::state::{Condition, PropId, ThingState};
use tugpond_shared::surroundings::{Prop, Surroundings};
use tugpond_shared::units::TILE;

use super::{HOLD_HEIGHT, Tie, TiedRope};
use crate::game::body::{Body, Support};
use crate::game::world::{Dormant, SpatialQuery};

/// Newtons that take a log from its lane.
const TUG: f32 = 25.0;
/// No post farther from a rope than this many world units can touch it within a tick.
const POST_REACH: f32 = 2.0 * TILE;

type Bodies<'w, 's> = Query<'w, 's, (&'static mut Body, &'static Mass), Without<Dormant>>;

/// One end of a rope, followed through to what bears its force.
#[derive(Clone, Copy, Default)]
pub(super) struct Hold {
    position: Vec2,
    tied: Option<PropId>,
    /// The tied thing, or its carrier, or nothing if the ground or another rope takes the force.
    bearer: Option<PropId>,
    is_swimmer: bool,
    /// The other rope that it grips, where, and how that point moves.
    gripped: Option<(Entity, RopeMark, RopeEnd)>,
}

impl Hold {
    /// `None` once the thing has vanished, or the frog has died or left.
    fn of<'a>(
        tie: Tie,
        around: &SpatialQuery,
        bodies: &Bodies,
        rope_of: impl Fn(Entity) -> Option<&'a Rope>,
    ) -> Option<Hold> {
        let (handle, offset) = match tie {
            Tie::To { handle, offset } => (handle, offset),
            Tie::Peg(position) => {
                return Some(Hold {
                    position,
                    ..default()
                });
            }
            Tie::OnRope { handle, mark } => {
                let entity = around.entity(handle)?;
                let point = rope_of(entity)?.at_mark(mark)?;
                return Some(Hold {
                    position: point.position,
                    gripped: Some((entity, mark, point)),
                    ..default()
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
        let support = around
            .entity(handle)
            .and_then(|entity| bodies.get(entity).ok())
            .map(|(body, _)| body.support);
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

    fn rope_end(&self, around: &SpatialQuery, bodies: &Bodies) -> RopeEnd {
        if let Some((.., point)) = self.gripped {
            return point;
        }
        let (velocity, inverse_mass) = match self.bearer {
            Some(PropId::Lane(item)) => (around.landscape.traffic.velocity(item.lane), 0.0),
            bearer => (bearer.and_then(|bearer| bodies.get(around.entity(bearer)?).ok()))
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

fn body_of<'a>(
    handle: Option<PropId>,
    around: &SpatialQuery,
    bodies: &'a mut Bodies,
) -> Option<Mut<'a, Body>> {
    bodies
        .get_mut(around.entity(handle?)?)
        .ok()
        .map(|(body, _)| body)
}

/// Each rope moves its own share of a body's mass, which keeps any number of them stable.
pub(super) fn share_out_masses(around: SpatialQuery, ropes: Query<&TiedRope>, mut bodies: Bodies) {
    for (mut body, _) in &mut bodies {
        body.ropes = 0;
        body.pull = Vec2::ZERO;
    }
    for tie in ropes.iter().flat_map(|tied| tied.ties) {
        let bearer = Hold::of(tie, &around, &bodies, |_| None).and_then(|hold| hold.bearer);
        if let Some(mut body) = body_of(bearer, &around, &mut bodies) {
            body.ropes = body.ropes.saturating_add(1);
        }
    }
}

pub(super) fn pull(
    mut commands: Commands,
    around: SpatialQuery,
    mut ropes: Query<(Entity, &mut TiedRope)>,
    mut bodies: Bodies,
    mut turns: Local<Vec<(Entity, [Hold; 2])>>,
    mut bends: Local<Bends>,
) {
    for (entity, tied) in &ropes {
        let rope_of = |other| Some(&ropes.get(other).ok()?.1.rope);
        match tied
            .ties
            .map(|tie| Hold::of(tie, &around, &bodies, rope_of))
        {
            [Some(first), Some(second)] => turns.push((entity, [first, second])),
            _ => commands.entity(entity).despawn(),
        }
    }
    // A tongue goes before the rope that it grips, which then feels it in the same tick.
    turns.sort_by_key(|(_, [_, far])| far.gripped.is_none());

    let water = |point| around.map().current_at(point);
    for (entity, holds) in turns.drain(..) {
        let Ok((_, tied)) = ropes.get_mut(entity) else {
            continue;
        };
        let tied = tied.into_inner();
        bends.find(tied, &holds, &around);
        if bends
            .drifting()
            .any(|cargo| is_moving(cargo, &around, &mut bodies))
        {
            tied.rope.wake();
        }
        tied.rope.set_grips(&tied.grips);
        let ends = holds.map(|hold| hold.rope_end(&around, &bodies));
        let posts = &bends.centres;
        tied.forces = (tied.rope).step(
            &ends,
            &rope::Surroundings {
                posts,
                water: &water,
            },
        );

        let pressed = (posts[..bends.posts].iter().zip(tied.rope.post_forces()))
            .filter(|(_, force)| **force != Vec2::ZERO);
        tied.wraps.clear();
        tied.wraps.extend(pressed.map(|(post, _)| *post));
        for (cargo, force) in bends
            .things
            .iter()
            .zip(tied.rope.post_forces())
            .skip(bends.posts)
        {
            if let Some(mut body) = body_of(Some(cargo.handle), &around, &mut bodies) {
                body.force += *force;
            }
        }
        tied.tugged = None;
        for (hold, force) in holds.into_iter().zip(tied.forces) {
            if let Some(mut body) = body_of(hold.tied, &around, &mut bodies) {
                body.pull += force;
            }
            if let Some(mut body) = body_of(hold.bearer, &around, &mut bodies) {
                body.force += force;
            }
            // A swimmer has nothing to pull against, so the log tows it.
            if let Some(PropId::Lane(item)) = hold.bearer
                && force.length() > TUG
                && !holds.iter().any(|hold| hold.is_swimmer)
            {
                tied.tugged = Some(item);
            }
        }
        let force = tied.forces[1];
        if let Some((gripped, mark, _)) = holds[1].gripped
            && let Ok((_, mut other)) = ropes.get_mut(gripped)
        {
            other.grips.push(Grip::pulling(mark, force));
        }
    }
}

fn is_moving(thing: &Prop, around: &SpatialQuery, bodies: &mut Bodies) -> bool {
    body_of(Some(thing.handle), around, bodies).is_some_and(|body| body.velocity != Vec2::ZERO)
}

/// What one rope may bend round in this tick: posts, and then any floating cargo that it sweeps along.
#[derive(Default)]
pub(super) struct Bends {
    things: Vec<Prop>,
    centres: Vec<Vec2>,
    /// How many of them are posts.
    posts: usize,
}

impl Bends {
    fn find(&mut self, tied: &TiedRope, holds: &[Hold; 2], around: &SpatialQuery) {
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
        SpatialQuery::sort(&mut self.things, area);
        self.posts = self.things.len();
        if around.rules.moves.has_lively_ropes && !tied.is_tongue {
            let mut cargo: Vec<Prop> = (sections()
                .flat_map(|part| around.things_with::<Cargo>(part)))
            .filter(|cargo| matches!(cargo.state, ThingState::Nugget { afloat: true, .. }))
            .filter(is_free)
            .collect();
            SpatialQuery::sort(&mut cargo, area);
            self.things.append(&mut cargo);
        }
        self.centres.clear();
        self.centres
            .extend(self.things.iter().map(|thing| thing.position));
    }

    fn drifting(&self) -> impl Iterator<Item = &Prop> {
        self.things[self.posts..].iter()
    }
}
