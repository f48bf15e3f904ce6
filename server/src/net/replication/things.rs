//! Which things a client is told about next, and against which baselines. Each thing has its own
//! baseline, so a snapshot can leave out any of them and still stand alone.

use tugpond_shared::protocol::SnapshotWriter;
use tugpond_shared::state::ThingId;
use tugpond_shared::units::{TILE, Tick};

use super::Frame;
use super::baseline::{Baseline, Need};
use super::changes::{ChangeCache, Encoded};
use super::deliveries::Deliveries;
use super::history::Slot;
use super::interest::Interest;
use super::priority::{Cutoff, Priority};
use super::view::{View, distance_to, is_own};

/// A thing that has left the view competes like one that is this many world units away.
const LEAVING_DISTANCE: f32 = 8.0 * TILE;

#[derive(Default)]
pub(super) struct ThingReplication {
    interest: Interest,
    /// Sorted by id.
    baselines: Vec<Baseline>,
}

/// A thing that competes for room in a snapshot.
pub(super) struct Candidate {
    /// Its place among the baselines.
    place: u32,
    change: Encoded,
    need: Need,
    priority: Priority,
}

impl ThingReplication {
    pub(super) fn in_view(&self) -> impl Iterator<Item = (ThingId, Slot)> {
        (self.baselines.iter().filter(|it| !it.is_leaving())).map(|it| (it.id, it.slot))
    }

    pub(super) fn sees(&self, id: ThingId) -> bool {
        (self.baselines.binary_search_by_key(&id, |it| it.id))
            .is_ok_and(|place| !self.baselines[place].is_leaving())
    }

    /// Follows the views, and lists everything about which the client needs to hear something.
    pub(super) fn survey(
        &mut self,
        frame: &Frame,
        views: &[View],
        deliveries: &Deliveries,
        mut encode: impl FnMut(Option<Slot>, Option<Tick>) -> Encoded,
        candidates: &mut Vec<Candidate>,
    ) {
        let (now, interest) = (frame.now, &mut self.interest);
        let followed = interest.follow(frame, views, &mut self.baselines);
        candidates.clear();
        let mut place = 0;
        self.baselines.retain_mut(|baseline| {
            baseline.learn(deliveries);
            if baseline.is_settled()
                && !frame.history.may_have_changed(baseline.slot, followed, now)
            {
                place += 1;
                return true;
            }
            let thing = frame.history.summary(baseline.slot);
            if thing.changed > followed && !interest.covers(baseline.id, thing) {
                baseline.leave(now);
            }
            let (need, slot, is_own) = if !baseline.is_leaving() {
                let is_own = is_own(baseline.id, views);
                (
                    baseline.need(thing, is_own, now),
                    Some(baseline.slot),
                    is_own,
                )
            } else if baseline.has_left() {
                return false;
            } else {
                (baseline.need_to_leave(now), None, false)
            };
            if let Some(need) = need {
                candidates.push(Candidate {
                    place,
                    change: encode(slot, slot.and(baseline.tick())),
                    need,
                    priority: if is_own {
                        Priority::HIGHEST
                    } else {
                        Priority::default()
                    },
                });
            }
            place += 1;
            true
        });
    }

    /// Adds the most urgent of `candidates` that fit. False if a change is left out.
    pub(super) fn fill(
        &mut self,
        frame: &Frame,
        views: &[View],
        candidates: &mut [Candidate],
        changes: &ChangeCache,
        snapshot: &mut SnapshotWriter,
    ) -> bool {
        let Some(last) = self.baselines.last() else {
            return true;
        };
        let id_bytes = snapshot.id_bytes(last.id);
        let size = |candidate: &Candidate| id_bytes + candidate.change.len();
        let mut cutoff = Cutoff::NONE;
        if candidates.iter().map(size).sum::<usize>() > snapshot.room() {
            let sizes = candidates.iter_mut().map(|candidate| {
                let baseline = &self.baselines[candidate.place as usize];
                let distance = match baseline.is_leaving() {
                    true => LEAVING_DISTANCE,
                    false => distance_to(frame.history.summary(baseline.slot).position, views),
                };
                let priority = Priority::of(baseline.waited(frame.now), distance);
                candidate.priority = candidate.priority.max(priority);
                (candidate.priority, size(candidate))
            });
            cutoff = Cutoff::fitting(snapshot.room(), sizes);
        }
        let mut is_complete = true;
        for candidate in &*candidates {
            let baseline = &mut self.baselines[candidate.place as usize];
            if cutoff.admits(candidate.priority, size(candidate))
                && snapshot.add_update(baseline.id, changes.bytes(&candidate.change))
            {
                baseline.note_sent(candidate.need, frame.now);
            } else {
                is_complete &= candidate.need != Need::Fresh;
            }
        }
        is_complete
    }
}
