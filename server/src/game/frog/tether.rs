//! Some levels tie the players together in pairs.

use std::collections::BTreeMap;

use bevy::prelude::*;
use tugpond_shared::component::Position;
use tugpond_shared::map::Terrain;
use tugpond_shared::state::{PlayerId, PropId, ThingId};
use tugpond_shared::units::TILE;

use super::{Frog, Starts};
use crate::game::rope::{Tie, TiedRope};
use crate::game::world::{SpatialQuery, TetherRule, Tying};

/// World units from its own start within which a frog counts as at the checkpoint.
const AT_CHECKPOINT: f32 = 2.5 * TILE;

/// On the first frog of a pair: the rope to its partner.
#[derive(Component)]
pub(super) struct Tether(Entity);

/// Who is tied to whom. No player is the first of two pairs.
pub(super) fn pairs(mut players: Vec<PlayerId>, rule: Option<TetherRule>) -> Vec<[PlayerId; 2]> {
    let Some(rule) = rule else {
        return Vec::new();
    };
    players.sort_unstable();
    let (pairs, odd) = players.as_chunks::<2>();
    let odd_pair = (odd.first().zip(pairs.last()))
        .filter(|_| rule.tying == Tying::AtCheckpoints)
        .map(|(odd, [_, last])| [*odd, *last]);
    pairs.iter().copied().chain(odd_pair).collect()
}

/// A tether that was cut, or lost with a life, is tied again when the two are close.
pub(super) fn tie_pairs(
    mut commands: Commands,
    around: SpatialQuery,
    starts: Res<Starts>,
    frogs: Query<(Entity, &Frog, &ThingId, &Position, Option<&Tether>)>,
    ropes: Query<&TiedRope>,
) {
    let Some(rule) = around.rules.tether else {
        return;
    };
    let is_ready = |frog: &Frog, at: Vec2| {
        let is_at_checkpoint = starts.for_player(frog.player).centre().distance(at) < AT_CHECKPOINT;
        frog.is_in_play()
            && around.landscape.map.terrain_at(at) != Terrain::Road
            && (rule.tying == Tying::Anywhere || is_at_checkpoint)
    };
    let frogs: BTreeMap<PlayerId, _> = frogs.iter().map(|frog| (frog.1.player, frog)).collect();
    let pairs = pairs(frogs.keys().copied().collect(), Some(rule));
    // Joining and leaving change who is paired with whom, and whole levels rely on the right pairs.
    for &(_, frog, .., tether) in frogs
        .values()
        .filter(|_| rule.tying == Tying::AtCheckpoints)
    {
        let partner = (pairs.iter().find(|[first, _]| *first == frog.player))
            .map(|[_, second]| PropId::Thing(*frogs[second].2));
        if let Some(&Tether(rope)) = tether
            && ropes.get(rope).is_ok_and(|tied| tied.ends()[1] != partner)
        {
            commands.entity(rope).despawn();
        }
    }
    for pair in pairs {
        let pair = pair.map(|player| frogs[&player]);
        let [(entity, .., tether), _] = pair;
        let ends = pair.map(|(_, _, id, at, _)| (Tie::centre_of(PropId::Thing(*id)), at.0));
        if tether.is_some_and(|tether| ropes.contains(tether.0))
            || ends[0].1.distance(ends[1].1) > rule.length
            || !pair.iter().all(|(_, frog, _, at, _)| is_ready(frog, at.0))
        {
            continue;
        }
        let rope = commands.spawn(TiedRope::new(ends, rule.length)).id();
        commands.entity(entity).insert(Tether(rope));
    }
}
