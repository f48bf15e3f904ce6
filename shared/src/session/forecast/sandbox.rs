//! A small copy of the world round the client's frogs, made anew from each snapshot.

use std::collections::BTreeMap;

use bevy::math::Vec2;

use super::index::{Index, Nearby};
use super::mover::{Expected, Mover, Movers};
use crate::component::{Cargo, Dam};
use crate::map::Map;
use crate::message::Seat;
use crate::physics::{Motion, TiedRope};
use crate::session::predicted_world::Knowledge;
use crate::state::{PropId, Thing, ThingId, ThingState};
use crate::surroundings::{Prop, Surroundings};
use crate::units::{Point, Tick, Ticks, Tile};

// In a crowd, only so many of the nearest count.
const MAX_MOVERS: usize = 48;
const MAX_THINGS: usize = 240;
const MAX_ROPES: usize = 10;

/// What is expected of each mover and rope in one tick.
pub(super) type Frame = BTreeMap<ThingId, Expected>;

pub(super) struct Sandbox {
    pub tick: Tick,
    /// A shut sluice changes the map, and does so here before the scene shows it.
    pub map: Map,
    pub index: Index,
    pub movers: Movers,
    pub ropes: Vec<(ThingId, TiedRope)>,
}

/// Names a seat's tongue from the shot on, which is before the server has an id for it.
pub(super) fn tongue_id(seat: Seat) -> ThingId {
    ThingId(u32::MAX - seat.index() as u32)
}

impl Sandbox {
    pub(super) fn empty(map: Map) -> Sandbox {
        Sandbox {
            tick: Tick::default(),
            map,
            index: Index::default(),
            movers: Movers::default(),
            ropes: Vec::new(),
        }
    }

    /// Starts again from the snapshot of `tick`. `expected` is what was predicted for that, from the
    /// snapshot `elapsed` before it.
    pub(super) fn restore(
        &mut self,
        tick: Tick,
        knowledge: &Knowledge,
        own: &[(Seat, ThingId)],
        (expected, elapsed): (&Frame, Ticks),
    ) {
        let replica = &knowledge.replica;
        self.tick = tick;
        let sluices = (replica.scenery().values())
            .filter(|it| it.state.barrier().is_some() && it.has::<Dam>());
        (self.map).still_rivers_below(sluices.map(|it| Tile::containing(it.position)).collect());

        let things = nearest_things(knowledge, own);
        self.index = Index::of(things.iter().map(|&(id, thing)| Prop {
            handle: PropId::Thing(id),
            position: thing.position.vector(),
            state: thing.state,
        }));
        let movers = (things
            .iter()
            .filter(|(_, thing)| Mover::suits(&thing.state)))
        .take(MAX_MOVERS);
        self.movers.0 = (movers.map(|&(id, thing)| {
            let seat = own
                .iter()
                .find_map(|&(seat, frog)| (frog == id).then_some(seat));
            Mover::restore(
                (id, thing),
                seat,
                replica.motion(id),
                expected.get(&id),
                elapsed,
            )
        }))
        .collect();
        self.movers.sort_unstable_by_key(|mover| mover.id);

        let around = Nearby {
            tick,
            map: &self.map,
            index: &self.index,
            knowledge,
        };
        for cargo in self
            .movers
            .iter_mut()
            .filter(|mover| mover.state.has::<Cargo>())
        {
            cargo.body.ride(cargo.position, &mut cargo.offset, &around);
        }
        self.ropes = restore_ropes(&things, &self.movers, &around);
    }

    pub(super) fn frame(&self) -> Frame {
        let ropes = self.ropes.iter().map(|(id, tied)| {
            let (position, state) = tied.replicated();
            let thing = Thing {
                position: Point::nearest(position),
                state: ThingState::Rope(state),
            };
            let owner = tied.ends()[0].and_then(|end| self.movers.find(end)?.seat);
            let id = owner.filter(|_| tied.is_tongue).map_or(*id, tongue_id);
            (
                id,
                Expected {
                    thing,
                    position,
                    velocity: Vec2::ZERO,
                },
            )
        });
        (self.movers.iter().map(|mover| (mover.id, mover.expected())))
            .chain(ropes)
            .collect()
    }
}

/// The client's frogs, then what their tongues hold, then the rest by distance.
fn nearest_things<'a>(
    knowledge: &'a Knowledge,
    own: &[(Seat, ThingId)],
) -> Vec<(ThingId, &'a Thing)> {
    let is_own = |id| own.iter().any(|(_, frog)| *frog == id);
    let frogs: Vec<&Thing> = (knowledge.replica.newest())
        .filter_map(|(id, thing)| is_own(id).then_some(thing))
        .collect();
    let is_held = |id| {
        (frogs.iter()).any(|own| matches!(own.state, ThingState::Frog(frog) if frog.tongue == Some(PropId::Thing(id))))
    };
    let mut things: Vec<_> = (knowledge.replica.newest())
        .filter(|(_, thing)| !matches!(thing.state, ThingState::LaneGap(_)))
        .collect();
    things.sort_by_cached_key(|&(id, thing)| {
        let distances = (frogs.iter())
            .map(|frog| frog.position.vector().distance(thing.position.vector()) as u32);
        (!is_own(id), !is_held(id), distances.min())
    });
    things.truncate(MAX_THINGS);
    things
}

fn restore_ropes(
    things: &[(ThingId, &Thing)],
    movers: &Movers,
    around: &Nearby,
) -> Vec<(ThingId, TiedRope)> {
    let end_of = |handle| match movers.find(handle) {
        Some(mover) => Some((mover.prop().position, mover.body.velocity)),
        None => Some((around.prop(handle)?.position, Vec2::ZERO)),
    };
    let ropes = things.iter().filter_map(|&(id, thing)| {
        match (&thing.state, around.knowledge.replica.motion(id)?) {
            (ThingState::Rope(state), Motion::Rope(motion)) => {
                Some((id, motion.restore(thing.position.vector(), state, end_of)?))
            }
            _ => None,
        }
    });
    let mut ropes: Vec<_> = ropes.take(MAX_ROPES).collect();
    // A full snapshot may have had no room for the tongue, though its frog says that it is out.
    for mover in movers.iter() {
        if let Some((seat, frog)) = mover.seat.zip(mover.frog())
            && let Some(target) = frog.tongue.and_then(|target| around.prop(target))
            && !ropes.iter().any(|(_, tied)| tied.is_tongue_of(mover.id))
        {
            ropes.push((
                tongue_id(seat),
                TiedRope::tongue(mover.id, mover.position, &target),
            ));
        }
    }
    ropes
}
