//! Spatial queries over the things that were last published, and over the lanes.

use bevy::ecs::system::SystemParam;
use bevy::prelude::*;
use tugpond_shared::component::{Capability, Goal, Mass};
use tugpond_shared::map::Map;
use tugpond_shared::move_rules::MoveRules;
use tugpond_shared::physics::PhysicsWorld;
use tugpond_shared::state::{LaneId, PropId, Thing, ThingId, ThingState};
use tugpond_shared::surroundings::{Prop, Surroundings};
use tugpond_shared::units::Tick;

use super::grid::visiting_order;
use super::{Landscape, Now, Rules, SpatialIndex};

/// It borrows no components, so any system can use it while it changes things.
#[derive(SystemParam)]
pub(in crate::game) struct SpatialQuery<'w> {
    pub(in crate::game) now: Res<'w, Now>,
    pub(in crate::game) rules: Res<'w, Rules>,
    pub(in crate::game) landscape: Res<'w, Landscape>,
    index: Res<'w, SpatialIndex>,
}

impl SpatialQuery<'_> {
    /// Lane items have no entity.
    pub(in crate::game) fn entity(&self, handle: PropId) -> Option<Entity> {
        match handle {
            PropId::Thing(id) => self.index.entity(id),
            PropId::Lane(_) => None,
        }
    }

    /// Like `props_with`, without the lanes.
    pub(in crate::game) fn things_with<C: Capability>(
        &self,
        area: Rect,
    ) -> impl Iterator<Item = Prop> {
        self.index.things_with::<C>(area).map(prop_of)
    }

    /// Whether `point` lies in a home pond.
    pub(in crate::game) fn is_home(&self, point: Vec2) -> bool {
        (self.things_with::<Goal>(Rect::from_center_size(point, Vec2::ZERO)))
            .any(|goal| goal.get() == Some(Goal::Home) && goal.shape().distance(point) < 0.0)
    }

    /// The things with a [`Mass`] whose centres are within `reach` of `point`, but for frogs that are away.
    pub(in crate::game) fn bodies_near(
        &self,
        point: Vec2,
        reach: f32,
    ) -> impl Iterator<Item = Prop> {
        let area = Rect::from_center_half_size(point, Vec2::splat(reach));
        (self.index.things_in(area).map(prop_of))
            .filter(move |prop| prop.has::<Mass>() && prop.position.distance(point) < reach)
            .filter(|prop| !matches!(prop.state, ThingState::Frog(frog) if !frog.condition.is_present()))
    }

    /// The props whose bounds come within `reach` of `point`.
    pub(in crate::game) fn within(&self, reach: f32, point: Vec2) -> impl Iterator<Item = Prop> {
        self.props_near(Rect::from_center_half_size(point, Vec2::splat(reach)))
    }
}

impl Surroundings for SpatialQuery<'_> {
    fn map(&self) -> &Map {
        &self.landscape.map
    }

    fn move_rules(&self) -> MoveRules {
        self.rules.moves
    }

    fn prop(&self, handle: PropId) -> Option<Prop> {
        match handle {
            PropId::Thing(id) => self.index.thing(id).map(|thing| prop_of((id, thing))),
            PropId::Lane(item) => self.landscape.traffic.item(item, **self.now),
        }
    }

    fn props_near(&self, area: Rect) -> impl Iterator<Item = Prop> {
        (self.index.things_in(area).map(prop_of))
            .chain(self.landscape.traffic.items_in(area, **self.now))
    }

    fn props_with<C: Capability>(&self, area: Rect) -> impl Iterator<Item = Prop> {
        let lane_items = self.landscape.traffic.items_in(area, **self.now);
        (self.things_with::<C>(area)).chain(lane_items.filter(Prop::has::<C>))
    }
}

impl PhysicsWorld for SpatialQuery<'_> {
    fn tick(&self) -> Tick {
        **self.now
    }

    fn lane_velocity(&self, lane: LaneId) -> Vec2 {
        self.landscape.traffic.velocity(lane)
    }

    fn things_with<C: Capability>(&self, area: Rect) -> impl Iterator<Item = Prop> {
        SpatialQuery::things_with::<C>(self, area)
    }

    /// The order is that of `props_near`. Contacts are resolved one after another, so stored
    /// solutions depend on it.
    fn sort_contacts(things: &mut Vec<Prop>, area: Rect) {
        things
            .sort_by_cached_key(|prop| (visiting_order(prop.shape().bounds(), area), prop.handle));
        things.dedup_by_key(|prop| prop.handle);
    }
}

fn prop_of((id, thing): (ThingId, &Thing)) -> Prop {
    Prop {
        handle: PropId::Thing(id),
        position: thing.position.vector(),
        state: thing.state,
    }
}
