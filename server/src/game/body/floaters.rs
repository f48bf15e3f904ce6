//! Pads, rafts and logs. A loaded one rides low, and a big enough wave swamps a loaded pad.

use bevy::prelude::*;
use tugpond_shared::component::{Cargo, Hull, Mass, Position, Replicated};
use tugpond_shared::effect::EffectKind;
use tugpond_shared::state::ThingState;
use tugpond_shared::units::{Tick, Ticks};

use super::{Body, Support};
use crate::game::world::{Dormant, Outbox, SpatialQuery, WaterSurface};

/// The wave height that would swamp cargo that weighs nothing. Heavier loads have less to spare.
const FREEBOARD: f32 = 3.0;
const SWAMPED_FOR: Ticks = Ticks::from_seconds(1.5);

/// What a hull has aboard. The first two are added up anew in each tick.
#[derive(Component, Default)]
pub(super) struct Load {
    kilograms: f32,
    has_cargo: bool,
    swamped_until: Tick,
}

/// A thing whose state gives it a [`Hull`].
pub(in crate::game) fn floater(position: Vec2, state: ThingState) -> impl Bundle {
    (
        Position(position),
        Replicated(state),
        Body::default(),
        Load::default(),
    )
}

pub(super) fn weigh_down(
    around: SpatialQuery,
    water: Res<WaterSurface>,
    mut outbox: ResMut<Outbox>,
    riders: Query<(&Body, &Mass, Has<Cargo>), Without<Dormant>>,
    mut hulls: Query<(&mut Load, &Hull, &mut Replicated, &Position), Without<Dormant>>,
) {
    for (body, mass, is_cargo) in &riders {
        if let Support::Aboard(carrier) = body.support
            && let Some((mut aboard, ..)) = around
                .entity(carrier)
                .and_then(|carrier| hulls.get_mut(carrier).ok())
        {
            aboard.kilograms += mass.kilograms;
            aboard.has_cargo |= is_cargo;
        }
    }
    for (mut aboard, hull, mut replicated, position) in &mut hulls {
        let burden = std::mem::take(&mut aboard.kilograms) / hull.capacity;
        let has_cargo = std::mem::take(&mut aboard.has_cargo);
        let mut state = replicated.0;
        let (ThingState::Pad { load, .. } | ThingState::Raft { load, .. }) = &mut state else {
            continue;
        };
        let is_awash =
            has_cargo && hull.is_low && water.roughness(position.0) > FREEBOARD * (1.0 - burden);
        if burden >= 1.0 || is_awash {
            aboard.swamped_until = **around.now + SWAMPED_FOR;
            outbox.effect(EffectKind::Swamped, position.0, None);
        }
        *load = if **around.now < aboard.swamped_until {
            ThingState::SWAMPED
        } else {
            (burden * f32::from(ThingState::SWAMPED - 1)) as u8
        };
        replicated.set_if_neq(Replicated(state));
    }
}
