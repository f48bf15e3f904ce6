//! Which things a client is told about next, and against which baselines. Each thing has its own
//! baseline, so a snapshot can leave out any of them and still stand alone.

use std::cmp::Reverse;

use tugpond_shared::message::{Snapshot, Update};
use tugpond_shared::state::{Thing, ThingId};
use tugpond_shared::units::Tick;

use super::baseline::{Baseline, SentThing, Urgency};
use super::budget::ByteBudget;
use super::view::View;

/// The bytes of a small update, for guessing how many fit.
const SMALL_UPDATE_BYTES: usize = 6;

#[derive(Default)]
pub(super) struct ThingReplication {
    /// Sorted by id and read in that order: in a crowd, cache misses are most of a snapshot's cost.
    baselines: Vec<Baseline>,
}

/// A thing that competes for room in a snapshot.
struct Candidate<'a> {
    urgency: Urgency,
    /// Its place among the baselines.
    place: usize,
    /// `None` if it has left the view.
    thing: Option<&'a Thing>,
}

impl ThingReplication {
    /// Adds the most urgent updates that fit the budget, and returns them for acknowledging.
    pub(super) fn fill(
        &mut self,
        snapshot: &mut Snapshot,
        in_view: &[(ThingId, &Thing)],
        views: &[View],
        budget: &mut ByteBudget,
    ) -> Vec<SentThing> {
        let now = snapshot.tick;
        self.follow(in_view, now);
        let mut candidates = self.candidates(in_view, views, now);
        // The bits of positive floats sort as the floats do, and faster.
        candidates.sort_unstable_by_key(|candidate| Reverse(candidate.urgency.priority.to_bits()));

        let most = candidates.len().min(budget.left() / SMALL_UPDATE_BYTES);
        let mut sent = Vec::with_capacity(most);
        snapshot.updates.reserve(most);
        for &Candidate { place, thing, .. } in &candidates {
            let baseline = &mut self.baselines[place];
            let update = Update {
                id: baseline.id,
                change: baseline.change_to(thing, now),
            };
            if !budget.spend(budget.protocol.update_size(&update)) {
                break;
            }
            snapshot.updates.push(update);
            sent.push(baseline.note_sent(thing.copied(), now));
        }
        let left_out = &candidates[sent.len()..];
        snapshot.complete = !left_out.iter().any(|thing| thing.urgency.is_fresh);
        sent
    }

    pub(super) fn acknowledge(&mut self, sent: &SentThing) {
        if let Ok(place) = self
            .baselines
            .binary_search_by_key(&sent.id, |baseline| baseline.id)
        {
            self.baselines[place].acknowledge(sent);
        }
    }

    /// Takes in what has come into view, and forgets what the client is not showing.
    fn follow(&mut self, in_view: &[(ThingId, &Thing)], now: Tick) {
        let mut newcomers = Vec::new();
        let mut old = self.baselines.iter_mut().peekable();
        for &(id, _) in in_view {
            while old.next_if(|baseline| baseline.id < id).is_some() {}
            match old.next_if(|baseline| baseline.id == id) {
                Some(baseline) => baseline.note_seen(now),
                None => newcomers.push(Baseline::new(id, now)),
            }
        }
        (self.baselines).retain(|baseline| baseline.seen == now || baseline.may_be_shown);
        if !newcomers.is_empty() {
            self.baselines.append(&mut newcomers);
            self.baselines.sort_by_key(|baseline| baseline.id);
        }
    }

    /// Everything about which the client needs to hear something.
    fn candidates<'a>(
        &self,
        in_view: &[(ThingId, &'a Thing)],
        views: &[View],
        now: Tick,
    ) -> Vec<Candidate<'a>> {
        let mut in_view = in_view.iter().peekable();
        let mut candidates = Vec::with_capacity(self.baselines.len());
        for (place, baseline) in self.baselines.iter().enumerate() {
            let thing = (in_view.next_if(|(id, _)| *id == baseline.id)).map(|&(_, thing)| thing);
            if let Some(urgency) = baseline.urgency(thing, views, now) {
                candidates.push(Candidate {
                    urgency,
                    place,
                    thing,
                });
            }
        }
        candidates
    }
}
