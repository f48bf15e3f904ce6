//! A frog's state and its input, and how the state reaches the rest of the world.

use bevy::prelude::*;
use tugpond_shared::component::Replicated;
use tugpond_shared::input::Input;
use tugpond_shared::physics::FrogMotion;
use tugpond_shared::state::{FrogState, ThingState};
use tugpond_shared::status::Phase;

use super::{Hindsight, Tongue};
use crate::game::body::Body;
use crate::game::schedule::run_once;
use crate::game::world::{Round, Rules, publish};

#[derive(Component, Clone, Copy, Debug, Deref, DerefMut)]
pub(in crate::game) struct Frog(pub(super) FrogState);

/// The input for the tick being made.
#[derive(Component, Clone, Copy, Default, Deref, DerefMut)]
pub(in crate::game) struct Controls(pub(super) Input);

impl Frog {
    pub(in crate::game) fn is_in_play(&self) -> bool {
        self.condition.is_in_play()
    }
}

/// Brings the index up to date outside a tick's own phases.
pub(in crate::game) fn publish_frogs(world: &mut World) {
    run_once(world, replicate, ());
    publish(world);
}

/// `None` for anything but a frog.
pub(in crate::game) fn frog_motion(frog: EntityRef) -> Option<FrogMotion> {
    let button = frog.get::<Tongue>()?.button;
    Some(FrogMotion::of(
        frog.get()?,
        button,
        *frog.get()?,
        *frog.get()?,
    ))
}

/// Takes out what the rules do not allow.
pub(super) fn mask_controls(rules: Res<Rules>, round: Res<Round>, mut frogs: Query<&mut Controls>) {
    for mut controls in &mut frogs {
        if round.phase != Phase::Playing {
            controls.0 = Input::default();
        }
        controls.tongue &= rules.moves.has_tongue;
    }
}

pub(super) fn replicate(mut frogs: Query<(&Frog, &mut Replicated, &mut Body)>) {
    for (frog, mut replicated, mut body) in &mut frogs {
        replicated.set_if_neq(Replicated(ThingState::Frog(frog.0)));
        body.follow(frog);
    }
}

pub(super) fn release_presses(mut frogs: Query<(&mut Controls, &mut Hindsight)>) {
    for (mut controls, mut sight) in &mut frogs {
        (controls.0, *sight) = (controls.held(), Hindsight::default());
    }
}
