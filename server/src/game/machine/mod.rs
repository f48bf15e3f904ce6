//! Machines: switches sense weight, pull or waves, and move the barriers that share their link.

mod barrier;
mod switch;

use bevy::prelude::*;

pub(super) use self::barrier::{Actuator, LinkRange};
pub(super) use self::switch::{Sense, Sensor};
use super::schedule::{GameSystems, Step};
use super::world::{Dormant, publish};

pub(super) fn plugin(app: &mut App) {
    let has_machines = |machines: Query<
        (),
        (Or<(With<Sensor>, With<Actuator>)>, Without<Dormant>),
    >| !machines.is_empty();
    app.add_systems(
        Step,
        (
            switch::sense,
            barrier::drive,
            publish,
            barrier::still_rivers,
        )
            .chain()
            .run_if(has_machines)
            .in_set(GameSystems::Machines),
    );
}
