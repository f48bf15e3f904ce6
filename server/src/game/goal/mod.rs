//! What counts as getting somewhere.

mod bank;
mod crossing;

use bevy::prelude::*;

pub(super) use self::bank::Banked;
use super::schedule::{GameSystems, Step};
use super::world::{Rules, is_playing};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Step,
        (
            (
                crossing::reach_new_rows,
                crossing::reach_checkpoints,
                crossing::fill_bays,
            )
                .chain()
                .run_if(|rules: Res<Rules>| rules.is_crossing),
            bank::bank_nuggets,
        )
            .chain()
            .run_if(is_playing)
            .in_set(GameSystems::Goals),
    );
}
