//! Some levels tie the players together in pairs.

use bevy::prelude::*;
use tugpond_shared::map::Terrain;
use tugpond_shared::state::PropId;

use super::{Line, Tie};
use crate::game::flow::Rules;
use crate::game::frog::Frog;
use crate::game::world::{Around, Id, Position};

/// On the first frog of a pair: the rope to its partner.
#[derive(Component)]
pub(super) struct Tether(Entity);

/// A tether that was cut, or lost with a life, is tied again when the two are close and off the road.
pub(super) fn tie_pairs(
    mut commands: Commands,
    around: Around,
    rules: Res<Rules>,
    frogs: Query<(Entity, &Frog, &Id, &Position, Option<&Tether>)>,
    lines: Query<(), With<Line>>,
) {
    let Some(length) = rules.tether else { return };
    let mut frogs: Vec<_> = frogs.iter().collect();
    frogs.sort_by_key(|(_, frog, ..)| frog.player);
    for &[
        (entity, first, first_id, here, tether),
        (_, second, second_id, there, _),
    ] in frogs.as_chunks().0
    {
        let is_ready = |frog: &Frog, at: &Position| {
            frog.is_in_play() && around.land.map.terrain_at(at.0) != Terrain::Road
        };
        if tether.is_some_and(|tether| lines.contains(tether.0))
            || here.distance(there.0) > length
            || !is_ready(first, here)
            || !is_ready(second, there)
        {
            continue;
        }
        let end = |id: &Id, at: &Position| (Tie::centre_of(PropId::Thing(**id)), at.0);
        let line = commands
            .spawn(Line::new(
                [end(first_id, here), end(second_id, there)],
                length,
            ))
            .id();
        commands.entity(entity).insert(Tether(line));
    }
}
