//! Empties the world and fills it with a level, on the terms that a mode has chosen.

mod populate;
mod salvage;

use bevy::prelude::*;
use tugpond_shared::component::Replicated;
use tugpond_shared::level::{NamedLevel, Settings};
use tugpond_shared::message::{Announcement, LoadedNewLevel, Stage};
use tugpond_shared::status::{Mode, Zoom};
use tugpond_shared::traffic::LaneClock;
use tugpond_shared::units::{TILE, Ticks};

pub(super) use self::populate::Placed;
use super::frog::{Frog, publish_frogs, send_to_starts};
use super::recording::Recording;
use super::rope::TiedRope;
use super::schedule::run_once;
use super::team::{Team, form_teams};
use super::world::{
    ActiveRegions, GameRng, Landscape, Now, Outbox, Round, Rules, TetherRule, Tying, WaterSurface,
    survey_regions,
};

pub(super) fn plugin(app: &mut App) {
    app.add_observer(salvage::put_back_sunken_nuggets);
}

/// What is being played, as a client that joins now is told.
#[derive(Resource)]
pub(super) struct Loaded {
    pub(super) id: String,
    pub(super) message: LoadedNewLevel,
}

impl Loaded {
    pub(super) fn change_zoom(&mut self, zoom: Zoom, outbox: &mut Outbox) {
        self.message.zoom = zoom;
        outbox.announce(Announcement::ChangeZoomLevel(zoom));
    }
}

/// What was being played is gone. A mode drops its own resources on this.
#[derive(Event)]
pub(super) struct Unloaded;

/// All that a mode decides as play begins. It has no default, so a new mode inherits nothing.
pub(super) struct Terms {
    pub(super) mode: Mode,
    pub(super) rules: Rules,
    pub(super) teams: Vec<Team>,
    /// The place in a rotation or the round, from 1.
    pub(super) round: u32,
    pub(super) seed: u64,
    /// The speed of the lanes, where 100 is what the level states.
    pub(super) pace_percent: u16,
    /// A run by more frogs than this is not kept as a solution.
    pub(super) recorded_frogs: usize,
}

/// The time that `settings` give each frog.
pub(super) fn timer(settings: &Settings) -> Option<Ticks> {
    (settings.timer > 0).then(|| Ticks::from_seconds(settings.timer.into()))
}

pub(super) fn tether(settings: &Settings, tying: Tying) -> Option<TetherRule> {
    let length = settings.tether * TILE;
    (length > 0.0).then_some(TetherRule { length, tying })
}

pub(super) fn load(world: &mut World, NamedLevel { id, level }: &NamedLevel, terms: Terms) {
    let stage = Stage::Level {
        toml: level.to_toml(),
    };
    let zoom = Zoom::try_from(level.settings.zoom).unwrap_or_default();
    let clock = begin(world, id, stage, zoom, terms);
    world.insert_resource(Landscape {
        map: level.map(),
        traffic: level.traffic(clock),
    });
    run_once(world, populate::place_objects, level);
    gather_frogs(world);
    run_once(world, populate::moor_ropes, level);
}

/// Leaves only the frogs, puts `terms` in force and tells the clients. The caller gives the world a
/// [`Landscape`] that runs on the clock returned, fills it, and calls [`gather_frogs`].
pub(super) fn begin(
    world: &mut World,
    id: &str,
    stage: Stage,
    zoom: Zoom,
    terms: Terms,
) -> LaneClock {
    clear(world);
    world.insert_resource(terms.rules);
    world.insert_resource(GameRng(fastrand::Rng::with_seed(terms.seed)));
    world.insert_resource(Recording::of_up_to(terms.recorded_frogs));
    form_teams(world, terms.teams);
    let clock = LaneClock {
        epoch: **world.resource::<Now>(),
        pace_percent: terms.pace_percent,
    };
    let message = LoadedNewLevel {
        mode: terms.mode,
        stage,
        clock,
        zoom,
        round: terms.round,
    };
    (world.resource_mut::<Outbox>()).announce(Announcement::LoadedNewLevel(message.clone()));
    world.insert_resource(Loaded {
        id: id.to_owned(),
        message,
    });
    clock
}

/// Sends every frog to its start, and publishes them with all that has been spawned.
pub(super) fn gather_frogs(world: &mut World) {
    run_once(world, send_to_starts, ());
    publish_frogs(world);
    survey_regions(world);
}

fn clear(world: &mut World) {
    world.trigger(Unloaded);
    world.flush();
    let mut things =
        world.query_filtered::<Entity, (Or<(With<Replicated>, With<TiedRope>)>, Without<Frog>)>();
    for thing in things.iter(world).collect::<Vec<_>>() {
        world.despawn(thing);
    }
    world.insert_resource(WaterSurface::default());
    world.insert_resource(ActiveRegions::default());
    world.insert_resource(Round::default());
    let mut outbox = world.resource_mut::<Outbox>();
    outbox.effects.clear();
    outbox.splashes.clear();
}
