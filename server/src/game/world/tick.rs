//! The clock.

use bevy::prelude::*;
use tugpond_shared::units::Tick;

use super::Outbox;
use crate::game::schedule::{GameSystems, Step};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Step, begin_tick.in_set(GameSystems::Begin));
}

/// The tick being made, or between steps the last one made.
#[derive(Resource, Clone, Copy, Deref)]
pub(in crate::game) struct Now(pub(in crate::game) Tick);

fn begin_tick(mut now: ResMut<Now>, mut outbox: ResMut<Outbox>) {
    now.0.0 += 1;
    outbox.effects.clear();
    outbox.splashes.clear();
}
