//! A frog that is off its feet: skidding on the end of a rope, or in the water.

use bevy::prelude::*;
use tugpond_shared::effect::EffectKind;
use tugpond_shared::hop::Hop;
use tugpond_shared::map::Terrain;
use tugpond_shared::state::{Condition, Fate, PropId, ThingState};
use tugpond_shared::surroundings::{Prop, Surroundings};
use tugpond_shared::units::{Point, TILE, Tile};
use tugpond_shared::water::Splash;

use super::life::kill;
use super::{Controls, Frog};
use crate::game::body::Body;
use crate::game::rope::Tongue;
use crate::game::world::{Around, Id, Outbox, Position};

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

pub(super) fn fall_in(frog: &mut Frog, at: Vec2, outbox: &mut Outbox) {
    frog.enter(Condition::Swimming { breath: u8::MAX });
    outbox.effect(EffectKind::FellIn, at, frog.player);
    outbox.splashes.push(Splash::plunge(at));
}

pub(super) fn skid_and_swim(
    mut commands: Commands,
    around: Around,
    mut outbox: ResMut<Outbox>,
    mut frogs: Query<(
        Entity,
        &mut Frog,
        &mut Tongue,
        &Body,
        &Position,
        &Controls,
        &Id,
    )>,
    mut holds: Local<Vec<(PropId, PropId)>>,
) {
    holds.clear();
    holds.extend(
        frogs
            .iter()
            .filter_map(|(_, frog, .., id)| Some((PropId::Thing(**id), frog.tongue?))),
    );
    for (entity, mut frog, mut tongue, body, position, controls, id) in &mut frogs {
        if !matches!(
            frog.condition,
            Condition::Skidding | Condition::Swimming { .. }
        ) {
            continue;
        }
        let at = position.0;
        frog.gait.facing = controls.hop.unwrap_or(frog.gait.facing);
        let friend = holds
            .iter()
            .find(|(_, held)| *held == PropId::Thing(**id))
            .map(|(friend, _)| *friend);
        let lifeline = frog
            .tongue
            .or(friend)
            .and_then(|handle| around.prop(handle));

        let arrived = lifeline.filter(|end| {
            end.shape().distance(at) < ARRIVAL && (tongue.is_reeling() || frog.tongue.is_none())
        });
        if let Some(landing) = arrived.and_then(|end| landing_near(at, &end, &around)) {
            // Cargo stays on the tongue. Anything else was only the way here.
            if arrived.is_some_and(|end| {
                !matches!(end.state, ThingState::Nugget { .. } | ThingState::StoneBox)
            }) {
                tongue.let_go(&mut commands);
            }
            frog.enter(Condition::Afoot);
            frog.gait.hop = Some(Hop {
                elapsed: 0,
                stride: Point::nearest(landing - at),
            });
            continue;
        }

        let is_hauled = tongue.is_reeling() || body.pull.length() > SLACK;
        match (frog.condition, around.is_dry(Tile::containing(at))) {
            (Condition::Skidding, false) if is_hauled && around.carrier_under(at).is_some() => {}
            (Condition::Skidding, false) => {
                frog.enter(Condition::Afoot);
                if !frog.gait.find_footing(Point::nearest(at), &around) {
                    fall_in(&mut frog, at, &mut outbox);
                }
            }
            (Condition::Skidding, true)
                if !tongue.is_reeling() && body.velocity.length() < STANDSTILL =>
            {
                frog.enter(Condition::Afoot)
            }
            (Condition::Swimming { .. }, true) => frog.enter(Condition::Skidding),
            (Condition::Swimming { breath }, false) if lifeline.is_some() => {
                frog.condition = Condition::Swimming {
                    breath: breath.saturating_add(BREATH_PER_TICK),
                };
            }
            (Condition::Swimming { breath }, false) => match breath.checked_sub(BREATH_PER_TICK) {
                Some(breath) => frog.condition = Condition::Swimming { breath },
                None => commands.queue(kill(entity, Fate::Drowned)),
            },
            _ => {}
        }
    }
}

/// Where a frog at `at` can get to its feet, now that it has reached `end`.
fn landing_near(at: Vec2, end: &Prop, around: &Around) -> Option<Vec2> {
    let carrier = Some(*end)
        .filter(|end| end.state.carries())
        .or_else(|| around.carrier_under(end.position));
    if let Some(carrier) = carrier {
        return Some(carrier.shape().nearest_inside(at, TILE / 2.0));
    }
    let is_free = |tile: &Tile| {
        around.is_dry(*tile)
            && around.map().ground(*tile).terrain != Terrain::Wall
            && !around.props_on(*tile).any(|prop| prop.state.is_solid())
    };
    // Land by the far end comes first, or a frog would scramble back to the bank it came from.
    let cost = |place: &Vec2| place.distance(at) + 2.0 * place.distance(end.position);
    Tile::covering(Rect::from_center_half_size(at, Vec2::splat(SCRAMBLE)))
        .filter(|tile| tile.centre().distance(at) <= SCRAMBLE && is_free(tile))
        .map(Tile::centre)
        .min_by(|a, b| cost(a).total_cmp(&cost(b)))
}
