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
pub(super) struct PositionSource {
    /// The revision of its prediction, if it is predicted.
    pub prediction: Option<u32>,
    pub carrier: Option<PropId>,
}

struct Correction {
    source: PositionSource,
    drawn: Vec2,
    offset: Vec2,
}

#[derive(Default)]
pub(super) struct Smoothing(BTreeMap<ThingId, Correction>);

impl Smoothing {
    /// Where to draw a frog that is truly at `position`.
    pub(super) fn smooth(
        &mut self,
        id: ThingId,
        position: Vec2,
        source: PositionSource,
        dt: Duration,
    ) -> Vec2 {
        let correction = self.0.entry(id).or_insert(Correction {
            source,
            drawn: position,
            offset: Vec2::ZERO,
        });
        if std::mem::replace(&mut correction.source, source) != source {
            let jump = correction.drawn - position;
            correction.offset = if jump.length() < TELEPORT {
                jump
            } else {
                Vec2::ZERO
            };
        }
        correction.offset *= libm::exp2f(-dt.div_duration_f32(HALF_LIFE));
        correction.drawn = position + correction.offset;
        correction.drawn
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
        let mut smoothing = Smoothing::default();
        let mut drawn = |x: f32, revision| {
            let source = PositionSource {
                prediction: Some(revision),
                carrier: None,
            };
            smoothing
                .smooth(ThingId(1), Vec2::X * x, source, HALF_LIFE)
                .x
        };
        assert_eq!([drawn(0.0, 0), drawn(40.0, 0)], [0.0, 40.0]);
        assert_eq!([drawn(0.0, 1), drawn(0.0, 1)], [20.0, 10.0]);
        assert_eq!(drawn(900.0, 2), 900.0);
    }
}
