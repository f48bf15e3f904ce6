//! The lowest layer: the clock, the rules as data, the map, the index of things and the water.

mod capability_grid;
mod grid;
mod index;
mod lone_splashes;
mod outbox;
mod query;
mod records;
mod regions;
mod rules;
mod tick;
mod water;

use bevy::prelude::*;
use tugpond_shared::map::Map;
use tugpond_shared::traffic::Traffic;

pub(super) use self::index::{Fixture, SpatialIndex, publish};
pub(super) use self::outbox::Outbox;
pub(super) use self::query::SpatialQuery;
pub(crate) use self::records::Slot;
pub(super) use self::regions::{
    ActiveRegions, CanSleep, Dormant, KeepsAwake, StaysAwakeInSight, ViewZoom, survey_regions,
};
pub(super) use self::rules::{Round, Rules, TetherRule, Tying, is_playing};
pub(super) use self::tick::Now;
pub(super) use self::water::WaterSurface;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Outbox>().init_resource::<Round>();
    app.add_plugins((index::plugin, regions::plugin, tick::plugin, water::plugin));
}

/// The only source of chance. It is seeded anew for each level.
#[derive(Resource, Deref, DerefMut)]
pub(super) struct GameRng(pub(super) fastrand::Rng);

/// What follows from the level and the tick alone.
#[derive(Resource)]
pub(super) struct Landscape {
    pub(super) map: Map,
    pub(super) traffic: Traffic,
}
