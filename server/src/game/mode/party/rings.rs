//! Remembers recent stomps, so that a wave's work can be put down to the frog that made it.

use bevy::prelude::*;
use tugpond_shared::party::Ring;
use tugpond_shared::state::PlayerId;

use super::state::PartyState;
use crate::game::frog::Stomped;
use crate::game::level::Unloaded;
use crate::game::world::Now;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<Rings>();
    app.add_observer(remember);
    app.add_observer(|_: On<Unloaded>, mut rings: ResMut<Rings>| rings.0.clear());
}

/// Oldest first.
#[derive(Resource, Default, Deref)]
pub(super) struct Rings(Vec<Ring>);

fn remember(
    stomp: On<Stomped>,
    now: Res<Now>,
    party: Option<Res<PartyState>>,
    mut rings: ResMut<Rings>,
    players: Query<&PlayerId>,
) {
    if let (Some(_), Ok(&by)) = (party, players.get(stomp.frog)) {
        rings.0.retain(|ring| !ring.has_faded(**now));
        rings.0.push(Ring::new(by, stomp.at, **now));
    }
}
