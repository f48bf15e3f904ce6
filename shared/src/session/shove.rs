//! A box that one of the client's own frogs pushes. It must move at once, like the frog, so it is
//! predicted until the replica's copy of it has caught up.

use bevy::math::Vec2;

use super::predicted_world::PredictedWorld;
use crate::hop::HOP_TICKS;
use crate::state::{PropId, ThingState};
use crate::surroundings::{Prop, Surroundings};
use crate::traffic::Moment;
use crate::units::{Tick, Ticks, Tile};

/// As many as four seats can make while prediction runs its farthest ahead.
const MAX_SHOVES: usize = 64;

pub(super) struct Shove {
    stone: PropId,
    /// The first tick in which it moves.
    tick: Tick,
    from: Vec2,
    to: Vec2,
    sinks: bool,
}

impl Shove {
    pub(super) fn new(stone: PropId, to: Tile, world: &PredictedWorld) -> Option<Shove> {
        Some(Shove {
            stone,
            tick: world.tick,
            from: world.prop(stone)?.position,
            to: to.centre(),
            sinks: !world.is_dry(to),
        })
    }
}

/// Oldest first.
#[derive(Default)]
pub(super) struct Shoves(Vec<Shove>);

impl Shoves {
    pub(super) fn add(&mut self, shove: Shove) {
        if self.0.len() < MAX_SHOVES {
            self.0.push(shove);
        }
    }

    pub(super) fn forget_before(&mut self, drawn: Tick) {
        self.0
            .retain(|shove| drawn <= shove.tick + Ticks(HOP_TICKS.into()));
    }

    /// `prop` as the pushes before `tick` will leave it.
    pub(super) fn settled(&self, prop: Prop, tick: Tick) -> Prop {
        self.latest(prop.handle, tick - Ticks(1))
            .map_or(prop, |shove| Prop {
                position: shove.to,
                state: if shove.sinks {
                    ThingState::SteppingStone
                } else {
                    prop.state
                },
                ..prop
            })
    }

    /// Where to draw a box, if it is being pushed.
    pub(super) fn sliding(&self, stone: PropId, now: Moment) -> Option<Vec2> {
        let coming = now.tick + Ticks(1);
        let shove = self.latest(stone, coming)?;
        let share = (coming.since(shove.tick).0 as f32 + now.fraction) / f32::from(HOP_TICKS);
        Some(shove.from.lerp(shove.to, share.min(1.0)))
    }

    fn latest(&self, stone: PropId, tick: Tick) -> Option<&Shove> {
        self.0
            .iter()
            .rfind(|shove| shove.stone == stone && shove.tick <= tick)
    }
}
