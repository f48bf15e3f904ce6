//! A frog on its own feet: it holds its ground against ropes while it can, and what comes of its
//! hops and stomps.

use bevy::ecs::component::Component;
use bevy::math::Vec2;

use super::dragged::fall_in;
use super::swing::{holds_on, launch_velocity};
use super::{Body, PhysicsWorld, Skim, TickEvents};
use crate::afoot::AfootStep;
use crate::effect::EffectKind;
use crate::hop::Footfall;
use crate::state::{Condition, Fate, FrogState, PlayerId};
use crate::surroundings::Surroundings;
use crate::units::{Angle, Ticks, Tile};
use crate::water::Splash;

/// Newtons that drag a frog along when it is not braced and somebody reels.
const GRIP: f32 = 25.0;
/// Newtons against which it cannot hop. Towing is as fast as the load comes back under this.
const STRAIN: f32 = 55.0;
/// Newtons that drag even a frog that is not reeled, if they last for [`YANK_TIME`].
const YANK: f32 = 150.0;
const YANK_TIME: Ticks = Ticks::from_seconds(0.4);
/// How many times more a braced frog holds.
const BRACING: f32 = 4.0;

/// For how long ropes have pulled harder than the frog can stand.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct Yanked(pub(super) Ticks);

impl Yanked {
    /// `pull` is in newtons. `is_reeled` says that the frog reels, or that another reels it.
    pub fn feel_ropes(
        &mut self,
        frog: &mut FrogState,
        pull: Vec2,
        is_reeled: bool,
        around: &impl Surroundings,
    ) {
        if frog.condition != Condition::Afoot {
            return;
        }
        let newtons = pull.length();
        let limit = if frog.gait.braced {
            YANK * BRACING
        } else {
            YANK
        };
        self.0 = Ticks(if newtons > limit { self.0.0 + 1 } else { 0 });
        frog.gait.strain = (newtons > STRAIN).then(|| Angle::of(pull));

        let is_dragged = is_reeled && newtons > GRIP && !holds_on(frog, around);
        if frog.gait.hop.is_none() && (is_dragged || self.0 > YANK_TIME) {
            frog.enter(Condition::Skidding);
            self.0 = Ticks(0);
        }
    }
}

impl AfootStep {
    /// Makes the sounds and ripples of a step that has left `frog` at `at`, and launches a skim.
    pub fn follow_through(
        self,
        frog: &mut FrogState,
        at: Vec2,
        (body, skim): (&mut Body, &mut Skim),
        around: &impl PhysicsWorld,
        events: &mut TickEvents,
    ) {
        let player = frog.player;
        match self.footfall {
            None => {}
            Some(Footfall::TookOff) => events.effect(EffectKind::Hop, at, player),
            Some(Footfall::Pushed { .. }) => events.effect(EffectKind::Push, at, player),
            Some(Footfall::Blocked) if self.fate == Some(Fate::Crashed) => {}
            Some(Footfall::Blocked | Footfall::Strained) => {
                events.effect(EffectKind::Bump, at, player)
            }
            Some(Footfall::Landed) => {
                events.effect(EffectKind::Land, at, player);
                if !around.is_dry(Tile::containing(at)) {
                    events.splashes.push(Splash::ripple(at));
                }
            }
            Some(Footfall::FellIn) if frog.condition == Condition::Skimming => {
                let current = around.map().current_at(at).unwrap_or_default();
                body.velocity = launch_velocity(frog, current);
                skim.begin(frog, at, around.tick(), events);
            }
            Some(Footfall::FellIn) => fall_in(frog, at, events),
        }
    }
}

impl TickEvents {
    pub fn stomp(&mut self, player: PlayerId, at: Vec2) {
        self.effect(EffectKind::Stomp, at, player);
        self.splashes.push(Splash::stomp(at));
    }
}
