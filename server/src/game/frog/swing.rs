//! Swings: a frog that skims side-on to a taut rope kicks itself up to speed, and the rope bends its
//! path. Once it lets go, only its speed carries it.

use bevy::prelude::*;
use tugpond_shared::component::{Hull, Position};
use tugpond_shared::effect::EffectKind;
use tugpond_shared::state::Condition;
use tugpond_shared::surroundings::Surroundings;
use tugpond_shared::units::{TILE, Tick, Ticks};
use tugpond_shared::water::Splash;

use super::Frog;
use crate::game::body::Body;
use crate::game::rope::TiedRope;
use crate::game::world::{Outbox, SpatialQuery};

/// World units a second through the water, below which a frog stops skimming and sinks.
pub(super) const PLANING_SPEED: f32 = 2.5 * TILE;
/// What a hop on to water gives. By itself it carries a frog two more tiles.
const LAUNCH_SPEED: f32 = 3.8 * TILE;
/// What kicking reaches. A frog that lets go at this speed goes about four tiles more.
const SWING_SPEED: f32 = 6.5 * TILE;
/// A frog that moves slower than this round its anchor is not swinging.
const LEAST_SWING: f32 = TILE;
/// Newtons for each world unit a second that it lacks of its full speed, and the most of those.
const KICK_GAIN: f32 = 1.5;
const MAX_KICK: f32 = 40.0;
/// How long a frog can keep kicking: once round a post at full reach.
const STAMINA: Ticks = Ticks::from_seconds(4.0);
/// Newtons at which a rope is taut enough to swing on, and to pull over a friend who is not braced.
const TAUT: f32 = 3.0;
/// World units a second with which such a friend is pulled over.
const TOPPLE_SPEED: f32 = 4.0 * TILE;
const WAKE_INTERVAL_TICKS: u32 = 12;

/// When the frog last began to skim.
#[derive(Component, Default)]
pub(super) struct SkimStart(Tick);

impl SkimStart {
    /// Call it once the frog is `Skimming`.
    pub(super) fn begin(&mut self, frog: &Frog, at: Vec2, now: Tick, outbox: &mut Outbox) {
        self.0 = now;
        outbox.effect(EffectKind::Launched, at, frog.player);
    }
}

pub(super) fn launch_velocity(frog: &Frog) -> Vec2 {
    frog.gait.facing.vector() * LAUNCH_SPEED
}

pub(super) fn drive(
    around: SpatialQuery,
    mut outbox: ResMut<Outbox>,
    ropes: Query<&TiedRope>,
    mut frogs: Query<(&mut Frog, &mut Body, &Position, &SkimStart)>,
) {
    for (frog, _, position, start) in &frogs {
        let age = around.now.since(start.0);
        if frog.condition == Condition::Skimming && age.0 % WAKE_INTERVAL_TICKS == 1 {
            outbox.splashes.push(Splash::ripple(position.0));
        }
    }
    let mut kicked = Vec::new();
    for (swinger, pull, anchor) in ropes.iter().flat_map(TiedRope::pulls) {
        let is_swinging = |swinger: &Entity| {
            (frogs.get(*swinger)).is_ok_and(|(frog, ..)| frog.condition == Condition::Skimming)
        };
        let Some(swinger) = around.entity(swinger).filter(is_swinging) else {
            continue;
        };
        if pull.length() < TAUT || kicked.contains(&swinger) {
            continue;
        }
        let friend = anchor.and_then(|anchor| around.entity(anchor));
        if let Some((mut friend, mut body, ..)) =
            friend.and_then(|friend| frogs.get_mut(friend).ok())
            && !holds_on(&friend, &around)
        {
            if friend.is_standing() {
                friend.enter(Condition::Skidding);
                body.velocity = -pull.normalize() * TOPPLE_SPEED;
            }
            continue;
        }
        if let Ok((_, mut body, _, start)) = frogs.get_mut(swinger)
            && around.now.since(start.0) < STAMINA
        {
            let kick = kick(body.velocity, pull);
            body.force += kick;
            kicked.push(swinger);
        }
    }
}

/// Whether a frog keeps its feet when it is reeled or swung on. It takes along a hull that it
/// rides, but slips off an animal.
pub(super) fn holds_on(frog: &Frog, around: &SpatialQuery) -> bool {
    let carrier = frog.gait.ride.and_then(|ride| around.prop(ride.carrier));
    frog.gait.braced || carrier.is_some_and(|carrier| carrier.has::<Hull>())
}

/// Newtons at right angles to the rope's `pull`, the way that the frog is already going.
fn kick(velocity: Vec2, pull: Vec2) -> Vec2 {
    let tangent = pull.normalize().perp();
    let speed = velocity.dot(tangent);
    if speed.abs() < LEAST_SWING {
        return Vec2::ZERO;
    }
    tangent * speed.signum() * ((SWING_SPEED - speed.abs()) * KICK_GAIN).clamp(0.0, MAX_KICK)
}
