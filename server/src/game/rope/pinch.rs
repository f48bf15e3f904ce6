//! A gate that shuts on a rope holds it fast until it opens again.

use bevy::prelude::*;
use tugpond_shared::component::{BlocksRopes, Position};
use tugpond_shared::effect::EffectKind;
use tugpond_shared::rope::Grip;
use tugpond_shared::units::Tile;

use super::TiedRope;
use crate::game::world::Outbox;

pub(super) fn pinch(
    shut: On<Add, BlocksRopes>,
    gates: Query<&Position, Without<TiedRope>>,
    mut ropes: Query<&mut TiedRope>,
    mut outbox: ResMut<Outbox>,
) {
    let Ok(&Position(gate)) = gates.get(shut.entity) else {
        return;
    };
    for mut tied in &mut ropes {
        let mark = tied.rope.mark_near(gate);
        if let Some(point) = tied.rope.at_mark(mark)
            && Tile::containing(point.position) == Tile::containing(gate)
        {
            tied.pinches.push((shut.entity, mark));
            outbox.effect(EffectKind::RopePinched, point.position, None);
        }
    }
}

/// Begins each rope's grips for this tick with those of the gates that are still shut.
pub(super) fn hold_fast(mut ropes: Query<&mut TiedRope>, shut: Query<(), With<BlocksRopes>>) {
    for mut tied in &mut ropes {
        let TiedRope { pinches, grips, .. } = &mut *tied;
        pinches.retain(|(gate, _)| shut.contains(*gate));
        grips.clear();
        grips.extend(pinches.iter().map(|(_, mark)| Grip::fast(*mark)));
    }
}
