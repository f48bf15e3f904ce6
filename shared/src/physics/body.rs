//! Things with mass: pulled by ropes, pushed by waves, carried by currents, slowed by the ground.

use bevy::ecs::component::Component;
use bevy::math::Vec2;

use crate::component::Mass;
use crate::state::{Condition, FrogState, PropId};
use crate::surroundings::Surroundings;
use crate::units::{TICK_SECONDS, TILE, Ticks, Tile};

/// World units a second. Slow enough that nothing passes through a tile or a post in one tick.
const MAX_SPEED: f32 = 12.0 * TILE;
/// Below this many world units a second, a body that nothing drives stops.
const REST_SPEED: f32 = 0.25;
/// Newtons for each unit of the waves' energy flux.
const WAVE_PUSH: f32 = 110.0;
/// The most that waves push, in newtons, however wild they are.
const MAX_WAVE_PUSH: f32 = 14.0;
/// How many times more tall grass drags on cargo than bare ground does.
const TALL_GRASS_DRAG: f32 = 2.5;
/// The share of its usual drag that water has on a body that planes.
const PLANING_DRAG: f32 = 0.28;
/// A body that has lain still for this long is updated only on every so many ticks, until pulled.
const DOZE_AFTER: Ticks = Ticks::from_seconds(0.5);
const DOZE_TICKS: u32 = 4;

/// The motion of a thing that has a [`Mass`].
#[derive(Component, Clone, Copy, Debug, Default)]
#[non_exhaustive]
pub struct Body {
    /// World units a second.
    pub velocity: Vec2,
    pub support: Support,
    /// Newtons that are to act in this tick.
    pub force: Vec2,
    /// The newtons with which ropes pull on it in this tick, whatever supports it.
    pub pull: Vec2,
    /// How many ropes share its mass.
    pub ropes: u16,
    /// It rides on top of the water, which hardly slows it.
    is_planing: bool,
    /// For how long it has lain where it is.
    pub(super) still: Ticks,
}

/// Who takes the forces on a body.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Support {
    /// It does.
    #[default]
    Loose,
    /// The ground does.
    Planted,
    /// Its carrier does.
    Aboard(PropId),
}

impl Body {
    pub fn moving(velocity: Vec2) -> Body {
        Body {
            velocity,
            ..Body::default()
        }
    }

    /// Whether it sits this tick out.
    pub fn is_dozing(&self) -> bool {
        self.still > DOZE_AFTER && !self.still.0.is_multiple_of(DOZE_TICKS)
    }

    /// Whether it has lain still for a while, with nothing tied to it.
    pub fn is_at_rest(&self) -> bool {
        self.still > DOZE_AFTER && self.ropes == 0
    }

    /// Gives a frog's body the support that goes with the frog's condition.
    pub fn follow(&mut self, frog: &FrogState) {
        self.is_planing = frog.condition == Condition::Skimming;
        self.support = match (frog.condition, frog.gait.ride) {
            (
                Condition::Skidding
                | Condition::Swimming { .. }
                | Condition::Skimming
                | Condition::Dazed { .. },
                _,
            ) => Support::Loose,
            (_, Some(ride)) => Support::Aboard(ride.carrier),
            (_, None) => Support::Planted,
        };
    }

    /// Turns this tick's forces into velocity. `flux` gives that of the waves at `at`.
    pub fn accelerate(
        &mut self,
        mass: &Mass,
        at: Vec2,
        floats: bool,
        around: &impl Surroundings,
        flux: impl FnOnce() -> Vec2,
    ) {
        let force = std::mem::take(&mut self.force);
        if self.support != Support::Loose {
            (self.velocity, self.still) = (Vec2::ZERO, Ticks(0));
            return;
        }
        let is_still = force == Vec2::ZERO && self.velocity == Vec2::ZERO;
        self.still = Ticks(if is_still {
            self.still.0.wrapping_add(1)
        } else {
            0
        });
        if self.is_dozing() {
            return;
        }
        let tile = Tile::containing(at);
        let current = around
            .map()
            .current_at(at)
            .filter(|_| floats || !around.is_dry(tile));
        let velocity = match current {
            Some(current) => {
                let drag = mass.water_drag * if self.is_planing { PLANING_DRAG } else { 1.0 };
                let kicked = self.velocity - current + kick(mass, force + mass.wave_force(flux()));
                current + slowed(mass, kicked, drag)
            }
            None => {
                let thickness = if around.map().ground(tile).has_tall_grass() {
                    TALL_GRASS_DRAG
                } else {
                    1.0
                };
                let sliding = slowed(
                    mass,
                    self.velocity + kick(mass, force),
                    mass.land_drag * thickness,
                );
                sliding.move_towards(Vec2::ZERO, kick(mass, Vec2::X * mass.friction).x)
            }
        };
        self.velocity = if velocity.length() < REST_SPEED {
            Vec2::ZERO
        } else {
            velocity.clamp_length_max(MAX_SPEED)
        };
    }
}

impl Mass {
    /// The newtons with which waves of that energy `flux` push it.
    pub fn wave_force(&self, flux: Vec2) -> Vec2 {
        (flux * WAVE_PUSH).clamp_length_max(MAX_WAVE_PUSH) * self.beam
    }
}

/// The velocity that `force` adds in a tick.
fn kick(mass: &Mass, force: Vec2) -> Vec2 {
    force * (TILE * TICK_SECONDS / mass.kilograms)
}

/// Implicit, so that no drag is too strong to be stable.
fn slowed(mass: &Mass, velocity: Vec2, drag: f32) -> Vec2 {
    velocity / (1.0 + drag * TICK_SECONDS / mass.kilograms)
}
