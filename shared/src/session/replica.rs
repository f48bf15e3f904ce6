//! The things that the server has told this client about.

use std::collections::{BTreeMap, VecDeque};

use super::track::Track;
use crate::message::{Change, Snapshot, Update};
use crate::physics::{Motion, MotionUpdate};
use crate::state::{PropId, Thing, ThingId, ThingState};
use crate::surroundings::Prop;
use crate::traffic::LaneItemId;
use crate::units::Tick;

/// Room for all that may be in view, and as many again that are still drawn as they leave it.
const MAX_TRACKS: usize = 2 * Snapshot::MAX_THINGS;
/// Far more than a server tells of at once.
const MAX_MOTIONS: usize = 128;

#[derive(Default)]
pub(super) struct Replica {
    tracks: BTreeMap<ThingId, Track>,
    /// The newest state of all that can matter to a hop, which leaves out a crowd and its ropes.
    scenery: BTreeMap<ThingId, Prop>,
    gaps: BTreeMap<ThingId, LaneItemId>,
    motions: BTreeMap<ThingId, Motion>,
    /// Things that are gone, oldest first. They stay until the scene has caught up with them.
    departures: VecDeque<(Tick, ThingId)>,
    /// The last snapshot that left no change out.
    confirmed: Tick,
}

impl Replica {
    /// False if some update could not be applied, so that the snapshot must not be acknowledged.
    /// `drawn` is the tick that the scene has reached.
    pub(super) fn apply(&mut self, snapshot: &Snapshot, drawn: Tick) -> bool {
        while let Some((tick, id)) = self.departures.pop_front_if(|(tick, _)| *tick <= drawn) {
            if self
                .tracks
                .get(&id)
                .is_some_and(|track| track.gone == Some(tick))
            {
                self.tracks.remove(&id);
            }
        }
        let mut whole = true;
        for update in &snapshot.updates {
            whole &= self.update(update, snapshot.tick, drawn).is_some();
        }
        if snapshot.complete {
            self.confirmed = snapshot.tick;
        }
        whole
    }

    /// Takes in those that came with the newest snapshot.
    pub(super) fn apply_motions(&mut self, updates: &[MotionUpdate]) {
        for (id, motion) in updates {
            self.motions.remove(id);
            if let Some(motion) = motion.as_ref().filter(|_| self.motions.len() < MAX_MOTIONS) {
                self.motions.insert(*id, motion.clone());
            }
        }
    }

    pub(super) fn motion(&self, id: ThingId) -> Option<&Motion> {
        self.motions.get(&id)
    }

    /// The things of the newest snapshot.
    pub(super) fn newest(&self) -> impl Iterator<Item = (ThingId, &Thing)> {
        (self.tracks().filter(|(_, track)| track.gone.is_none()))
            .map(|(id, track)| (id, track.newest()))
    }

    pub(super) fn gaps(&self) -> impl Iterator<Item = LaneItemId> {
        self.gaps.values().copied()
    }

    pub(super) fn track(&self, id: ThingId) -> Option<&Track> {
        self.tracks.get(&id)
    }

    pub(super) fn tracks(&self) -> impl Iterator<Item = (ThingId, &Track)> {
        self.tracks.iter().map(|(id, track)| (*id, track))
    }

    pub(super) fn scenery(&self) -> &BTreeMap<ThingId, Prop> {
        &self.scenery
    }

    pub(super) fn is_taken(&self, item: LaneItemId) -> bool {
        self.gaps().any(|gap| gap == item)
    }

    fn update(&mut self, &Update { id, change }: &Update, tick: Tick, drawn: Tick) -> Option<()> {
        if self.departures.len() >= MAX_TRACKS {
            return None;
        }
        let has_room = self.tracks.len() < MAX_TRACKS;
        let track = self
            .tracks
            .get_mut(&id)
            .filter(|track| track.gone.is_none());
        let thing = match (change, track) {
            (Change::Whole(thing), Some(track)) => {
                track.push(tick, thing, self.confirmed);
                Some(thing)
            }
            (Change::Whole(thing), None) if has_room => {
                self.tracks.insert(id, Track::new(tick, thing));
                Some(thing)
            }
            (Change::Delta { age, delta }, Some(track)) => {
                let thing = delta.applied_to(track.baseline(tick - age)?);
                track.forget_before(drawn.min(tick - age));
                track.push(tick, thing, self.confirmed);
                Some(thing)
            }
            (Change::Gone, Some(track)) => {
                self.motions.remove(&id);
                track.gone = Some(tick);
                self.departures.push_back((tick, id));
                None
            }
            (Change::Gone, None) => None,
            (Change::Whole(_) | Change::Delta { .. }, None) => return None,
        };
        self.index(id, thing);
        Some(())
    }

    fn index(&mut self, id: ThingId, thing: Option<Thing>) {
        self.scenery.remove(&id);
        self.gaps.remove(&id);
        match thing {
            None
            | Some(Thing {
                state: ThingState::Frog(_) | ThingState::Rope(_),
                ..
            }) => {}
            Some(Thing {
                state: ThingState::LaneGap(item),
                ..
            }) => {
                self.gaps.insert(id, item);
            }
            Some(Thing { position, state }) => {
                let (handle, position) = (PropId::Thing(id), position.vector());
                self.scenery.insert(
                    id,
                    Prop {
                        handle,
                        position,
                        state,
                    },
                );
            }
        }
    }
}
