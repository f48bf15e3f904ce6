//! Which target the tongue would stick to. The client highlights what the server will choose.

use bevy::math::{Rect, Vec2};

use crate::map::Terrain;
use crate::state::{Condition, FrogState, ThingState};
use crate::surroundings::{Prop, Surroundings};
use crate::units::{Angle, TILE};

/// World units, to the nearest edge of the target.
pub const TONGUE_REACH: f32 = 4.0 * TILE;
/// The cosine of the widest angle that counts as in front.
const IN_FRONT: f32 = 0.64;
/// Pointing straight at a target is worth this many world units of nearness.
const ALIGNMENT_WORTH: f32 = 10.0 * TILE;
/// A friend on its feet is chosen only when nothing else is nearly as good.
const FRIEND_HANDICAP: f32 = 2.0 * TILE;
/// A nugget is chosen before a post that is nearly in line with it.
const NUGGET_FAVOUR: f32 = TILE;
/// A nugget is chosen before the floater that it lies on, even at the far corner of a raft.
const CARGO_FAVOUR: f32 = 4.0 * TILE;
/// A rider wants something to haul itself to, so it chooses last the cargo beside it and a post
/// that it has reached.
const ALONGSIDE_HANDICAP: f32 = 7.0 * TILE;
/// World units within which a rider has reached a post.
const ALONGSIDE: f32 = 1.5 * TILE;

/// The best target for `frog` at `from`. `is_neighbour` says who plays on the same machine.
pub fn best_target(
    from: Vec2,
    frog: &FrogState,
    aim: Option<Angle>,
    around: &impl Surroundings,
    is_neighbour: impl Fn(&FrogState) -> bool,
) -> Option<Prop> {
    let ahead = aim.map_or(frog.gait.facing.vector(), Angle::vector);
    // A frog that is going under grabs whatever it can, even behind it.
    let widest = if matches!(frog.condition, Condition::Swimming { .. }) {
        -1.0
    } else {
        IN_FRONT
    };
    let riding = frog.gait.ride.map(|ride| ride.carrier);
    let handicap = |prop: &Prop| match prop.state {
        ThingState::Frog(other)
            if other.player == frog.player || !(other.pullable || is_neighbour(&other)) =>
        {
            None
        }
        // One that shares the tile lies in no direction at all.
        ThingState::Frog(_) if prop.position.distance(from) < TILE / 2.0 => None,
        ThingState::Frog(other) => match other.condition {
            Condition::Swimming { .. } => Some(-FRIEND_HANDICAP),
            Condition::Afoot | Condition::Skidding => Some(FRIEND_HANDICAP),
            Condition::Dead(_) | Condition::Away => None,
        },
        ThingState::Nugget { .. } => Some(match around.carrier_under(prop.position) {
            Some(carrier) if Some(carrier.handle) == riding => ALONGSIDE_HANDICAP,
            Some(_) => -CARGO_FAVOUR,
            None => -NUGGET_FAVOUR,
        }),
        ThingState::Post if riding.is_some() && prop.position.distance(from) < ALONGSIDE => {
            Some(ALONGSIDE_HANDICAP)
        }
        state => is_sticky(state).then_some(0.0),
    };
    around
        .props_near(Rect::from_center_half_size(from, Vec2::splat(TONGUE_REACH)))
        .filter(|prop| Some(prop.handle) != riding)
        .filter_map(|prop| {
            let handicap = handicap(&prop)?;
            let distance = prop.shape().distance(from);
            let spot = sticking_point(&prop, from);
            let alignment = (spot - from).normalize_or(ahead).dot(ahead);
            (distance <= TONGUE_REACH && alignment >= widest && is_in_sight(from, spot, around))
                .then_some((distance - alignment * ALIGNMENT_WORTH + handicap, prop))
        })
        .min_by(|(a, first), (b, second)| a.total_cmp(b).then(first.handle.cmp(&second.handle)))
        .map(|(_, prop)| prop)
}

/// Where on `target` a tongue shot from `from` lands.
pub fn sticking_point(target: &Prop, from: Vec2) -> Vec2 {
    match target.state {
        ThingState::Log { .. } => target.shape().nearest_inside(from, TILE / 2.0),
        _ => target.position,
    }
}

fn is_sticky(state: ThingState) -> bool {
    match state {
        ThingState::Post
        | ThingState::StoneBox
        | ThingState::Deposit { .. }
        | ThingState::MotherLode
        | ThingState::Fly => true,
        ThingState::Log { .. } | ThingState::Pad { .. } | ThingState::Raft { .. } => {
            state.carries()
        }
        _ => false,
    }
}

fn is_in_sight(from: Vec2, to: Vec2, around: &impl Surroundings) -> bool {
    const SAMPLES: u8 = 16;
    (1..=SAMPLES)
        .map(|sample| from.lerp(to, f32::from(sample) / f32::from(SAMPLES)))
        .all(|point| around.map().terrain_at(point) != Terrain::Wall)
}
