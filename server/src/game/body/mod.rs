//! Things with mass: pulled by ropes, pushed by waves, carried by currents, slowed by the ground.

mod cargo;
mod collide;
mod floaters;
mod stone_box;

use bevy::prelude::*;
use tugpond_shared::component::{Floats, Mass, Position};
use tugpond_shared::state::PropId;
use tugpond_shared::surroundings::Surroundings;
use tugpond_shared::units::{TICK_SECONDS, TILE, Ticks, Tile};

pub(super) use self::cargo::{Nugget, NuggetSank, nugget};
pub(super) use self::collide::MayLeaveMap;
pub(super) use self::floaters::floater;
pub(super) use self::stone_box::{BoxSank, Shoved, stone_box};
use super::schedule::{GameSystems, Step};
use super::world::{CanSleep, Dormant, SpatialQuery, WaterSurface, publish};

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

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(stone_box::plugin);
    app.add_systems(
        Step,
        (
            accelerate,
            collide::move_and_collide,
            stone_box::slide,
            stone_box::sink,
        )
            .chain()
            .in_set(GameSystems::Move),
    );
    app.add_systems(
        Step,
        (
            publish,
            cargo::ride,
            cargo::sink,
            floaters::weigh_down,
            publish,
        )
            .chain()
            .in_set(GameSystems::Loads),
    );
}

/// The motion of a thing that has a [`Mass`].
#[derive(Component, Clone, Copy, Debug, Default)]
#[require(CanSleep)]
pub(super) struct Body {
    /// World units a second.
    pub(super) velocity: Vec2,
    pub(super) support: Support,
    /// Newtons that are to act in this tick.
    pub(super) force: Vec2,
    /// The newtons with which ropes pull on it in this tick, whatever supports it.
    pub(super) pull: Vec2,
    /// How many ropes share its mass.
    pub(super) ropes: u16,
    /// It rides on top of the water, which hardly slows it.
    pub(super) is_planing: bool,
    /// For how long it has lain where it is.
    pub(super) still: Ticks,
}

impl Body {
    /// Whether it sits this tick out.
    fn is_dozing(&self) -> bool {
        self.still > DOZE_AFTER && !self.still.0.is_multiple_of(DOZE_TICKS)
    }
}

/// Who takes the forces on a body.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Support {
    /// It does.
    #[default]
    Loose,
    /// The ground does.
    Planted,
    /// Its carrier does.
    Aboard(PropId),
}

fn accelerate(
    around: SpatialQuery,
    water: Res<WaterSurface>,
    mut bodies: Query<(&mut Body, &Mass, &Position, Has<Floats>), Without<Dormant>>,
) {
    for (mut body, mass, position, floats) in &mut bodies {
        let force = std::mem::take(&mut body.force);
        if body.support != Support::Loose {
            (body.velocity, body.still) = (Vec2::ZERO, Ticks(0));
            continue;
        }
        let is_still = force == Vec2::ZERO && body.velocity == Vec2::ZERO;
        body.still = Ticks(if is_still {
            body.still.0.wrapping_add(1)
        } else {
            0
        });
        if body.is_dozing() {
            continue;
        }
        let tile = Tile::containing(position.0);
        let current = around
            .map()
            .current_at(position.0)
            .filter(|_| floats || !around.is_dry(tile));
        let velocity = match current {
            Some(current) => {
                let waves = (water.flux(position.0) * WAVE_PUSH).clamp_length_max(MAX_WAVE_PUSH);
                let drag = mass.water_drag * if body.is_planing { PLANING_DRAG } else { 1.0 };
                let kicked = body.velocity - current + kick(mass, force + waves * mass.beam);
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
                    body.velocity + kick(mass, force),
                    mass.land_drag * thickness,
                );
                sliding.move_towards(Vec2::ZERO, kick(mass, Vec2::X * mass.friction).x)
            }
        };
        body.velocity = if velocity.length() < REST_SPEED {
            Vec2::ZERO
        } else {
            velocity.clamp_length_max(MAX_SPEED)
        };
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
