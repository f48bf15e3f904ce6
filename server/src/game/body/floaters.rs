//! Pads, rafts and logs. A loaded one rides low, and a big enough wave swamps a loaded pad.

use bevy::prelude::*;
use tugpond_shared::effect::EffectKind;
use tugpond_shared::state::ThingState;
use tugpond_shared::units::{Tick, Ticks};

use super::{Body, Heft, Nugget, Support, Waterborne};
use crate::game::world::{Around, Dormant, Look, Outbox, Pond, Position};

/// The wave height that would swamp cargo that weighs nothing. Heavier loads have less to spare.
const FREEBOARD: f32 = 3.0;
const SWAMPED_FOR: Ticks = Ticks::from_seconds(1.5);

#[derive(Component)]
pub(super) struct Hull {
    /// The kilograms under which it sinks even in still water.
    capacity: f32,
    load: f32,
    has_cargo: bool,
    swamped_until: Tick,
}

/// A pad, a raft, or else a log.
pub(in crate::game) fn floater(position: Vec2, state: ThingState) -> impl Bundle {
    let (kilograms, water_drag, beam, capacity) = match state {
        ThingState::Pad { .. } => (4.0, 7.0, 1.0, 40.0),
        ThingState::Raft { .. } => (12.0, 16.0, 1.6, 160.0),
        _ => (25.0, 35.0, 2.0, f32::INFINITY),
    };
    (
        Position(position),
        Look(state),
        Body::default(),
        Waterborne,
        Heft {
            kilograms,
            friction: 40.0,
            land_drag: 80.0,
            water_drag,
            beam,
        },
        Hull {
            capacity,
            load: 0.0,
            has_cargo: false,
            swamped_until: Tick::default(),
        },
    )
}

pub(super) fn weigh_down(
    around: Around,
    pond: Res<Pond>,
    mut outbox: ResMut<Outbox>,
    riders: Query<(&Body, &Heft, Has<Nugget>), Without<Dormant>>,
    mut hulls: Query<(&mut Hull, &mut Look, &Position), Without<Dormant>>,
) {
    for (body, heft, is_cargo) in &riders {
        if let Support::Aboard(carrier) = body.support
            && let Some((mut hull, ..)) = around
                .entity(carrier)
                .and_then(|carrier| hulls.get_mut(carrier).ok())
        {
            hull.load += heft.kilograms;
            hull.has_cargo |= is_cargo;
        }
    }
    for (mut hull, mut look, position) in &mut hulls {
        let burden = std::mem::take(&mut hull.load) / hull.capacity;
        let has_cargo = std::mem::take(&mut hull.has_cargo);
        let mut state = look.0;
        let (ThingState::Pad { load, .. } | ThingState::Raft { load, .. }) = &mut state else {
            continue;
        };
        // A raft rides out any wave, or bracing on the bank to unload it would sink its cargo.
        let is_awash = has_cargo
            && matches!(look.0, ThingState::Pad { .. })
            && pond.roughness(position.0) > FREEBOARD * (1.0 - burden);
        if burden >= 1.0 || is_awash {
            hull.swamped_until = **around.now + SWAMPED_FOR;
            outbox.effect(EffectKind::Swamped, position.0, None);
        }
        *load = if **around.now < hull.swamped_until {
            ThingState::SWAMPED
        } else {
            (burden * f32::from(ThingState::SWAMPED - 1)) as u8
        };
        look.set_if_neq(Look(state));
    }
}
