//! The systems that move things with mass.

mod cargo;
mod floaters;
mod stone_box;

use bevy::prelude::*;
use tugpond_shared::component::{Floats, Mass, Position, Replicated};
pub(super) use tugpond_shared::physics::{Body, Support};
use tugpond_shared::state::{PropId, ThingId};
use tugpond_shared::surroundings::Prop;

pub(super) use self::cargo::{Nugget, NuggetSank, nugget};
pub(super) use self::floaters::floater;
pub(super) use self::stone_box::{BoxSank, Shoved, stone_box};
use super::schedule::{GameSystems, Step};
use super::world::{CanSleep, Dormant, SpatialQuery, WaterSurface, publish};

pub(super) fn plugin(app: &mut App) {
    app.register_required_components::<Body, CanSleep>();
    app.add_plugins(stone_box::plugin);
    app.add_systems(
        Step,
        (
            accelerate,
            move_and_collide,
            stone_box::slide,
            stone_box::sink,
        )
            .chain()
            .in_set(GameSystems::Move),
    );
    app.add_systems(
        Step,
        (
            publish,
            cargo::ride,
            cargo::sink,
            floaters::weigh_down,
            publish,
        )
            .chain()
            .in_set(GameSystems::Loads),
    );
}

/// The edge of the map does not stop it.
#[derive(Component, Default)]
pub(super) struct MayLeaveMap;

fn accelerate(
    around: SpatialQuery,
    water: Res<WaterSurface>,
    mut bodies: Query<(&mut Body, &Mass, &Position, Has<Floats>), Without<Dormant>>,
) {
    for (mut body, mass, &Position(at), floats) in &mut bodies {
        body.accelerate(mass, at, floats, &around, || water.flux(at));
    }
}

fn move_and_collide(
    around: SpatialQuery,
    mut bodies: Query<
        (
            &mut Body,
            &mut Position,
            &Replicated,
            &ThingId,
            Has<MayLeaveMap>,
        ),
        Without<Dormant>,
    >,
    mut contacts: Local<Vec<Prop>>,
) {
    for (mut body, mut position, state, id, may_leave) in &mut bodies {
        let me = (PropId::Thing(*id), position.0, &state.0);
        let moved = body.move_and_collide(me, may_leave, &around, &mut contacts);
        position.set_if_neq(Position(moved));
    }
}
