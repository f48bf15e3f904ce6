//! Where a frog is drawn, unless a forecast has it: by the prediction of its hops, or else interpolated.

use bevy::math::Vec2;

use super::clock::Times;
use super::level_state::LevelState;
use super::predicted_world::Frog;
use super::smoothing::PositionSource;
use super::track::{Blend, between};
use crate::hop::HOP_TICKS;
use crate::state::{PropId, ThingId};
use crate::units::Ticks;

/// A frog part of the way between two ticks.
pub(super) struct Pose {
    from: Frog,
    to: Frog,
    share: f32,
    pub shown: Frog,
}

impl Pose {
    fn interpolated(blend: &Blend) -> Option<Pose> {
        let (from, to) = (Frog::of(blend.from)?, Frog::of(blend.to)?);
        let mut shown = from;
        if let Some(hop) = &mut shown.state.gait.hop {
            let flown = u32::from(hop.elapsed) + blend.elapsed.0;
            hop.elapsed = flown.min(u32::from(HOP_TICKS) - 1) as u8;
        }
        Some(Pose {
            from,
            to,
            share: blend.share,
            shown,
        })
    }

    /// A rider is drawn on its carrier, which may be drawn at another time than the rider.
    pub(super) fn place(
        &self,
        carrier_at: impl Fn(PropId) -> Option<Vec2>,
    ) -> (Vec2, Option<PropId>) {
        if let (Some(from), Some(to)) = (self.from.state.gait.ride, self.to.state.gait.ride)
            && from.carrier == to.carrier
            && let Some(carrier) = carrier_at(to.carrier)
        {
            let offset = between(from.offset, to.offset, self.share);
            return (carrier + offset, Some(to.carrier));
        }
        (
            between(self.from.position, self.to.position, self.share),
            None,
        )
    }
}

/// `None` for anything but a frog.
pub(super) fn pose_of(
    id: ThingId,
    blend: &Blend,
    level: &LevelState,
    times: Times,
) -> Option<(Pose, PositionSource)> {
    let Some(prediction) = level.own(id).and_then(|own| own.prediction.as_ref()) else {
        return Some((Pose::interpolated(blend)?, PositionSource::default()));
    };
    if let Some(since) = prediction.driven_since() {
        // The moments before that were shown already, as predictions.
        let moment = if times.past.tick < since {
            since.into()
        } else {
            times.past
        };
        let blend = level.knowledge.replica.track(id)?.at(moment);
        return Some((Pose::interpolated(&blend)?, PositionSource::default()));
    }
    let [from, to] = [0, 1].map(|ahead| prediction.at(times.ahead.tick + Ticks(ahead)));
    let source = PositionSource {
        prediction: Some(prediction.revision),
        carrier: None,
    };
    Some((
        Pose {
            from,
            to,
            share: times.ahead.fraction,
            shown: to,
        },
        source,
    ))
}
