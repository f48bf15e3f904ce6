//! Whether frogs from other machines may pull a frog.

use bevy::prelude::*;
use tugpond_shared::state::Condition;

use super::Frog;
use crate::game::world::Rules;

/// What the frog's player allows.
#[derive(Component, Default)]
pub(super) struct AllowsPulling(bool);

pub(in crate::game) fn allow_pulling(mut frog: EntityWorldMut, allow: bool) {
    if let Ok((mut frog, mut allows)) = frog.get_components_mut::<(&mut Frog, &mut AllowsPulling)>()
    {
        (frog.pullable, allows.0) = (allow, allow);
    }
}

/// Anybody may pull a frog that needs rescue, and may go on until it is back on its feet.
pub(super) fn update_pullable(rules: Res<Rules>, mut frogs: Query<(&mut Frog, &AllowsPulling)>) {
    for (mut frog, allows) in &mut frogs {
        let is_being_landed = frog.pullable && frog.condition == Condition::Skidding;
        frog.pullable = allows.0
            || rules.moves.anyone_may_pull
            || frog.condition.needs_rescue()
            || is_being_landed;
    }
}
