//! The modes. Each is a `load` that states its terms, and a plugin if it has rules of its own.

pub(super) mod arcade;
pub(super) mod campaign;
pub(super) mod party;
pub(super) mod together;
pub(super) mod wilds;

use bevy::prelude::*;
use tugpond_shared::status::Mode;

use super::level::Loaded;
use super::schedule::{GameSystems, Step};

/// The systems of one mode. They run only while it is on.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
struct ModeSystems(Mode);

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((
        arcade::plugin,
        party::plugin,
        together::plugin,
        wilds::plugin,
    ));
}

/// Adds systems that run, in the order given, only while `mode` is on.
fn add_mode_systems<M>(
    app: &mut App,
    mode: Mode,
    systems: impl IntoScheduleConfigs<bevy::ecs::system::ScheduleSystem, M>,
) {
    let set = ModeSystems(mode)
        .run_if(move |loaded: Res<Loaded>| loaded.message.mode == mode)
        .in_set(GameSystems::Mode);
    app.configure_sets(Step, set);
    // No two modes are on at once, so their order among themselves cannot matter.
    app.add_systems(
        Step,
        systems
            .chain()
            .in_set(ModeSystems(mode))
            .ambiguous_with(GameSystems::Mode),
    );
}
