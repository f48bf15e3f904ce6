//! The things near the client's frogs, as the shared steps look them up.

use bevy::math::Rect;
use bevy::math::Vec2;

use crate::component::{Capability, CapabilitySet};
use crate::map::Map;
use crate::move_rules::MoveRules;
use crate::physics::PhysicsWorld;
use crate::session::predicted_world::Knowledge;
use crate::state::{LaneId, PropId};
use crate::surroundings::{Prop, Surroundings};
use crate::units::{Tick, Ticks};

struct Entry {
    bounds: Rect,
    capabilities: CapabilitySet,
    prop: Prop,
}

impl Entry {
    fn of(prop: Prop) -> Entry {
        Entry {
            bounds: prop.shape().bounds(),
            capabilities: prop.state.capabilities().set(),
            prop,
        }
    }

    fn touches(&self, area: Rect) -> bool {
        self.bounds.min.cmple(area.max).all() && area.min.cmple(self.bounds.max).all()
    }
}

/// In the order of their handles. They are so few that a query looks at each.
#[derive(Default)]
pub(super) struct Index(Vec<Entry>);

impl Index {
    pub(super) fn of(props: impl Iterator<Item = Prop>) -> Index {
        let mut entries: Vec<Entry> = props.map(Entry::of).collect();
        entries.sort_unstable_by_key(|entry| entry.prop.handle);
        Index(entries)
    }

    pub(super) fn get(&self, handle: PropId) -> Option<Prop> {
        Some(self.0[self.place_of(handle)?].prop)
    }

    pub(super) fn update(&mut self, prop: Prop) {
        if let Some(place) = self
            .place_of(prop.handle)
            .filter(|place| self.0[*place].prop != prop)
        {
            self.0[place] = Entry::of(prop);
        }
    }

    /// Lets barriers travel and lilies sink for a tick.
    pub(super) fn run_machines(&mut self) {
        for entry in &mut self.0 {
            let state = entry.prop.state.after(Ticks(1));
            if state != entry.prop.state {
                *entry = Entry::of(Prop {
                    state,
                    ..entry.prop
                });
            }
        }
    }

    fn place_of(&self, handle: PropId) -> Option<usize> {
        (self
            .0
            .binary_search_by_key(&handle, |entry| entry.prop.handle))
        .ok()
    }
}

/// The index with the ground and the lanes, in the tick that is being predicted.
pub(super) struct Nearby<'a> {
    pub tick: Tick,
    pub map: &'a Map,
    pub index: &'a Index,
    pub knowledge: &'a Knowledge,
}

impl Surroundings for Nearby<'_> {
    fn map(&self) -> &Map {
        self.map
    }

    fn move_rules(&self) -> MoveRules {
        self.knowledge.mode.move_rules()
    }

    fn prop(&self, handle: PropId) -> Option<Prop> {
        match handle {
            PropId::Thing(_) => self.index.get(handle),
            PropId::Lane(_) => self.knowledge.predict(self.tick).prop(handle),
        }
    }

    fn props_near(&self, area: Rect) -> impl Iterator<Item = Prop> {
        let things = self.index.0.iter().filter(move |entry| entry.touches(area));
        (things.map(|entry| entry.prop)).chain(self.knowledge.lane_items_in(area, self.tick))
    }

    fn props_with<C: Capability>(&self, area: Rect) -> impl Iterator<Item = Prop> {
        let lane_items = self.knowledge.lane_items_in(area, self.tick);
        (self.things_with::<C>(area)).chain(lane_items.filter(Prop::has::<C>))
    }
}

impl PhysicsWorld for Nearby<'_> {
    fn tick(&self) -> Tick {
        self.tick
    }

    fn lane_velocity(&self, lane: LaneId) -> Vec2 {
        self.knowledge.landscape.traffic.velocity(lane)
    }

    fn things_with<C: Capability>(&self, area: Rect) -> impl Iterator<Item = Prop> {
        (self.index.0.iter())
            .filter(move |entry| {
                !entry.capabilities.intersection(C::SET).is_empty() && entry.touches(area)
            })
            .map(|entry| entry.prop)
    }

    fn sort_contacts(things: &mut Vec<Prop>, _: Rect) {
        things.sort_unstable_by_key(|prop| prop.handle);
        things.dedup_by_key(|prop| prop.handle);
    }
}
