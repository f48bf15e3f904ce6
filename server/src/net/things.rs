//! Which things a client is told about next, and against which baselines. Each thing has its own
//! baseline, so a snapshot can leave out any of them and still stand alone.

use std::cmp::Reverse;

use bevy::math::{Rect, Vec2};
use tugpond_shared::codec;
use tugpond_shared::message::{Snapshot, Update};
use tugpond_shared::state::{Thing, ThingId};
use tugpond_shared::units::Tick;

use super::known::{Known, SentThing, Urgency};
use crate::game::Game;

/// No update takes fewer bytes.
const SMALLEST_UPDATE: usize = 6;

/// What one seat sees.
#[derive(Clone, Copy)]
pub(super) struct View {
    pub frog: ThingId,
    pub centre: Vec2,
    pub area: Rect,
}

#[derive(Default)]
pub(super) struct ThingFeed {
    /// Sorted by id and read in that order: in a crowd, cache misses are most of a snapshot's cost.
    known: Vec<Known>,
}

/// A thing that competes for room in a snapshot.
struct Candidate<'a> {
    urgency: Urgency,
    /// Its place among the known things.
    place: usize,
    /// `None` if it has left the view.
    thing: Option<&'a Thing>,
}

impl ThingFeed {
    /// Adds the most urgent updates that fit in `room` bytes, and returns them for acknowledging.
    pub(super) fn fill(
        &mut self,
        snapshot: &mut Snapshot,
        game: &Game,
        views: &[View],
        mut room: usize,
    ) -> Vec<SentThing> {
        let now = snapshot.tick;
        let in_view = things_in_view(game, views);
        self.follow(&in_view, now);
        let mut candidates = self.candidates(&in_view, views, now);
        // The bits of positive floats sort as the floats do, and faster.
        candidates.sort_unstable_by_key(|candidate| Reverse(candidate.urgency.priority.to_bits()));

        let most = candidates.len().min(room / SMALLEST_UPDATE);
        let mut sent = Vec::with_capacity(most);
        snapshot.updates.reserve(most);
        for &Candidate { place, thing, .. } in &candidates {
            let known = &mut self.known[place];
            let update = Update {
                id: known.id,
                change: known.change_to(thing, now),
            };
            let Some(left) = room.checked_sub(codec::size_of(&update)) else {
                break;
            };
            room = left;
            snapshot.updates.push(update);
            sent.push(known.note_sent(thing.copied(), now));
        }
        let left_out = &candidates[sent.len()..];
        snapshot.complete = !left_out.iter().any(|thing| thing.urgency.is_fresh);
        sent
    }

    pub(super) fn acknowledge(&mut self, sent: &SentThing) {
        if let Ok(place) = self.known.binary_search_by_key(&sent.id, |known| known.id) {
            self.known[place].acknowledge(sent);
        }
    }

    /// Takes in what has come into view, and forgets what the client is not showing.
    fn follow(&mut self, in_view: &[(ThingId, &Thing)], now: Tick) {
        let mut newcomers = Vec::new();
        let mut old = self.known.iter_mut().peekable();
        for &(id, _) in in_view {
            while old.next_if(|known| known.id < id).is_some() {}
            match old.next_if(|known| known.id == id) {
                Some(known) => known.note_seen(now),
                None => newcomers.push(Known::new(id, now)),
            }
        }
        (self.known).retain(|known| known.seen == now || known.may_be_shown);
        if !newcomers.is_empty() {
            self.known.append(&mut newcomers);
            self.known.sort_by_key(|known| known.id);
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
        let mut candidates = Vec::with_capacity(self.known.len());
        for (place, known) in self.known.iter().enumerate() {
            let thing = (in_view.next_if(|(id, _)| *id == known.id)).map(|&(_, thing)| thing);
            if let Some(urgency) = known.urgency(thing, views, now) {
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

/// Sorted by id. Of too many, the nearest.
fn things_in_view<'a>(game: &'a Game, views: &[View]) -> Vec<(ThingId, &'a Thing)> {
    let mut things = Vec::with_capacity(64);
    for (index, view) in views.iter().enumerate() {
        if views[..index].iter().all(|other| other.area != view.area) {
            game.things_in(view.area)
                .for_each(|thing| things.push(thing));
        }
    }
    things.extend(
        views
            .iter()
            .filter_map(|view| Some((view.frog, game.thing(view.frog)?))),
    );
    things.sort_unstable_by_key(|(id, _)| *id);
    things.dedup_by_key(|(id, _)| *id);
    if things.len() > Snapshot::MAX_THINGS {
        things.sort_by_cached_key(|(id, thing)| {
            let is_own = views.iter().any(|view| view.frog == *id);
            (!is_own, distance_to(thing, views) as u32)
        });
        things.truncate(Snapshot::MAX_THINGS);
        things.sort_unstable_by_key(|(id, _)| *id);
    }
    things
}

/// From the nearest frog. Without any, zero.
pub(super) fn distance_to(thing: &Thing, views: &[View]) -> f32 {
    let distances = (views.iter()).map(|view| view.centre.distance(thing.position.vector()));
    distances.reduce(f32::min).unwrap_or_default()
}
