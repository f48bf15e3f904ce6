//! Interest management: which things a client hears of.

use bevy::math::{Rect, Vec2};
use tugpond_shared::message::Snapshot;
use tugpond_shared::state::{Thing, ThingId};

use crate::game::Game;

/// What one seat or a spectator sees.
#[derive(Clone, Copy)]
pub(super) struct View {
    pub frog: Option<ThingId>,
    pub centre: Vec2,
    pub area: Rect,
}

/// From the nearest frog. Without any, zero.
pub(super) fn distance_to(thing: &Thing, views: &[View]) -> f32 {
    let distances = (views.iter()).map(|view| view.centre.distance(thing.position.vector()));
    distances.reduce(f32::min).unwrap_or_default()
}

/// What a client is to hear of, sorted by id. Of too many, the nearest.
pub(super) fn relevant_things<'a>(
    game: &'a Game,
    views: &[View],
    always_relevant: &[ThingId],
) -> Vec<(ThingId, &'a Thing)> {
    let mut things = Vec::with_capacity(64);
    for (index, view) in views.iter().enumerate() {
        if views[..index].iter().all(|other| other.area != view.area) {
            game.things_in(view.area)
                .for_each(|thing| things.push(thing));
        }
    }
    let ids = views
        .iter()
        .flat_map(|view| &view.frog)
        .chain(always_relevant);
    things.extend(ids.filter_map(|&id| Some((id, game.thing(id)?))));
    things.sort_unstable_by_key(|(id, _)| *id);
    things.dedup_by_key(|(id, _)| *id);
    if things.len() > Snapshot::MAX_THINGS {
        things.sort_by_cached_key(|(id, thing)| {
            let is_own = views.iter().any(|view| view.frog == Some(*id));
            (!is_own, distance_to(thing, views) as u32)
        });
        things.truncate(Snapshot::MAX_THINGS);
        things.sort_unstable_by_key(|(id, _)| *id);
    }
    things
}
