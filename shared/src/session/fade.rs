//! Turns the jumps in a frog's drawn position into short glides.

use std::collections::BTreeMap;
use std::time::Duration;

use bevy::math::Vec2;

use super::track::TELEPORT;
use crate::state::{PropId, ThingId};

/// Half of a jump is made up in this time.
const HALF_LIFE: Duration = Duration::from_millis(40);

/// What a frog's position is worked out from. It can jump only when this changes.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Footing {
    /// The revision of its prediction, if it is predicted.
    pub prediction: Option<u32>,
    pub carrier: Option<PropId>,
}

struct Fade {
    footing: Footing,
    drawn: Vec2,
    offset: Vec2,
}

#[derive(Default)]
pub(super) struct Fades(BTreeMap<ThingId, Fade>);

impl Fades {
    /// Where to draw a frog that is truly at `position`.
    pub(super) fn smooth(
        &mut self,
        id: ThingId,
        position: Vec2,
        footing: Footing,
        dt: Duration,
    ) -> Vec2 {
        let fade = self.0.entry(id).or_insert(Fade {
            footing,
            drawn: position,
            offset: Vec2::ZERO,
        });
        if std::mem::replace(&mut fade.footing, footing) != footing {
            let jump = fade.drawn - position;
            fade.offset = if jump.length() < TELEPORT {
                jump
            } else {
                Vec2::ZERO
            };
        }
        fade.offset *= libm::exp2f(-dt.div_duration_f32(HALF_LIFE));
        fade.drawn = position + fade.offset;
        fade.drawn
    }

    pub(super) fn retain(&mut self, is_present: impl Fn(ThingId) -> bool) {
        self.0.retain(|id, _| is_present(*id));
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_correction_fades_out_and_ordinary_movement_is_not_delayed() {
        let mut fades = Fades::default();
        let mut drawn = |x: f32, revision| {
            let footing = Footing {
                prediction: Some(revision),
                carrier: None,
            };
            fades.smooth(ThingId(1), Vec2::X * x, footing, HALF_LIFE).x
        };
        assert_eq!([drawn(0.0, 0), drawn(40.0, 0)], [0.0, 40.0]);
        assert_eq!([drawn(0.0, 1), drawn(0.0, 1)], [20.0, 10.0]);
        assert_eq!(drawn(900.0, 2), 900.0);
    }
}
