//! Snakes patrol on land, and go for any frog that is not hidden in tall grass.

use bevy::prelude::*;
use tugpond_shared::component::{Position, Replicated};
use tugpond_shared::map::Terrain;
use tugpond_shared::state::ThingState;
use tugpond_shared::units::{Angle, TICK_SECONDS, TILE, Tile};

use crate::game::frog::Frog;
use crate::game::world::Landscape;

const SIGHT: f32 = 3.0 * TILE;
/// It gives up on a frog that is farther than this from its beat.
const TERRITORY: f32 = 3.0 * TILE;
/// World units a second.
const PATROL_SPEED: f32 = 1.2 * TILE;
const CHASE_SPEED: f32 = 2.4 * TILE;

/// It is on its way to the second of these.
#[derive(Component)]
pub(super) struct Beat([Vec2; 2]);

pub(in crate::game) fn snake(from: Vec2, to: Vec2) -> impl Bundle {
    (
        Position(from),
        Replicated(ThingState::Snake {
            heading: Angle::of(to - from),
        }),
        Beat([from, to]),
    )
}

impl Beat {
    fn distance(&self, point: Vec2) -> f32 {
        let [from, to] = self.0;
        let along = (point - from).dot(to - from) / from.distance_squared(to).max(f32::EPSILON);
        point.distance(from.lerp(to, along.clamp(0.0, 1.0)))
    }
}

pub(super) fn slither(
    landscape: Res<Landscape>,
    mut snakes: Query<(&mut Beat, &mut Position, &mut Replicated), Without<Frog>>,
    frogs: Query<(&Frog, &Position)>,
) {
    let is_land = |point| {
        matches!(
            landscape.map.terrain_at(point),
            Terrain::Grass | Terrain::Road
        )
    };
    for (mut beat, mut position, mut state) in &mut snakes {
        let here = position.0;
        let prey = (frogs
            .iter()
            .filter(|(frog, _)| frog.is_in_play())
            .map(|(_, at)| at.0))
        .filter(|at| at.distance(here) < SIGHT && beat.distance(*at) < TERRITORY)
        .filter(|at| is_land(*at) && !landscape.map.ground(Tile::containing(*at)).has_tall_grass())
        .min_by(|a, b| {
            a.distance_squared(here)
                .total_cmp(&b.distance_squared(here))
        });
        let (goal, speed) = prey.map_or((beat.0[1], PATROL_SPEED), |prey| (prey, CHASE_SPEED));
        let next = here.move_towards(goal, speed * TICK_SECONDS);
        if next != here && is_land(next) {
            position.0 = next;
            state.0 = ThingState::Snake {
                heading: Angle::of(goal - here),
            };
        } else if prey.is_none() {
            beat.0.reverse();
        }
    }
}
