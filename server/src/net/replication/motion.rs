//! Which frogs and ropes a predicting client is told the motion of: its own, and the nearest ropes
//! with the frogs on them.

use std::collections::BTreeMap;

use tugpond_shared::physics::Motion;
use tugpond_shared::protocol::SnapshotWriter;
use tugpond_shared::state::{PropId, ThingId, ThingState};
use tugpond_shared::units::{Tick, Ticks};

use super::Frame;
use super::deliveries::Deliveries;
use super::history::Slot;
use super::view::{View, distance_to};

/// Enough for four tongues, three tethers and a few ropes beside them.
const MAX_ROPES: usize = 10;

/// A change goes into every snapshot until one of those is acknowledged. So the client knows the
/// motion at the tick of any snapshot that it has, and a thing at rest costs nothing.
#[derive(Default)]
pub(super) struct MotionReplication {
    /// The latest of each thing, and since when it has been sent.
    told: BTreeMap<ThingId, (Option<Motion>, Tick)>,
}

impl MotionReplication {
    pub(super) fn fill(
        &mut self,
        frame: &Frame,
        views: &[View],
        in_view: impl Iterator<Item = (ThingId, Slot)>,
        deliveries: &Deliveries,
        snapshot: &mut SnapshotWriter,
    ) {
        let Frame { now, game, .. } = *frame;
        let acknowledged = deliveries.newest_arrived().unwrap_or_default();
        let mut latest: BTreeMap<ThingId, Motion> = (predicted(frame, views, in_view).into_iter())
            .filter_map(|id| Some((id, game.motion(id)?)))
            .collect();
        self.told.retain(|id, told| {
            let motion = latest.remove(id);
            if motion != told.0 {
                *told = (motion, now);
            }
            // A client forgets by itself the motion of a thing that is no more.
            told.0.is_some() || (told.1 > acknowledged && game.thing(*id).is_some())
        });
        (self.told).extend(
            latest
                .into_iter()
                .map(|(id, motion)| (id, (Some(motion), now))),
        );
        for (id, (motion, since)) in &mut self.told {
            if *since > acknowledged && !snapshot.add_motion(&(*id, motion.clone())) {
                // Acknowledging this snapshot must not count for it.
                *since = now + Ticks(1);
            }
        }
    }
}

fn predicted(
    frame: &Frame,
    views: &[View],
    in_view: impl Iterator<Item = (ThingId, Slot)>,
) -> Vec<ThingId> {
    let is_own = |end: &Option<PropId>| {
        (views.iter()).any(|view| end.is_some() && *end == view.frog.map(PropId::Thing))
    };
    let mut ropes: Vec<_> = (in_view.filter(|(_, slot)| frame.history.is_rope(*slot)))
        .map(|(id, slot)| (id, frame.history.thing(slot)))
        .filter_map(|(id, thing)| match &thing.state {
            ThingState::Rope(rope) => {
                let remoteness = (
                    !rope.ends.iter().any(is_own),
                    distance_to(thing.position.vector(), views) as u32,
                );
                Some((remoteness, id, rope.ends))
            }
            _ => None,
        })
        .collect();
    ropes.sort_unstable();
    let mut things: Vec<ThingId> = views.iter().filter_map(|view| view.frog).collect();
    for (_, id, ends) in ropes.into_iter().take(MAX_ROPES) {
        things.push(id);
        things.extend(ends.into_iter().filter_map(|end| match end? {
            PropId::Thing(id) => Some(id),
            PropId::Lane(_) => None,
        }));
    }
    things
}
