//! Water wheels: flywheels that the current turns and that waves kick round.

use bevy::prelude::*;
use tugpond_shared::component::{Position, Replicated};
use tugpond_shared::machine::Gauge;
use tugpond_shared::state::ThingState;
use tugpond_shared::units::{Angle, TICK_SECONDS, TILE};

use crate::game::world::{CanSleep, Dormant, Landscape, WaterSurface};

/// World units a second at the rim, which no waves can make it pass.
const TOP_SPEED: f32 = 1.6 * TILE;
/// Seconds in which it comes most of the way to the speed of the current.
const INERTIA: f32 = 4.0;
/// World units a second squared, for each unit of the waves' energy flux. A ratchet lets waves from
/// any side turn it the same way.
const WAVE_KICK: f32 = 900.0;
const MAX_WAVE_KICK: f32 = 90.0;
/// Below this many world units a second, friction stops a wheel that nothing drives.
const STALL_SPEED: f32 = 1.5;
/// In world units.
const RADIUS: f32 = 16.0;

#[derive(Component, Default)]
#[require(CanSleep)]
pub(super) struct Flywheel {
    /// World units a second at the rim.
    speed: f32,
    radians: f32,
}

impl Flywheel {
    /// World units a second at the rim, for a wheel at `at`. Where nobody is near there are no
    /// waves, so a dormant one goes with the current.
    pub(super) fn speed(&self, at: Vec2, is_dormant: bool, landscape: &Landscape) -> f32 {
        match is_dormant {
            true => current_speed(at, landscape),
            false => self.speed,
        }
    }
}

pub(super) fn current_speed(at: Vec2, landscape: &Landscape) -> f32 {
    landscape.map.current_at(at).map_or(0.0, Vec2::length)
}

pub(super) fn turn(
    landscape: Res<Landscape>,
    water: Res<WaterSurface>,
    mut wheels: Query<(&mut Flywheel, &Position, &mut Replicated), Without<Dormant>>,
) {
    for (mut flywheel, &Position(at), mut state) in &mut wheels {
        let drag = (current_speed(at, &landscape) - flywheel.speed) / INERTIA;
        let kick = (water.flux(at).length() * WAVE_KICK).min(MAX_WAVE_KICK);
        flywheel.speed = match (flywheel.speed + (drag + kick) * TICK_SECONDS).min(TOP_SPEED) {
            ..STALL_SPEED if drag + kick < 0.0 => 0.0,
            speed => speed,
        };
        flywheel.radians =
            (flywheel.radians + flywheel.speed / RADIUS * TICK_SECONDS) % std::f32::consts::TAU;
        if let ThingState::Wheel(mut wheel) = state.0 {
            wheel.turn = Angle::from_radians(flywheel.radians);
            wheel.speed = Gauge::new(flywheel.speed / TOP_SPEED);
            state.set_if_neq(Replicated(ThingState::Wheel(wheel)));
        }
    }
}
