//! A thing that a forecast moves.

use bevy::math::Vec2;

use crate::component::{Carries, Deadly, Mass};
use crate::message::Seat;
use crate::physics::{Bodies, Body, Motion, Skim, TongueButton, Yanked};
use crate::state::{FrogState, PropId, Thing, ThingId, ThingState};
use crate::surroundings::Prop;
use crate::units::{Point, TILE, Ticks};

/// A snapshot may leave out a move of up to this many world units.
const UNTOLD: f32 = 0.5;
/// The share of an error in place that is put down to an error in velocity.
const VELOCITY_GAIN: f32 = 0.4;

pub(super) struct Mover {
    pub id: ThingId,
    pub position: Vec2,
    pub state: ThingState,
    pub body: Body,
    /// For cargo: from the centre of its carrier.
    pub offset: Vec2,
    /// The rest is for frogs. This is `None` for another machine's.
    pub seat: Option<Seat>,
    pub button: TongueButton,
    pub yanked: Yanked,
    pub skim: Skim,
}

/// What was expected of a thing in one tick.
#[derive(Clone, Copy)]
pub(super) struct Expected {
    pub thing: Thing,
    pub position: Vec2,
    pub velocity: Vec2,
}

impl Mover {
    /// Whether a thing in that state is worth moving: a body, or an animal that is ridden or dodged.
    pub(super) fn suits(state: &ThingState) -> bool {
        state.has::<Mass>() || state.has::<Carries>() || state.has::<Deadly>()
    }

    /// Takes `thing` up from a snapshot. Only frogs are sent with their velocities. That of anything
    /// else is estimated from how far it is from where it was `expected`, `elapsed` after the last snapshot.
    pub(super) fn restore(
        (id, thing): (ThingId, &Thing),
        seat: Option<Seat>,
        motion: Option<&Motion>,
        expected: Option<&Expected>,
        elapsed: Ticks,
    ) -> Mover {
        let told = thing.position.vector();
        let (position, velocity) = match expected.filter(|it| it.position.distance(told) < TILE) {
            Some(expected) => {
                let drifts = expected.velocity != Vec2::ZERO && seat.is_none();
                let doubt = if drifts { UNTOLD } else { 0.0 };
                let position = expected.position.clamp(told - doubt, told + doubt);
                let drift = (position - expected.position) / elapsed.max(Ticks(1)).seconds();
                (position, expected.velocity + drift * VELOCITY_GAIN)
            }
            None => (told, Vec2::ZERO),
        };
        let (velocity, (button, yanked, skim)) = match motion {
            Some(Motion::Frog(motion)) => (motion.velocity(), motion.parts()),
            _ => (velocity, Default::default()),
        };
        let mut mover = Mover {
            id,
            position,
            state: thing.state,
            body: Body::moving(velocity),
            offset: Vec2::ZERO,
            seat,
            button,
            yanked,
            skim,
        };
        if let Some(frog) = mover.frog() {
            mover.body.follow(&frog);
        }
        mover
    }

    pub(super) fn handle(&self) -> PropId {
        PropId::Thing(self.id)
    }

    pub(super) fn frog(&self) -> Option<FrogState> {
        match self.state {
            ThingState::Frog(frog) => Some(frog),
            _ => None,
        }
    }

    pub(super) fn is_reeling(&self) -> bool {
        self.button.is_held() && self.frog().is_some_and(|frog| frog.tongue.is_some())
    }

    /// As others see it, which on the server too is at the precision of the wire.
    pub(super) fn prop(&self) -> Prop {
        Prop {
            handle: self.handle(),
            position: Point::nearest(self.position).vector(),
            state: self.state,
        }
    }

    pub(super) fn expected(&self) -> Expected {
        Expected {
            thing: Thing {
                position: Point::nearest(self.position),
                state: self.state,
            },
            position: self.position,
            velocity: self.body.velocity,
        }
    }
}

/// In the order of their ids.
#[derive(Default, bevy::prelude::Deref, bevy::prelude::DerefMut)]
pub(super) struct Movers(pub Vec<Mover>);

impl Movers {
    pub(super) fn find(&self, handle: PropId) -> Option<&Mover> {
        Some(&self.0[self.0.binary_search_by_key(&handle, Mover::handle).ok()?])
    }

    pub(super) fn find_mut(&mut self, handle: PropId) -> Option<&mut Mover> {
        let place = self.0.binary_search_by_key(&handle, Mover::handle).ok()?;
        Some(&mut self.0[place])
    }
}

impl Bodies for Movers {
    fn get(&self, handle: PropId) -> Option<(&Body, Mass)> {
        let mover = self.find(handle)?;
        Some((&mover.body, mover.state.get()?))
    }

    fn get_mut(&mut self, handle: PropId) -> Option<&mut Body> {
        Some(&mut self.find_mut(handle)?.body)
    }

    fn for_each(&mut self, mut visit: impl FnMut(&mut Body)) {
        self.0.iter_mut().for_each(|mover| visit(&mut mover.body));
    }
}
