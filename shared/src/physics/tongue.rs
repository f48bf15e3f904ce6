//! The tongue, on one button: tap to stick, hold to reel in, tap to let go.

use bevy::math::Vec2;
use serde::{Deserialize, Serialize};

use super::{TickEvents, Tie, TiedRope};
use crate::aim::sticking_point;
use crate::component::Snack;
use crate::effect::EffectKind;
use crate::rope::RopeSpec;
use crate::state::{FrogState, PropId, ThingId};
use crate::surroundings::Prop;
use crate::units::{Angle, TICK_SECONDS, TILE, Ticks};

/// A press shorter than this is a tap.
const TAP: Ticks = Ticks::from_seconds(0.22);
/// World units a second.
const REEL_SPEED: f32 = 5.0 * TILE;
/// The newtons at which reeling stalls.
const REEL_STRENGTH: f32 = 110.0;
/// Enough to hop away from something that was stuck at arm's length, in world units.
const SHORTEST_SHOT: f32 = 1.5 * TILE;

/// Tells taps from holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct TongueButton {
    /// How long it has been down, counted to just past a tap.
    held: Ticks,
    /// Whether this press is the one that shot the tongue, which does not also let go.
    just_shot: bool,
}

/// What the button does in one tick.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Flick {
    Shoot,
    LetGo,
}

impl TongueButton {
    /// Whether it reels, if the tongue is out.
    pub fn is_held(self) -> bool {
        self.held > TAP
    }

    /// `is_out` says whether the frog's tongue is stuck to something.
    pub fn step(&mut self, is_down: bool, is_out: bool, frog: &FrogState) -> Option<Flick> {
        let was_held = self.held;
        if !is_down {
            self.held = Ticks(0);
            let was_tap = (Ticks(1)..=TAP).contains(&was_held);
            let lets_go = !std::mem::take(&mut self.just_shot) && was_tap && is_out;
            return lets_go.then_some(Flick::LetGo);
        }
        self.held = Ticks(was_held.min(TAP).0 + 1);
        let shoots = was_held == Ticks(0) && !is_out && frog.condition.is_in_play();
        self.just_shot |= shoots;
        shoots.then_some(Flick::Shoot)
    }
}

/// What comes of shooting the tongue.
pub enum Shot {
    Missed,
    Ate(PropId),
    Stuck(Box<TiedRope>),
}

impl Shot {
    /// The frog `own`, at `from`, shoots at `target`. `rope_of` gives a target that is a rope.
    pub fn at<'a>(
        target: Option<Prop>,
        (own, from, frog): (ThingId, Vec2, &FrogState),
        aim: Option<Angle>,
        rope_of: impl FnOnce(PropId) -> Option<&'a TiedRope>,
        events: &mut TickEvents,
    ) -> Shot {
        let Some(target) = target else {
            let aim = aim.unwrap_or(Angle::of(frog.gait.facing.vector()));
            events.effect(EffectKind::TongueMissed(aim), from, frog.player);
            return Shot::Missed;
        };
        events.effect(EffectKind::TongueStuck, target.position, frog.player);
        let handle = target.handle;
        if target.has::<Snack>() {
            // The tongue is seen to flick out and back.
            let flick = EffectKind::TongueMissed(Angle::of(target.position - from));
            events.effect(flick, from, frog.player);
            return Shot::Ate(handle);
        }
        Shot::Stuck(Box::new(match rope_of(handle) {
            Some(other) => {
                let mark = other.rope.mark_near(target.position);
                let spot =
                    (other.rope.at_mark(mark)).map_or(target.position, |point| point.position);
                TiedRope::tongue_to(own, from, (Tie::OnRope { handle, mark }, spot))
            }
            None => TiedRope::tongue(own, from, &target),
        }))
    }
}

impl TiedRope {
    /// Joins the frog `own`, at `from`, to `target`.
    pub fn tongue(own: ThingId, from: Vec2, target: &Prop) -> TiedRope {
        let spot = sticking_point(target, from);
        let tie = Tie::To {
            handle: target.handle,
            offset: spot - target.position,
        };
        TiedRope::tongue_to(own, from, (tie, spot))
    }

    pub(crate) fn is_tongue_of(&self, frog: ThingId) -> bool {
        self.is_tongue && self.ends()[0] == Some(PropId::Thing(frog))
    }

    /// `far` is the other end, and where that is now.
    fn tongue_to(own: ThingId, from: Vec2, far: (Tie, Vec2)) -> TiedRope {
        let ends = [(Tie::centre_of(PropId::Thing(own)), from), far];
        TiedRope {
            is_tongue: true,
            ..TiedRope::new(ends, from.distance(far.1).max(SHORTEST_SHOT))
        }
    }

    /// One tick of reeling. It takes in no more than its strength can stretch, so a winch pulls steadily.
    pub fn reel(&mut self) {
        let RopeSpec {
            stiffness, segment, ..
        } = RopeSpec::TONGUE;
        let strain = REEL_STRENGTH / (stiffness * segment);
        let give = (self.rope.length() * strain - self.rope.stretch()) / (1.0 + strain);
        self.rope.reel_in(give.min(REEL_SPEED * TICK_SECONDS));
    }
}
