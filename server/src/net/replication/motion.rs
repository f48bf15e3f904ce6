//! Which frogs and ropes a predicting client is told the motion of: its own, and the nearest ropes
//! with the frogs on them.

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
    /// Sorted by id.
    told: Vec<Told>,
}

/// The latest of one thing, and since when it has been sent.
struct Told {
    id: ThingId,
    motion: Option<Motion>,
    since: Tick,
}

impl MotionReplication {
    pub(super) fn fill(
        &mut self,
        frame: &Frame,
        predicted: &[ThingId],
        deliveries: &Deliveries,
        snapshot: &mut SnapshotWriter,
    ) {
        let Frame { now, game, .. } = *frame;
        let acknowledged = deliveries.newest_arrived().unwrap_or_default();
        self.told.retain_mut(|Told { id, motion, since }| {
            let latest = predicted.contains(id).then(|| game.motion(*id)).flatten();
            if latest != *motion {
                (*motion, *since) = (latest, now);
            }
            // A client forgets by itself the motion of a thing that is no more.
            motion.is_some() || (*since > acknowledged && game.thing(*id).is_some())
        });
        for &id in predicted {
            if let Err(place) = self.told.binary_search_by_key(&id, |told| told.id)
                && let motion @ Some(_) = game.motion(id)
            {
                let since = now;
                self.told.insert(place, Told { id, motion, since });
            }
        }
        for Told { id, motion, since } in &mut self.told {
            if *since > acknowledged && !snapshot.add_motion(&(*id, motion.clone())) {
                // Acknowledging this snapshot must not count for it.
                *since = now + Ticks(1);
            }
        }
    }
}

/// Makes `things` those that a client predicts. Some may be there twice.
pub(super) fn find_predicted(
    frame: &Frame,
    views: &[View],
    in_view: impl Iterator<Item = (ThingId, Slot)>,
    things: &mut Vec<ThingId>,
) {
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
    things.clear();
    things.extend(views.iter().filter_map(|view| view.frog));
    for (_, id, ends) in ropes.into_iter().take(MAX_ROPES) {
        things.push(id);
        things.extend(ends.into_iter().filter_map(|end| match end? {
            PropId::Thing(id) => Some(id),
            PropId::Lane(_) => None,
        }));
    }
}
