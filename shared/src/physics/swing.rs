//! Swings: a frog that skims side-on to an anchored rope carves out to the rope's full length and
//! kicks itself round the anchor. Once it lets go, only its speed carries it.

use bevy::ecs::component::Component;
use bevy::math::Vec2;

use super::lead::Lead;
use super::{Body, PhysicsWorld, TickEvents, TiedRope};
use crate::component::{Bollard, Hull, Pushable, Sticky};
use crate::effect::EffectKind;
use crate::state::{Condition, FrogState, PropId, ThingId, ThingState};
use crate::surroundings::{Prop, Surroundings};
use crate::units::{Direction, TILE, Tick, Ticks};
use crate::water::Splash;

/// World units a second through the water, below which a frog stops skimming and sinks.
pub(super) const PLANING_SPEED: f32 = 2.5 * TILE;
/// What a hop on to water gives.
const LAUNCH_SPEED: f32 = 3.8 * TILE;
/// What kicking aims for.
const SWING_SPEED: f32 = 6.5 * TILE;
/// Radians a second. On a short rope full speed would leave no time to choose when to let go.
const MAX_TURN_RATE: f32 = 2.2;
/// However short the rope, so that the frog stays well above planing speed.
const LEAST_SWING_SPEED: f32 = 4.5 * TILE;
/// A swing begins when this share of the frog's speed is across the rope: 37° off its line.
const SIDE_ON: f32 = 0.6;
/// A tether is not chosen as a tongue's hold is, so it starts a swing only with less slack than
/// this, in world units. One hop makes at most a tile of slack.
const TETHER_SLACK: f32 = 1.25 * TILE;
/// The share of its slack that a frog carves out in a second, and the fastest that it does so.
const CARVE_RATE: f32 = 4.0;
const MAX_CARVE: f32 = 2.5 * TILE;
/// Newtons for each world unit a second that it lacks of a speed, and the most of those.
const KICK_GAIN: f32 = 1.0;
const MAX_KICK: f32 = 45.0;
/// How long a frog can keep kicking on one rope: once round a post at full reach.
const STAMINA: Ticks = Ticks::from_seconds(4.0);
/// Newtons with which a skimmer's rope pulls over a friend who is not braced.
const TOPPLING_PULL: f32 = 25.0;
/// World units a second with which such a friend is pulled over.
const TOPPLE_SPEED: f32 = 4.0 * TILE;
const WAKE_INTERVAL_TICKS: u32 = 12;

/// The frog's latest skim.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct Skim {
    pub(super) began: Tick,
    /// The rope that it swings on, and since when.
    pub(super) swing: Option<(ThingId, Tick)>,
}

/// A skimmer's rope pulls over a friend who is not braced.
#[derive(Clone, Copy, Debug)]
pub struct Topple {
    pub friend: PropId,
    velocity: Vec2,
}

impl Topple {
    pub fn apply(self, friend: &mut FrogState, body: &mut Body) {
        if friend.is_standing() {
            friend.enter(Condition::Skidding);
            body.velocity = self.velocity;
        }
    }
}

impl Skim {
    /// Call it once the frog is `Skimming`.
    pub(super) fn begin(&mut self, frog: &FrogState, at: Vec2, now: Tick, events: &mut TickEvents) {
        (self.began, self.swing) = (now, None);
        events.effect(EffectKind::Launched, at, frog.player);
    }

    /// Kicks a skimming frog round the anchor that it swings on, if it has one.
    pub fn drive<'a>(
        &mut self,
        (id, at, frog, body): (ThingId, Vec2, &mut FrogState, &mut Body),
        is_reeling: bool,
        ropes: impl Iterator<Item = (ThingId, &'a TiedRope)>,
        around: &impl PhysicsWorld,
        events: &mut TickEvents,
    ) -> Vec<Topple> {
        let (now, velocity, mut topples) = (around.tick(), body.velocity, Vec::new());
        if frog.condition != Condition::Skimming {
            return topples;
        }
        if now.since(self.began).0 % WAKE_INTERVAL_TICKS == 1 {
            events.splashes.push(Splash::ripple(at));
        }
        let (mut anchored, mut tethers) = (Vec::new(), 0_u8);
        for (rope, tied) in ropes {
            let Some(lead) = tied.lead_from(PropId::Thing(id)) else {
                continue;
            };
            // A flung frog has no time to pick its angle, so any new hold swings it on.
            let is_swung_on = (self.swing).is_some_and(|(on, _)| on == rope || tied.is_tongue)
                || (is_side_on(velocity, lead) && (tied.is_tongue || lead.slack < TETHER_SLACK));
            let is_firm = match lead.far_end.and_then(|end| around.prop(end)) {
                _ if lead.is_pinched => true,
                Some(Prop {
                    handle,
                    state: ThingState::Frog(friend),
                    ..
                }) => {
                    let is_tugged = (is_swung_on && tied.is_tongue) || lead.pull > TOPPLING_PULL;
                    let holds_on = holds_on(&friend, around);
                    topples.extend((is_tugged && !holds_on).then(|| Topple {
                        friend: handle,
                        velocity: -lead.inward * TOPPLE_SPEED,
                    }));
                    holds_on
                }
                end => end.is_some_and(is_anchor),
            };
            if is_firm && is_swung_on {
                anchored.push((rope, lead));
                tethers += u8::from(!tied.is_tongue);
            }
        }
        // Of two ropes, the one that runs out first bends the path.
        let tightest = (anchored.into_iter()).min_by(|(_, a), (_, b)| a.slack.total_cmp(&b.slack));
        let Some((rope, lead)) = tightest.filter(|_| !is_reeling) else {
            return topples;
        };
        // The middle frog of three drags two tethers, and should swing as wide and as long as on one.
        let same_swing = self.swing.filter(|(on, _)| *on == rope || tethers > 1);
        let began = same_swing.map_or(now, |(_, began)| began);
        self.swing = Some((rope, began));
        if now.since(began) < STAMINA {
            body.force += kick(velocity, lead) * f32::from(tethers.max(1));
            // So that after a fling its tongue prefers the anchor ahead.
            frog.gait.facing = heading(velocity);
        }
        topples
    }
}

/// A frog that hops downstream has to outrun the current to plane on it.
pub(super) fn launch_velocity(frog: &FrogState, current: Vec2) -> Vec2 {
    let ahead = frog.gait.facing.vector();
    ahead * (LAUNCH_SPEED + current.dot(ahead).max(0.0))
}

/// Whether a frog keeps its feet when it is reeled or swung on. It takes along a hull that it
/// rides, but slips off an animal.
pub(super) fn holds_on(frog: &FrogState, around: &impl Surroundings) -> bool {
    let carrier = frog.gait.ride.and_then(|ride| around.prop(ride.carrier));
    frog.gait.braced || carrier.is_some_and(|carrier| carrier.has::<Hull>())
}

/// Anything lighter or afloat would be towed along, and the frog could skim wherever it liked.
fn is_anchor(thing: Prop) -> bool {
    thing.has::<Bollard>() || thing.has::<Pushable>() || thing.get() == Some(Sticky::Line)
}

fn is_side_on(velocity: Vec2, lead: Lead) -> bool {
    velocity.normalize_or_zero().perp_dot(lead.inward).abs() >= SIDE_ON
}

/// Newtons round the anchor, the way that the frog is already going, and outwards while there is slack.
fn kick(velocity: Vec2, lead: Lead) -> Vec2 {
    let towards = |way: Vec2, speed: f32| {
        way * ((speed - velocity.dot(way)) * KICK_GAIN).clamp(0.0, MAX_KICK)
    };
    let tangent = lead.inward.perp() * velocity.dot(lead.inward.perp()).signum();
    let speed = (lead.length * MAX_TURN_RATE).clamp(LEAST_SWING_SPEED, SWING_SPEED);
    let carve = match lead.slack > 0.0 {
        true => towards(-lead.inward, (lead.slack * CARVE_RATE).min(MAX_CARVE)),
        false => Vec2::ZERO,
    };
    towards(tangent, speed) + carve
}

fn heading(velocity: Vec2) -> Direction {
    match velocity.x.abs() > velocity.y.abs() {
        true if velocity.x > 0.0 => Direction::Right,
        true => Direction::Left,
        false if velocity.y > 0.0 => Direction::Up,
        false => Direction::Down,
    }
}
