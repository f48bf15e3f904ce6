//! Which things are drawn ahead, in the time of the client's own frogs, and how they get from one
//! time to the other without a jump.

use std::collections::BTreeMap;
use std::time::Duration;

use bevy::math::Vec2;

use super::track::Blend;
use crate::component::{Cargo, Carries, Deadly, Floats};
use crate::state::{Condition, PropId, ThingId, ThingState};

/// A thing catches up with the player's time quickly, and drops back too slowly to seem to turn round.
const CATCHING_UP: Duration = Duration::from_millis(250);
const DROPPING_BACK: Duration = Duration::from_millis(800);
/// World units within which a thing is in the same place at both times.
const AT_REST: f32 = 2.0;

struct HeadStart {
    /// From 0, in the past, to 1.
    share: f32,
    /// Its last predicted place.
    ahead: Vec2,
}

#[derive(Default)]
pub(super) struct HeadStarts(BTreeMap<ThingId, HeadStart>);

/// A thing as the forecast has it.
#[derive(Clone, Copy)]
pub(super) struct Foreseen<'a> {
    pub blend: Blend<'a>,
    pub position: Vec2,
    /// Whether that is where it should be drawn.
    pub is_ahead: bool,
}

/// Marks what the player acts on: their frogs and ropes, what those pull, and what may be hopped on or bite.
/// Other frogs stay in the past, with what they tow, since nobody knows what they will press.
pub(super) fn choose<'a>(
    things: impl Iterator<Item = (ThingId, Blend<'a>, Vec2)>,
    is_own: impl Fn(ThingId) -> bool,
) -> BTreeMap<ThingId, Foreseen<'a>> {
    let things: Vec<_> = things.collect();
    let is_own_end = |end: &Option<PropId>| matches!(end, Some(PropId::Thing(id)) if is_own(*id));
    let (mut held, mut held_by_others) = (Vec::new(), Vec::new());
    for (id, blend, _) in &things {
        match blend.to.state {
            ThingState::Frog(frog) if is_own(*id) => held.extend(frog.tongue),
            ThingState::Frog(frog) => held_by_others.extend(frog.tongue),
            _ => {}
        }
    }
    let is_carried = |place: Vec2| {
        (things.iter()).any(|(_, blend, at)| {
            blend.to.state.has::<Carries>() && blend.to.state.shape(*at).distance(place) < 0.0
        })
    };
    let foreseen = things.iter().map(|&(id, blend, position)| {
        let (handle, state) = (PropId::Thing(id), blend.to.state);
        let is_ahead = match state {
            ThingState::Frog(frog) => {
                is_own(id) || (held.contains(&handle) && frog.condition != Condition::Afoot)
            }
            ThingState::Rope(rope) => {
                is_own_end(&rope.ends[0]) || (!rope.is_tongue && is_own_end(&rope.ends[1]))
            }
            _ if state.has::<Cargo>()
                && (!held_by_others.contains(&handle) || is_carried(position)) =>
            {
                true
            }
            _ => {
                held.contains(&handle)
                    || state.has::<Carries>()
                    || state.has::<Floats>()
                    || state.has::<Deadly>()
            }
        };
        (
            id,
            Foreseen {
                blend,
                position,
                is_ahead,
            },
        )
    });
    foreseen.collect()
}

impl HeadStarts {
    /// Where to draw a thing that the snapshots have at `past`.
    pub(super) fn place(
        &mut self,
        id: ThingId,
        past: Vec2,
        foreseen: Option<&Foreseen>,
        dt: Duration,
    ) -> Vec2 {
        let is_ahead = foreseen.is_some_and(|it| it.is_ahead);
        let start = self.0.entry(id).or_insert(HeadStart {
            share: is_ahead.into(),
            ahead: past,
        });
        start.ahead = foreseen.map_or(start.ahead, |it| it.position);
        start.share = match is_ahead {
            _ if start.ahead.distance(past) < AT_REST => is_ahead.into(),
            true => (start.share + dt.div_duration_f32(CATCHING_UP)).min(1.0),
            false => (start.share - dt.div_duration_f32(DROPPING_BACK)).max(0.0),
        };
        past + (start.ahead - past) * start.share
    }

    pub(super) fn retain(&mut self, is_present: impl Fn(ThingId) -> bool) {
        self.0.retain(|id, _| is_present(*id));
    }
}
