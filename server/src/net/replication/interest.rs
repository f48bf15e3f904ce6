//! Interest management: which things a client hears of. It searches the world only when a view has
//! crossed a line of the lattice, and otherwise follows the things that have.

use tugpond_shared::message::Snapshot;
use tugpond_shared::state::ThingId;
use tugpond_shared::units::{Tick, Ticks};

use super::Frame;
use super::baseline::Baseline;
use super::history::{Slot, Summary};
use super::span::Span;
use super::view::{View, distance_to, is_own};

/// With more in view than a client may have, the nearest are chosen anew this often.
const CROWDED_INTERVAL: Ticks = Ticks(16);

#[derive(Default)]
pub(super) struct Interest {
    spans: Vec<Span>,
    /// Those that are sent from any distance.
    pinned: Vec<ThingId>,
    /// The tick of the last snapshot.
    followed: Tick,
    /// When the nearest things were chosen, if there were too many.
    crowded_at: Option<Tick>,
}

impl Interest {
    /// Adds what has come into view to `baselines`, which are sorted by id. Returns the tick after
    /// which a thing that has changed may have left the view.
    pub(super) fn follow(
        &mut self,
        frame: &Frame,
        views: &[View],
        baselines: &mut Vec<Baseline>,
    ) -> Tick {
        let before = std::mem::replace(&mut self.followed, frame.now);
        let spans = views.iter().map(|view| Span::covering(view.area));
        let frogs = views.iter().filter_map(|view| view.frog);
        let pinned = frogs.chain(frame.always_relevant.iter().copied());
        let is_unmoved = spans.clone().eq(self.spans.iter().copied())
            && pinned.clone().eq(self.pinned.iter().copied());
        let is_followed = is_unmoved
            && match self.crowded_at {
                Some(tick) => frame.now.since(tick) < CROWDED_INTERVAL,
                None => self.follow_crossings(frame, before, baselines),
            };
        if !is_followed {
            self.spans.splice(.., spans);
            self.pinned.splice(.., pinned);
            let things = self.search(frame, views);
            merge(frame, &things, baselines);
        }
        before
    }

    pub(super) fn covers(&self, id: ThingId, thing: &Summary) -> bool {
        thing.id == Some(id) && (self.touches(thing.span) || self.pinned.contains(&id))
    }

    fn touches(&self, span: Span) -> bool {
        self.spans.iter().any(|own| own.touches(span))
    }

    /// False if that is not enough, and there must be a search.
    fn follow_crossings(&self, frame: &Frame, after: Tick, baselines: &mut Vec<Baseline>) -> bool {
        let Some(crossings) = frame.history.crossings_after(after) else {
            return false;
        };
        for crossing in crossings {
            if !self.touches(crossing.to) || self.touches(crossing.from) {
                continue;
            }
            let (id, slot) = (crossing.id, crossing.slot);
            match baselines.binary_search_by_key(&id, |baseline| baseline.id) {
                Ok(place) => baselines[place].stay(slot, frame.now),
                Err(_) if baselines.len() >= Snapshot::MAX_THINGS => return false,
                Err(place) => baselines.insert(place, Baseline::new(id, slot, frame.now)),
            }
        }
        true
    }

    /// All that the client is to hear of, sorted by id. Of too many, the nearest.
    fn search(&mut self, frame: &Frame, views: &[View]) -> Vec<(ThingId, Slot)> {
        let mut ids = self.pinned.clone();
        for (index, span) in self.spans.iter().enumerate() {
            if !self.spans[..index].contains(span) {
                (frame.game.things_in(span.area())).for_each(|(id, _)| ids.push(id));
            }
        }
        ids.sort_unstable();
        ids.dedup();
        let placed = |id| Some((id, frame.game.slot(id)?));
        let mut things = Vec::from_iter(ids.into_iter().filter_map(placed));
        self.crowded_at = (things.len() > Snapshot::MAX_THINGS).then_some(frame.now);
        if self.crowded_at.is_some() {
            things.sort_by_cached_key(|&(id, slot)| {
                let distance = distance_to(frame.history.summary(slot).position, views);
                (!is_own(id, views), distance as u32)
            });
            things.truncate(Snapshot::MAX_THINGS);
            things.sort_unstable_by_key(|(id, _)| *id);
        }
        things
    }
}

/// Makes `baselines` those of `things`, and has any others leave.
fn merge(frame: &Frame, things: &[(ThingId, Slot)], baselines: &mut Vec<Baseline>) {
    let (mut things, mut newcomers) = (things.iter().peekable(), Vec::new());
    let newcomer = |&(id, slot): &(ThingId, Slot)| Baseline::new(id, slot, frame.now);
    for baseline in baselines.iter_mut() {
        while let Some(thing) = things.next_if(|(id, _)| *id < baseline.id) {
            newcomers.push(newcomer(thing));
        }
        match things.next_if(|(id, _)| *id == baseline.id) {
            Some(&(_, slot)) => baseline.stay(slot, frame.now),
            None => baseline.leave(frame.now),
        }
    }
    newcomers.extend(things.map(newcomer));
    if !newcomers.is_empty() {
        baselines.append(&mut newcomers);
        baselines.sort_by_key(|baseline| baseline.id);
    }
}
