//! A frog that is off its feet: skidding on the end of a rope, skimming, or in the water.

use bevy::prelude::*;
use tugpond_shared::component::{Cargo, Carries, Position, Pushable, Sticky};
use tugpond_shared::effect::EffectKind;
use tugpond_shared::hop::Hop;
use tugpond_shared::state::{Condition, Fate, PropId, ThingId, ThingState};
use tugpond_shared::surroundings::{Prop, Surroundings};
use tugpond_shared::units::{Direction, Point, TILE, Tile};
use tugpond_shared::water::Splash;

use super::life::kill;
use super::swing::{PLANING_SPEED, Skim};
use super::{Controls, Frog, Tongue};
use crate::game::body::Body;
use crate::game::rope::TiedRope;
use crate::game::world::{Outbox, SpatialQuery};

/// Breath lost in each tick, out of 255: two seconds' worth.
const BREATH_PER_TICK: u8 = 2;
/// World units a second below which a skid is over.
const STANDSTILL: f32 = 0.5 * TILE;
/// Newtons under which a frog that has stopped gets up again.
const SLACK: f32 = 20.0;
/// World units from the edge of what it is reeled to, at which a frog has arrived.
const ARRIVAL: f32 = 17.0;
/// World units that it can scramble from there to somewhere to stand.
const SCRAMBLE: f32 = 1.6 * TILE;

/// A frog has been pulled out of the water, or woken, by the frog `by`.
#[derive(Event)]
pub(in crate::game) struct Rescued {
    pub(in crate::game) by: Entity,
    pub(in crate::game) at: Vec2,
}

pub(super) fn fall_in(frog: &mut Frog, at: Vec2, outbox: &mut Outbox) {
    frog.enter(Condition::Swimming { breath: u8::MAX });
    outbox.effect(EffectKind::FellIn, at, frog.player);
    outbox.splashes.push(Splash::plunge(at));
}

pub(super) fn skid_and_swim(
    mut commands: Commands,
    around: SpatialQuery,
    mut outbox: ResMut<Outbox>,
    ropes: Query<&TiedRope>,
    mut frogs: Query<(
        Entity,
        &mut Frog,
        &mut Tongue,
        &mut Skim,
        &Body,
        &Position,
        &Controls,
        &ThingId,
    )>,
    mut holds: Local<Vec<(PropId, PropId)>>,
) {
    holds.clear();
    holds.extend(
        frogs
            .iter()
            .filter_map(|(_, frog, .., id)| Some((PropId::Thing(*id), frog.tongue?))),
    );
    let rules = around.rules.moves;
    for (entity, mut frog, mut tongue, mut skim, body, &Position(at), controls, id) in &mut frogs {
        if !frog.is_in_play() || frog.condition == Condition::Afoot {
            continue;
        }
        let (me, was_swimming) = (PropId::Thing(*id), frog.condition.needs_rescue());
        frog.gait.facing = controls.hop.unwrap_or(frog.gait.facing);
        let friend = (holds.iter()).find_map(|(friend, held)| (*held == me).then_some(*friend));
        let lifeline = (frog.tongue.or(friend)).and_then(|handle| around.prop(handle));
        let is_hauled = tongue.is_reeling() || body.pull.length() > SLACK;
        let current = around.map().current_at(at).unwrap_or_default();
        let can_plane = rules.has_lively_ropes && body.velocity.distance(current) > PLANING_SPEED;

        let arrived = lifeline.filter(|end| {
            end.get() != Some(Sticky::Line)
                && end.shape().distance(at) < ARRIVAL
                && (tongue.is_reeling() || frog.tongue.is_none())
        });
        let reeled_in = arrived.and_then(|end| Some((landing_near(at, &end, &around)?, end)));
        // Cargo stays on the tongue. Anything else was only the way here.
        if reeled_in.is_some_and(|(_, end)| !end.has::<Cargo>() && !end.has::<Pushable>()) {
            tongue.let_go(&mut commands);
        }
        let climbed_out = || climb_out(at, controls.hop.filter(|_| rules.has_low_banks)?, &around);
        let landing = (reeled_in.map(|(landing, _)| landing)).or_else(|| match frog.condition {
            Condition::Skimming if !tongue.is_reeling() => {
                footing_at(at, &around).or_else(climbed_out)
            }
            Condition::Swimming { .. } => climbed_out(),
            _ => None,
        });

        match (frog.condition, around.is_dry(Tile::containing(at))) {
            _ if let Some(landing) = landing => {
                frog.enter(Condition::Afoot);
                frog.gait.hop = Some(Hop {
                    elapsed: 0,
                    stride: Point::nearest(landing - at),
                });
            }
            (Condition::Skidding, false) if is_hauled && around.carrier_under(at).is_some() => {}
            (Condition::Skidding, false) => {
                frog.enter(Condition::Afoot);
                match frog.gait.find_footing(Point::nearest(at), &around) {
                    true => {}
                    false if can_plane => {
                        frog.enter(Condition::Skimming);
                        skim.begin(&frog, at, **around.now, &mut outbox);
                    }
                    false => fall_in(&mut frog, at, &mut outbox),
                }
            }
            (Condition::Skidding, true)
                if !tongue.is_reeling() && body.velocity.length() < STANDSTILL =>
            {
                frog.enter(Condition::Afoot)
            }
            (Condition::Swimming { .. } | Condition::Skimming, true) => {
                frog.enter(Condition::Skidding)
            }
            (Condition::Skimming, false) if !can_plane => fall_in(&mut frog, at, &mut outbox),
            (Condition::Swimming { breath }, false) => {
                let is_held_up = match rules.has_lively_ropes {
                    true => has_firm_rope(me, &ropes, &around),
                    false => lifeline.is_some(),
                };
                let breath = match is_held_up {
                    true => Some(breath.saturating_add(BREATH_PER_TICK)),
                    false => breath.checked_sub(BREATH_PER_TICK),
                };
                match breath {
                    Some(breath) => frog.condition = Condition::Swimming { breath },
                    None => commands.queue(kill(entity, Fate::Drowned)),
                }
            }
            _ => {}
        }
        if was_swimming
            && !frog.condition.needs_rescue()
            && let Some(by) = friend.and_then(|friend| around.entity(friend))
        {
            commands.trigger(Rescued { by, at });
        }
    }
}

/// Whether a tongue or a tether joins `swimmer` to anything but another frog in need.
fn has_firm_rope(swimmer: PropId, ropes: &Query<&TiedRope>, around: &SpatialQuery) -> bool {
    let is_in_need =
        |end: Prop| matches!(end.state, ThingState::Frog(frog) if frog.condition.needs_rescue());
    (ropes.iter().flat_map(TiedRope::pulls))
        .filter(|(end, ..)| *end == swimmer)
        .any(|(.., other)| {
            !other
                .and_then(|other| around.prop(other))
                .is_some_and(is_in_need)
        })
}

/// Where a frog that comes down at `point` would stand.
fn footing_at(point: Vec2, around: &SpatialQuery) -> Option<Vec2> {
    let tile = Tile::containing(point);
    if around.is_dry(tile) {
        return around.is_free_land(tile).then(|| tile.centre());
    }
    (around.carrier_under(point)).map(|carrier| carrier.shape().nearest_inside(point, TILE / 2.0))
}

/// Where a frog in the water gets out by hopping in `direction`.
fn climb_out(at: Vec2, direction: Direction, around: &SpatialQuery) -> Option<Vec2> {
    [TILE, TILE / 2.0]
        .into_iter()
        .find_map(|reach| footing_at(at + direction.vector() * reach, around))
}

/// Where a frog at `at` can get to its feet, now that it has reached `end`.
fn landing_near(at: Vec2, end: &Prop, around: &SpatialQuery) -> Option<Vec2> {
    let carrier = Some(*end)
        .filter(Prop::has::<Carries>)
        .or_else(|| around.carrier_under(end.position));
    if let Some(carrier) = carrier {
        return Some(carrier.shape().nearest_inside(at, TILE / 2.0));
    }
    // Land by the far end comes first, or a frog would scramble back to the bank it came from.
    let cost = |place: &Vec2| place.distance(at) + 2.0 * place.distance(end.position);
    Tile::covering(Rect::from_center_half_size(at, Vec2::splat(SCRAMBLE)))
        .filter(|tile| tile.centre().distance(at) <= SCRAMBLE && around.is_free_land(*tile))
        .map(Tile::centre)
        .min_by(|a, b| cost(a).total_cmp(&cost(b)))
}
