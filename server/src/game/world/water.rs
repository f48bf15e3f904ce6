//! The authoritative water.

use bevy::prelude::*;
use tugpond_shared::beat;
use tugpond_shared::component::{Dam, Mass, Position};
use tugpond_shared::message::{Patch, Square};
use tugpond_shared::physics::Body;
use tugpond_shared::units::{Ticks, Tile};
use tugpond_shared::water::Water;

use super::lone_splashes::LoneSplashes;
use super::{ActiveRegions, Dormant, Landscape, Now, Outbox, SpatialIndex};
use crate::game::schedule::{GameSystems, Step};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<WaterSurface>();
    app.add_systems(Step, step_water.in_set(GameSystems::Water));
    app.add_observer(raise_dam).add_observer(lift_dam);
}

#[derive(Resource, Default, Deref, DerefMut)]
pub(in crate::game) struct WaterSurface {
    #[deref]
    water: Water,
    lone: LoneSplashes,
}

impl WaterSurface {
    /// `None` where the water sleeps, or has not had all of a splash that clients have.
    pub(in crate::game) fn patch(&self, square: Square) -> Option<Patch> {
        let is_whole = !self.lone.reach(square.area());
        is_whole.then(|| Patch::of(&self.water, square))?
    }
}

/// Clients repeat this with their own copies, so the order matters.
fn step_water(
    mut surface: ResMut<WaterSurface>,
    index: Res<SpatialIndex>,
    outbox: Res<Outbox>,
    landscape: Res<Landscape>,
    active: Res<ActiveRegions>,
    now: Res<Now>,
    mut bodies: Query<(&mut Body, &Mass, &Position), Without<Dormant>>,
) {
    let WaterSurface { water, lone } = &mut *surface;
    // Wakes are faint, and along the open world's rivers they would keep most of the
    // water awake. There, each client makes those in its own view.
    let is_open_world = matches!(*active, ActiveRegions::Regions(_));
    water.set_thrifty(is_open_world);
    let wake_area = (!is_open_world).then(|| landscape.map.bounds());
    let wakes = wake_area
        .into_iter()
        .flat_map(|area| landscape.traffic.wakes(area, **now));
    lone.catch_up(water, **now, &index, &landscape.map);
    for &splash in &outbox.splashes {
        let age = beat::age_of(splash, &outbox.effects);
        if is_open_world
            && age == Ticks(0)
            && lone.take(splash, water, **now, &index, &landscape.map)
        {
            continue;
        }
        // A ring that begins old gives at once the push that it would have given so far.
        water.splash_aged(splash, age, &landscape.map, |ring| {
            for (mut body, mass, &Position(at)) in &mut bodies {
                body.force += mass.wave_force(ring.flux(at));
            }
        });
    }
    for wake in wakes {
        water.splash(wake, &landscape.map);
    }
    water.step(&landscape.map);
}

fn raise_dam(added: On<Add, Dam>, things: Query<&Position>, mut water: ResMut<WaterSurface>) {
    if let Ok(position) = things.get(added.entity) {
        water.set_dam(Tile::containing(position.0), true);
    }
}

fn lift_dam(removed: On<Remove, Dam>, things: Query<&Position>, mut water: ResMut<WaterSurface>) {
    if let Ok(position) = things.get(removed.entity) {
        water.set_dam(Tile::containing(position.0), false);
    }
}
