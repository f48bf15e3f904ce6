//! The server's answer to what is where.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use tugpond_shared::map::Map;
use tugpond_shared::state::PropId;
use tugpond_shared::surroundings::{Prop, Surroundings};

use super::{Index, Land, Now};

/// Things as they were last published, and lanes at this tick. It borrows no components, so any
/// system can look around while it changes things.
#[derive(SystemParam)]
pub(in crate::game) struct Around<'w> {
    pub(in crate::game) now: Res<'w, Now>,
    pub(in crate::game) land: Res<'w, Land>,
    index: Res<'w, Index>,
}

impl Around<'_> {
    /// Lane items have no entity.
    pub(in crate::game) fn entity(&self, handle: PropId) -> Option<Entity> {
        match handle {
            PropId::Thing(id) => self.index.entity(id),
            PropId::Lane(_) => None,
        }
    }

    /// The props whose bounds come within `reach` of `point`.
    pub(in crate::game) fn within(&self, reach: f32, point: Vec2) -> impl Iterator<Item = Prop> {
        self.props_near(Rect::from_center_half_size(point, Vec2::splat(reach)))
    }
}

impl Surroundings for Around<'_> {
    fn map(&self) -> &Map {
        &self.land.map
    }

    fn prop(&self, handle: PropId) -> Option<Prop> {
        match handle {
            PropId::Thing(id) => self.index.thing(id).map(|thing| Prop {
                handle,
                position: thing.position.vector(),
                state: thing.state,
            }),
            PropId::Lane(item) => self.land.traffic.item(item, **self.now),
        }
    }

    fn props_near(&self, area: Rect) -> impl Iterator<Item = Prop> {
        self.index
            .things_in(area)
            .map(|(id, thing)| Prop {
                handle: PropId::Thing(id),
                position: thing.position.vector(),
                state: thing.state,
            })
            .chain(self.land.traffic.items_in(area, **self.now))
    }
}
