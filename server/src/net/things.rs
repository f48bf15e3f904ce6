//! Which things a client is told about next, and against which baselines. Each thing has its own
//! baseline, so a snapshot can leave out any of them and still stand alone.

use bevy::math::{Rect, Vec2};
use bevy::platform::collections::HashMap;
use tugpond_shared::codec;
use tugpond_shared::message::{Change, Delta, Snapshot, Update};
use tugpond_shared::state::{Thing, ThingId};
use tugpond_shared::units::{TILE, Tick, Ticks};

use super::repeat::Repeat;
use crate::game::Game;

/// At this distance, in world units, a thing is sent half as often as one underfoot.
const HALF_PRIORITY_DISTANCE: f32 = 3.0 * TILE;
/// A thing that comes into view is treated as if it had waited this long already.
const NEWCOMER_HEAD_START: Ticks = Ticks(30);
/// A move shorter than this many world units is under a pixel, and may wait this long to be sent.
const CREEP: f32 = 0.5;
const CREEP_TIME: Ticks = Ticks(20);
/// No update takes fewer bytes.
const SMALLEST_UPDATE: usize = 6;

/// What one seat sees.
#[derive(Clone, Copy)]
pub(super) struct View {
    pub frog: ThingId,
    pub centre: Vec2,
    pub area: Rect,
}

/// One update as it was sent. Once acknowledged, it is a baseline.
#[derive(Clone, Copy)]
pub(super) struct SentThing {
    id: ThingId,
    tick: Tick,
    /// `None` said that it is gone.
    thing: Option<Thing>,
    /// How many updates about the thing came before it.
    number: u32,
}

/// A thing that the client has, or is about to get.
struct Known {
    /// Acknowledgements from before this are about an earlier stay in view.
    entered: Tick,
    seen: Tick,
    /// What the client was told last, and when it was first told that.
    told: Option<Thing>,
    told_since: Tick,
    last_sent: Tick,
    sends: u32,
    repeat: Repeat,
    /// Whether the client has acknowledged what it was told last.
    is_settled: bool,
    may_be_shown: bool,
    baseline: Option<Box<SentThing>>,
}

struct Candidate {
    priority: f32,
    id: ThingId,
    is_fresh: bool,
}

#[derive(Default)]
pub(super) struct ThingFeed {
    known: HashMap<ThingId, Known>,
    /// How far from the frogs things are followed, while there are too many in view.
    reach: Option<f32>,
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
        let mut candidates = self.survey(game, views);
        let most = room / SMALLEST_UPDATE;
        let by_urgency = |a: &Candidate, b: &Candidate| b.priority.total_cmp(&a.priority);
        if candidates.len() > most {
            candidates.select_nth_unstable_by(most, by_urgency);
        }
        let most = most.min(candidates.len());
        candidates[..most].sort_unstable_by(by_urgency);
        let mut sent = Vec::new();
        for &Candidate { id, .. } in &candidates[..most] {
            let Some(known) = self.known.get_mut(&id) else {
                break;
            };
            let thing = game.thing(id).filter(|_| known.seen == now);
            let update = Update {
                id,
                change: known.change_to(thing, now),
            };
            let Some(left) = room.checked_sub(codec::size_of(&update)) else {
                break;
            };
            room = left;
            snapshot.updates.push(update);
            sent.push(SentThing {
                id,
                tick: now,
                thing,
                number: known.sends,
            });
            known.note_sent(thing, now);
        }
        snapshot.complete = !candidates[sent.len()..]
            .iter()
            .any(|left_out| left_out.is_fresh);
        sent
    }

    pub(super) fn acknowledge(&mut self, sent: &SentThing) {
        let Some(known) = self
            .known
            .get_mut(&sent.id)
            .filter(|known| known.entered <= sent.tick)
        else {
            return;
        };
        known.is_settled = sent.tick >= known.told_since;
        match &mut known.baseline {
            _ if known.is_settled && sent.thing.is_none() => drop(self.known.remove(&sent.id)),
            Some(baseline) => **baseline = *sent,
            none => *none = Some(Box::new(*sent)),
        }
    }

    /// Everything about which the client needs to hear something.
    fn survey(&mut self, game: &Game, views: &[View]) -> Vec<Candidate> {
        let now = game.tick();
        let (mut candidates, mut in_view) = (Vec::new(), 0);
        let own = views
            .iter()
            .filter_map(|view| Some((view.frog, game.thing(view.frog)?)));
        let areas = views.iter().enumerate().filter_map(|(index, view)| {
            let within_reach = |reach| Rect::from_center_half_size(view.centre, Vec2::splat(reach));
            match self.reach {
                Some(reach) => Some(view.area.intersect(within_reach(reach))),
                None => views[..index]
                    .iter()
                    .all(|other| other.area != view.area)
                    .then_some(view.area),
            }
        });
        let areas: Vec<Rect> = areas.collect();
        for (id, thing) in own.chain(areas.iter().flat_map(|area| game.things_in(*area))) {
            if in_view == Snapshot::MAX_THINGS {
                break;
            }
            let known = self.known.entry(id).or_insert_with(|| Known::new(now));
            if known.told.is_none() && known.sends > 0 {
                *known = Known {
                    may_be_shown: true,
                    ..Known::new(now)
                };
            }
            if std::mem::replace(&mut known.seen, now) == now {
                continue;
            }
            in_view += 1;
            let is_own = views.iter().any(|view| view.frog == id);
            candidates.extend(known.candidate(id, Some(&thing), is_own, views, now));
        }
        if in_view < self.known.len() {
            self.known
                .retain(|_, known| known.seen == now || known.may_be_shown);
            let departed = self.known.iter().filter(|(_, known)| known.seen != now);
            candidates.extend(
                departed.filter_map(|(id, known)| known.candidate(*id, None, false, views, now)),
            );
        }
        self.adjust_reach(in_view, views);
        candidates
    }

    /// Draws the view in round the frogs while it holds too many things, and lets it out again.
    fn adjust_reach(&mut self, in_view: usize, views: &[View]) {
        let widest = views.iter().fold(0.0, |widest, view| {
            view.area.size().max_element().max(widest)
        });
        if in_view == Snapshot::MAX_THINGS {
            self.reach = Some((self.reach.unwrap_or(widest) * 0.9).max(TILE));
        } else if in_view < Snapshot::MAX_THINGS * 3 / 4 {
            self.reach = self
                .reach
                .map(|reach| reach * 1.02)
                .filter(|reach| *reach < widest);
        }
    }
}

impl Known {
    fn new(now: Tick) -> Known {
        Known {
            entered: now,
            seen: Tick(0),
            told: None,
            told_since: now,
            last_sent: now - NEWCOMER_HEAD_START,
            sends: 0,
            repeat: Repeat::default(),
            is_settled: false,
            may_be_shown: false,
            baseline: None,
        }
    }

    /// Priority grows for as long as a thing waits, so nothing starves.
    fn candidate(
        &self,
        id: ThingId,
        thing: Option<&Thing>,
        is_own: bool,
        views: &[View],
        now: Tick,
    ) -> Option<Candidate> {
        let has_crept = now.since(self.last_sent) < CREEP_TIME
            && thing.zip(self.told.as_ref()).is_some_and(looks_the_same);
        let is_fresh = thing != self.told.as_ref() && (is_own || !has_crept);
        // Prediction starts from the client's own frog, so every snapshot must leave that right.
        if !is_fresh && (self.is_settled || !(is_own || self.repeat.is_due(now))) {
            return None;
        }
        let position = thing
            .or(self.told.as_ref())
            .map(|thing| thing.position.vector());
        let distances = position
            .into_iter()
            .flat_map(|at| views.iter().map(move |view| view.centre.distance(at)));
        let distance = distances.reduce(f32::min).unwrap_or(HALF_PRIORITY_DISTANCE);
        let priority = if is_own {
            f32::INFINITY
        } else {
            now.since(self.last_sent).seconds() / (HALF_PRIORITY_DISTANCE + distance)
        };
        Some(Candidate {
            priority,
            id,
            is_fresh,
        })
    }

    fn change_to(&self, thing: Option<Thing>, now: Tick) -> Change {
        let Some(thing) = thing else {
            return Change::Gone;
        };
        match self.baseline.as_deref() {
            Some(SentThing {
                thing: Some(old),
                tick,
                number,
                ..
            }) if self.sends.wrapping_sub(*number) as usize <= Snapshot::BASELINE_DEPTH
                && now.since(*tick) < Ticks(u32::MAX) =>
            {
                Change::Delta {
                    age: now.since(*tick),
                    delta: Delta::between(old, &thing),
                }
            }
            _ => Change::Whole(thing),
        }
    }

    fn note_sent(&mut self, thing: Option<Thing>, now: Tick) {
        if thing != self.told {
            (self.told, self.told_since) = (thing, now);
            (self.is_settled, self.repeat) = (false, Repeat::default());
        }
        self.repeat.note_sent(now);
        self.last_sent = now;
        self.may_be_shown = true;
        self.sends = self.sends.wrapping_add(1);
    }
}

fn looks_the_same((thing, other): (&Thing, &Thing)) -> bool {
    thing
        .position
        .vector()
        .distance_squared(other.position.vector())
        < CREEP * CREEP
        && thing.state == other.state
}
