//! Steps every rope, and passes its pull on to whatever holds each end.

use bevy::prelude::*;
use tugpond_shared::rope::{self, RopeEnd};
use tugpond_shared::state::{Condition, FrogState, PropId, ThingState};
use tugpond_shared::surroundings::Surroundings;
use tugpond_shared::units::TILE;

use super::{HOLD_HEIGHT, Line, Tie};
use crate::game::body::{Body, Heft, Support};
use crate::game::world::{Around, Dormant};

/// Newtons that take a log from its lane.
const TUG: f32 = 25.0;

type Bodies<'w, 's> = Query<'w, 's, (&'static mut Body, &'static Heft), Without<Dormant>>;

/// One end of a rope, followed through to what bears its force.
#[derive(Clone, Copy)]
struct Hold {
    position: Vec2,
    tied: Option<PropId>,
    /// The tied thing, or its carrier, or nothing if the ground takes the force.
    bearer: Option<PropId>,
    is_swimmer: bool,
}

impl Hold {
    /// `None` once the thing has vanished, or the frog has died or left.
    fn of(tie: Tie, around: &Around, bodies: &Bodies) -> Option<Hold> {
        let (handle, offset) = match tie {
            Tie::To { handle, offset } => (handle, offset),
            Tie::Peg(position) => {
                return Some(Hold {
                    position,
                    tied: None,
                    bearer: None,
                    is_swimmer: false,
                });
            }
        };
        let prop = around.prop(handle)?;
        let is_swimmer = match prop.state {
            ThingState::Frog(FrogState {
                condition: Condition::Dead(_) | Condition::Away,
                ..
            }) => return None,
            ThingState::Frog(frog) => matches!(frog.condition, Condition::Swimming { .. }),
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
        })
    }

    fn rope_end(&self, around: &Around, bodies: &Bodies) -> RopeEnd {
        let (velocity, inverse_mass) = match self.bearer {
            Some(PropId::Lane(item)) => (around.land.traffic.velocity(item.lane), 0.0),
            bearer => (bearer.and_then(|bearer| bodies.get(around.entity(bearer)?).ok()))
                .map_or((Vec2::ZERO, 0.0), |(body, heft)| {
                    (body.velocity, f32::from(body.ropes) / heft.kilograms)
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
    around: &Around,
    bodies: &'a mut Bodies,
) -> Option<Mut<'a, Body>> {
    bodies
        .get_mut(around.entity(handle?)?)
        .ok()
        .map(|(body, _)| body)
}

/// Each rope moves its own share of a body's mass, which keeps any number of them stable.
pub(super) fn share_out_masses(around: Around, lines: Query<&Line>, mut bodies: Bodies) {
    for (mut body, _) in &mut bodies {
        body.ropes = 0;
        body.pull = Vec2::ZERO;
    }
    for tie in lines.iter().flat_map(|line| line.ties) {
        let bearer = Hold::of(tie, &around, &bodies).and_then(|hold| hold.bearer);
        if let Some(mut body) = body_of(bearer, &around, &mut bodies) {
            body.ropes = body.ropes.saturating_add(1);
        }
    }
}

pub(super) fn pull(
    mut commands: Commands,
    around: Around,
    mut lines: Query<(Entity, &mut Line)>,
    mut bodies: Bodies,
    mut posts: Local<Vec<Vec2>>,
) {
    let water = |point| around.map().current_at(point);
    for (entity, mut line) in &mut lines {
        let [Some(first), Some(second)] = line.ties.map(|tie| Hold::of(tie, &around, &bodies))
        else {
            commands.entity(entity).despawn();
            continue;
        };
        let holds = [first, second];
        posts.clear();
        posts.extend(
            (around.props_near(line.rope.bounds().inflate(TILE)))
                .filter(|prop| {
                    prop.state == ThingState::Post
                        && holds.iter().all(|hold| hold.tied != Some(prop.handle))
                })
                .map(|post| post.position),
        );
        let ends = holds.map(|hold| hold.rope_end(&around, &bodies));
        line.forces = line.rope.step(
            &ends,
            &rope::Surroundings {
                posts: &posts,
                water: &water,
            },
        );

        line.tugged = None;
        for (hold, force) in holds.into_iter().zip(line.forces) {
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
                line.tugged = Some(item);
            }
        }
    }
}
