//! Which target the tongue would stick to. The client highlights what the server will choose.

use bevy::math::{Rect, Vec2};

use crate::component::{BlocksRopes, Bollard, Cargo, Sticky};
use crate::map::Terrain;
use crate::state::{Condition, FrogState, PropId, RopeState, ThingState};
use crate::surroundings::{Prop, Surroundings};
use crate::units::{Angle, TILE, Tile};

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
/// A rope lies across the aim almost anywhere, so it is chosen only when no thing is nearly in line.
const ROPE_HANDICAP: f32 = 3.0 * TILE;
/// Points looked at between two of a rope's control points.
const ROPE_SAMPLES: u8 = 8;
/// Of a pile, only this many of the best placed are weighed up.
const MAX_CANDIDATES: usize = 32;

/// The best target for `frog` at `from`. `is_neighbour` says who plays on the same machine.
/// A rope is returned with its position at the point to be grabbed.
pub fn best_target(
    from: Vec2,
    frog: &FrogState,
    aim: Option<Angle>,
    around: &impl Surroundings,
    is_neighbour: impl Fn(&FrogState) -> bool,
) -> Option<Prop> {
    let ahead = aim.map_or(frog.gait.facing.vector(), Angle::vector);
    // A frog in the water has no time to turn, so it grabs whatever it can, even behind it.
    let widest = match frog.condition {
        Condition::Swimming { .. } | Condition::Skimming => -1.0,
        _ if around.move_rules().aims_all_round => f32::MIN,
        _ => IN_FRONT,
    };
    let awkwardness = |spot: Vec2, distance: f32| {
        let alignment = (spot - from).normalize_or(ahead).dot(ahead);
        (distance <= TONGUE_REACH && alignment >= widest)
            .then_some(distance - alignment * ALIGNMENT_WORTH)
    };
    let riding = frog.gait.ride.map(|ride| ride.carrier);
    let may_pull = |other: &FrogState| other.pullable || is_neighbour(other);

    let mut candidates: Vec<(f32, Prop)> = around
        .props_near(Rect::from_center_half_size(from, Vec2::splat(TONGUE_REACH)))
        .filter(|prop| Some(prop.handle) != riding && prop.has::<Sticky>())
        .filter_map(|prop| match prop.state {
            ThingState::Frog(other) if other.player == frog.player || !may_pull(&other) => None,
            // One that shares the tile lies in no direction at all.
            ThingState::Frog(_) if prop.position.distance(from) < TILE / 2.0 => None,
            ThingState::Rope(rope) if !may_grab(frog, &rope, around) => None,
            ThingState::Rope(rope) => grab_point(prop, rope, |spot| {
                awkwardness(spot, spot.distance(from)).filter(|_| spot.distance(from) > TILE / 2.0)
            }),
            _ => {
                let distance = prop.shape().distance(from);
                Some((awkwardness(sticking_point(&prop, from), distance)?, prop))
            }
        })
        .collect();
    let by_cost = |(a, first): &(f32, Prop), (b, second): &(f32, Prop)| {
        a.total_cmp(b).then(first.handle.cmp(&second.handle))
    };
    candidates.sort_by(by_cost);
    (candidates.into_iter())
        .filter(|(_, prop)| is_in_sight(from, sticking_point(prop, from), around))
        .take(MAX_CANDIDATES)
        .map(|(cost, prop)| (cost + handicap(&prop, from, riding, around), prop))
        .min_by(by_cost)
        .map(|(_, prop)| prop)
}

/// Where on `target` a tongue shot from `from` lands.
pub fn sticking_point(target: &Prop, from: Vec2) -> Vec2 {
    match target.get() {
        Some(Sticky::Anywhere) => target.shape().nearest_inside(from, TILE / 2.0),
        Some(Sticky::Centre | Sticky::Line) | None => target.position,
    }
}

/// How much farther off than it is `target` should seem, in world units.
fn handicap(target: &Prop, from: Vec2, riding: Option<PropId>, around: &impl Surroundings) -> f32 {
    match target.state {
        ThingState::Frog(friend) if friend.condition.needs_rescue() => -FRIEND_HANDICAP,
        ThingState::Frog(_) => FRIEND_HANDICAP,
        _ if target.get() == Some(Sticky::Line) => ROPE_HANDICAP,
        _ if target.has::<Cargo>() => match around.carrier_under(target.position) {
            Some(carrier) if Some(carrier.handle) == riding => ALONGSIDE_HANDICAP,
            Some(_) => -CARGO_FAVOUR,
            None => -NUGGET_FAVOUR,
        },
        _ if target.has::<Bollard>()
            && riding.is_some()
            && target.position.distance(from) < ALONGSIDE =>
        {
            ALONGSIDE_HANDICAP
        }
        _ => 0.0,
    }
}

/// A frog cannot grab its own tether.
pub(crate) fn may_grab(frog: &FrogState, rope: &RopeState, around: &impl Surroundings) -> bool {
    let is_own = |end: PropId| {
        (around.prop(end)).is_some_and(
            |end| matches!(end.state, ThingState::Frog(tied) if tied.player == frog.player),
        )
    };
    around.move_rules().has_lively_ropes && !rope.ends.into_iter().flatten().any(is_own)
}

/// The rope, with its position moved to the point of it that costs least.
fn grab_point(
    prop: Prop,
    mut rope: RopeState,
    cost: impl Fn(Vec2) -> Option<f32>,
) -> Option<(f32, Prop)> {
    let offsets = (rope.points).map(|point| Vec2::new(point.x.into(), point.y.into()));
    let (cost, offset) = (offsets.array_windows())
        .flat_map(|[from, to]| {
            (0..ROPE_SAMPLES).map(|step| from.lerp(*to, f32::from(step) / f32::from(ROPE_SAMPLES)))
        })
        .map(Vec2::round)
        .filter_map(|offset| Some((cost(prop.position + offset)?, offset)))
        .min_by(|(a, _), (b, _)| a.total_cmp(b))?;
    for point in &mut rope.points {
        point.x = point.x.saturating_sub(offset.x as i16);
        point.y = point.y.saturating_sub(offset.y as i16);
    }
    let grabbed = Prop {
        position: prop.position + offset,
        state: ThingState::Rope(rope),
        ..prop
    };
    Some((cost, grabbed))
}

pub(crate) fn is_in_sight(from: Vec2, to: Vec2, around: &impl Surroundings) -> bool {
    const SAMPLES: u8 = 16;
    let shut: Vec<Tile> = (around.props_with::<BlocksRopes>(Rect::from_corners(from, to)))
        .map(|gate| Tile::containing(gate.position))
        .collect();
    (1..=SAMPLES)
        .map(|sample| Tile::containing(from.lerp(to, f32::from(sample) / f32::from(SAMPLES))))
        .all(|tile| around.map().ground(tile).terrain != Terrain::Wall && !shut.contains(&tile))
}
