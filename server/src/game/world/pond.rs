//! The one true water.

use bevy::prelude::*;
use tugpond_shared::state::ThingState;
use tugpond_shared::units::Tile;
use tugpond_shared::water::Water;

use super::{Attention, Land, Look, Now, Outbox, Position};
use crate::game::schedule::{GameSystems, Step};

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Pond>();
    app.add_systems(Step, stir.in_set(GameSystems::Water));
    app.add_observer(dam_at_stepping_stones);
}

#[derive(Resource, Default, Deref, DerefMut)]
pub(in crate::game) struct Pond(Water);

/// Clients repeat this with their own copies, so the order matters.
fn stir(
    mut pond: ResMut<Pond>,
    outbox: Res<Outbox>,
    land: Res<Land>,
    attention: Res<Attention>,
    now: Res<Now>,
) {
    // Wakes are faint, and along the open world's rivers they would keep most of the
    // water awake. There, each client makes those in its own view.
    let is_open_world = matches!(*attention, Attention::Regions(_));
    pond.set_thrifty(is_open_world);
    let stirred = (!is_open_world).then(|| land.map.bounds());
    let wakes = stirred
        .into_iter()
        .flat_map(|area| land.traffic.wakes(area, **now));
    for splash in outbox.splashes.iter().copied().chain(wakes) {
        pond.splash(splash, &land.map);
    }
    pond.step(&land.map);
}

fn dam_at_stepping_stones(
    added: On<Add, Look>,
    things: Query<(&Position, &Look)>,
    mut pond: ResMut<Pond>,
) {
    if let Ok((position, Look(ThingState::SteppingStone))) = things.get(added.entity) {
        pond.set_dam(Tile::containing(position.0), true);
    }
}
