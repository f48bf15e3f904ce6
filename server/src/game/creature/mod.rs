//! Animals that live outside the lanes.

mod crocodile;
mod fly;
mod snake;

use bevy::prelude::*;

pub(super) use self::crocodile::{Crocodile, crocodile};
pub(super) use self::snake::snake;
use super::schedule::{GameSystems, Step};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((crocodile::plugin, fly::plugin));
    app.add_systems(
        Step,
        (
            crocodile::listen,
            crocodile::swim,
            snake::slither,
            fly::land_on_flies,
        )
            .chain()
            .in_set(GameSystems::Creatures),
    );
}
