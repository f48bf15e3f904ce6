//! A wave beats bracing: the rule of the games that are played on the water.

use bevy::prelude::*;
use tugpond_shared::component::Position;
use tugpond_shared::party::Ring;

use super::PartyState;
use super::hits::Throw;
use super::rings::Rings;
use crate::game::frog::Frog;
use crate::game::world::{Now, WaterSurface};

/// Lower waves throw nobody. In open water a stomp's is higher as far as a ring reaches.
const THROWING_HEIGHT: f32 = 0.3;
const TILES_WHEN_BRACED: u8 = 2;
const TILES_WHEN_LOOSE: u8 = 1;

/// A loose frog bobs over all but the nearest stomps. The water has the last word, so reeds and
/// rocks give shelter.
pub(super) fn wash(
    mut commands: Commands,
    now: Res<Now>,
    party: Res<PartyState>,
    rings: Res<Rings>,
    water: Res<WaterSurface>,
    frogs: Query<(&Frog, &Position)>,
) {
    for (frog, &Position(at)) in frogs.iter().filter(|(frog, _)| frog.is_standing()) {
        let (reach, tiles) = match frog.gait.braced {
            true => (Ring::REACH, TILES_WHEN_BRACED),
            false => (Ring::CLOSE, TILES_WHEN_LOOSE),
        };
        let ring = (rings.iter()).find(|ring| {
            party.status.are_rivals(ring.by, frog.player)
                && ring.centre.distance(at) <= reach
                && ring.is_passing(at, **now)
        });
        if let Some(ring) = ring.filter(|_| water.roughness(at) >= THROWING_HEIGHT) {
            commands.trigger(Throw {
                victim: frog.player,
                by: ring.by,
                direction: (at - ring.centre).normalize_or(-frog.gait.facing.vector()),
                tiles,
            });
        }
    }
}
