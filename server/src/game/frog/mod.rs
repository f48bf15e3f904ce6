//! The players' frogs.

mod afoot;
mod dragged;
mod life;
mod roster;

use bevy::prelude::*;
use tugpond_shared::hop::Gait;
use tugpond_shared::input::Input;
use tugpond_shared::state::{Condition, FrogState, ThingState};

pub(super) use self::afoot::Stomped;
pub(super) use self::life::{Died, Life, Starts};
pub(super) use self::roster::{Roster, add_player, remove_player};
use super::body::{Body, Support};
use super::schedule::{GameSystems, Step};
use super::world::{Look, publish};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Roster>().init_resource::<Starts>();
    app.add_systems(
        Step,
        (
            afoot::obey_rules,
            afoot::feel_ropes,
            afoot::hop,
            dragged::skid_and_swim,
            show,
            publish,
        )
            .chain()
            .in_set(GameSystems::Frogs),
    );
    app.add_systems(
        Step,
        (life::meet_hazards, life::run_timers, life::respawn)
            .chain()
            .in_set(GameSystems::Lives),
    );
    app.add_systems(
        Step,
        (show, release_presses)
            .chain()
            .after(GameSystems::Flow)
            .before(GameSystems::Publish),
    );
}

#[derive(Component, Clone, Copy, Debug, Deref, DerefMut)]
pub(super) struct Frog(FrogState);

/// The input for the tick being made.
#[derive(Component, Clone, Copy, Default, Deref, DerefMut)]
pub(super) struct Controls(Input);

impl Frog {
    pub(super) fn is_in_play(&self) -> bool {
        !matches!(self.condition, Condition::Dead(_) | Condition::Away)
    }

    /// On its feet and not in the air.
    pub(super) fn is_standing(&self) -> bool {
        self.condition == Condition::Afoot && self.gait.hop.is_none()
    }

    /// Stops whatever it was doing.
    fn enter(&mut self, condition: Condition) {
        self.condition = condition;
        self.gait = Gait {
            facing: self.gait.facing,
            ..default()
        };
    }
}

pub(super) fn show(mut frogs: Query<(&Frog, &mut Look, &mut Body)>) {
    for (frog, mut look, mut body) in &mut frogs {
        look.set_if_neq(Look(ThingState::Frog(frog.0)));
        body.support = match (frog.condition, frog.gait.ride) {
            (Condition::Skidding | Condition::Swimming { .. }, _) => Support::Loose,
            (_, Some(ride)) => Support::Aboard(ride.carrier),
            (_, None) => Support::Planted,
        };
    }
}

fn release_presses(mut frogs: Query<&mut Controls>) {
    for mut controls in &mut frogs {
        controls.0 = controls.held();
    }
}
