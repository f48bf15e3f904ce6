//! What every rule stands on: the clock, the map, the things and the water.

mod around;
mod attention;
mod grid;
mod index;
mod outbox;
mod pond;

use bevy::prelude::*;
use tugpond_shared::map::Map;
use tugpond_shared::state::{ThingId, ThingState};
use tugpond_shared::traffic::Traffic;
use tugpond_shared::units::Tick;

pub(super) use self::around::Around;
pub(super) use self::attention::{Attention, Dormant};
pub(super) use self::index::{Fixture, Index, publish};
pub(super) use self::outbox::Outbox;
pub(super) use self::pond::Pond;
use super::schedule::{GameSystems, Step};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Outbox>();
    app.add_plugins((attention::plugin, index::plugin, pond::plugin));
    app.add_systems(Step, begin_tick.in_set(GameSystems::Begin));
}

/// The tick being made, or between steps the last one made.
#[derive(Resource, Clone, Copy, Deref)]
pub(super) struct Now(pub(super) Tick);

/// The only source of chance. It is seeded anew for each level.
#[derive(Resource, Deref, DerefMut)]
pub(super) struct Dice(pub(super) fastrand::Rng);

/// What follows from the level and the tick alone.
#[derive(Resource)]
pub(super) struct Land {
    pub(super) map: Map,
    pub(super) traffic: Traffic,
}

#[derive(Component, Clone, Copy, Debug, Default, PartialEq, Deref, DerefMut)]
pub(super) struct Position(pub(super) Vec2);

/// What clients are told. Any entity that has one is a thing: indexed and replicated.
#[derive(Component, Clone, Copy, Debug, PartialEq, Deref)]
#[require(Position)]
pub(super) struct Look(pub(super) ThingState);

/// Given by the index when it first publishes a thing.
#[derive(Component, Clone, Copy, Debug, Deref)]
pub(super) struct Id(ThingId);

fn begin_tick(mut now: ResMut<Now>, mut outbox: ResMut<Outbox>) {
    now.0.0 += 1;
    outbox.effects.clear();
    outbox.splashes.clear();
}
