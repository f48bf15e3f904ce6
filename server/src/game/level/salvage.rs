//! A level's nugget that sinks reappears where it began, so the level can still be won. So does the
//! floater that it began on, or that went under with it.

use bevy::prelude::*;
use tugpond_shared::component::{Carries, Hull, Position, Replicated};
use tugpond_shared::effect::EffectKind;
use tugpond_shared::state::ThingState;
use tugpond_shared::units::TILE;

use super::Placed;
use crate::game::body::NuggetSank;
use crate::game::world::Outbox;

/// A swamped floater this many world units from the nugget went under with it.
const WRECK_RADIUS: f32 = 2.0 * TILE;

/// A floater that was put back in this tick has no `Hull` yet, so a pile puts each back only once.
pub(super) fn put_back_sunken_nuggets(
    sank: On<NuggetSank>,
    mut commands: Commands,
    mut outbox: ResMut<Outbox>,
    nuggets: Query<(&Placed, &Position)>,
    floaters: Query<(Entity, &Placed, &Position, &Replicated), With<Hull>>,
) {
    let Ok((nugget, lost_at)) = nuggets.get(sank.entity) else {
        return;
    };
    let Some((origin, state)) = nugget.0.appearance() else {
        return;
    };
    nugget.spawn(&mut commands, origin, state);
    outbox.effect(EffectKind::Spawned, origin, None);
    for (entity, floater, position, now) in &floaters {
        let Some((berth, state)) = floater.0.appearance() else {
            continue;
        };
        let began_under_it = berth.distance(origin) < ThingState::MAX_REACH
            && state.shape(berth).distance(origin) < 0.0;
        let sank_with_it = position.distance(lost_at.0) < WRECK_RADIUS && !now.has::<Carries>();
        if began_under_it || sank_with_it {
            commands.entity(entity).try_despawn();
            floater.spawn(&mut commands, berth, state);
        }
    }
}
