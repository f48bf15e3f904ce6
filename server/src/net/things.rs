//! Which things a client is told about next, and against which baselines. Each thing has its own
//! baseline, so a snapshot can leave out any of them and still stand alone.

use bevy::math::{Rect, Vec2};
use bevy::platform::collections::HashMap;
use tugpond_shared::codec;
use tugpond_shared::message::{Snapshot, Update};
use tugpond_shared::state::ThingId;
use tugpond_shared::units::TILE;

use super::known::{Candidate, Known, SentThing};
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
            sent.push(known.note_sent(id, thing, now));
        }
        snapshot.complete = !candidates[sent.len()..]
            .iter()
            .any(|left_out| left_out.is_fresh);
        sent
    }

    pub(super) fn acknowledge(&mut self, sent: &SentThing) {
        if self
            .known
            .get_mut(&sent.id)
            .is_some_and(|known| known.acknowledge(sent))
        {
            self.known.remove(&sent.id);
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
            if !known.note_seen(now) {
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
