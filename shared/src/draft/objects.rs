//! Adding, changing, removing and finding a draft's objects.

use bevy::math::{Rect, Vec2};
use bevy::reflect::enums::Enum;

use super::history::Change;
use super::{Draft, ObjectId, Placed, Snap};
use crate::level::{Comment, Kind, Level, Object};
use crate::map::Terrain;
use crate::units::{Direction, Tile};

#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("a level has at most {} objects", Level::MAX_OBJECTS)]
pub struct LevelIsFull;

impl Draft {
    pub fn objects(&self) -> impl ExactSizeIterator<Item = (ObjectId, &Object)> {
        self.objects
            .iter()
            .map(|(id, placed)| (*id, &placed.object))
    }

    pub fn object(&self, id: ObjectId) -> Option<&Object> {
        self.objects.get(&id).map(|placed| &placed.object)
    }

    pub fn add(&mut self, object: Object) -> Result<ObjectId, LevelIsFull> {
        if self.objects.len() >= Level::MAX_OBJECTS {
            return Err(LevelIsFull);
        }
        self.adjust_goal(&object, 1);
        let (id, comment) = (self.fresh_id(), Comment::default());
        self.edit(Change::Object(
            id,
            Some(Box::new(Placed { object, comment })),
        ));
        Ok(id)
    }

    pub fn replace(&mut self, id: ObjectId, object: Object) {
        if let Some(comment) = self.objects.get(&id).map(|placed| placed.comment.clone()) {
            self.edit(Change::Object(
                id,
                Some(Box::new(Placed { object, comment })),
            ));
        }
    }

    pub fn remove(&mut self, id: ObjectId) {
        if let Some(object) = self.object(id).cloned() {
            self.adjust_goal(&object, -1);
            self.edit(Change::Object(id, None));
        }
    }

    /// A new object for a click at `point`. A lane on water is of logs that go with the current.
    pub fn suggest(&self, kind: Kind, point: Vec2, snap: Snap) -> Object {
        let mut object = kind.usual().drawn(point, point, snap);
        let terrain = self
            .grid
            .get(Tile::containing(point))
            .map(|ground| ground.terrain);
        if let Object::Lane { speed, pattern, .. } | Object::ColumnLane { speed, pattern, .. } =
            &mut object
            && terrain.is_some_and(Terrain::is_wet)
        {
            *pattern = "====...".into();
            *speed = if matches!(
                terrain,
                Some(Terrain::River(Direction::Left | Direction::Down))
            ) {
                -1.0
            } else {
                1.0
            };
        }
        object
    }

    /// The smallest object at `point`, or else the nearest within `leeway` world units.
    /// A lane is picked only if nothing else is there.
    pub fn pick(&self, point: Vec2, leeway: f32) -> Option<ObjectId> {
        let hits = self.objects().flat_map(|(id, object)| {
            object
                .outline_on(self.grid.size())
                .into_iter()
                .filter_map(move |shape| {
                    let distance = shape.distance(point).max(0.0);
                    // Lines have next to no area, so they can be picked where they cross bodies.
                    let thickness = shape.half_size.min_element();
                    (distance <= leeway).then(|| ((object.is_lane(), distance, thickness), id))
                })
        });
        // Of equals, the last placed.
        hits.reduce(|best, hit| if hit.0 <= best.0 { hit } else { best })
            .map(|(_, id)| id)
    }

    /// The objects that have all their places in `area`.
    pub fn within(&self, area: Rect) -> impl Iterator<Item = ObjectId> {
        let is_within = move |object: &Object| {
            object
                .grips_on(self.grid.size())
                .iter()
                .all(|grip| area.contains(grip.position))
        };
        self.objects()
            .filter(move |(_, object)| is_within(object))
            .map(|(id, _)| id)
    }

    /// Keeps a goal of all the bays, or all the nuggets, equal to their number.
    fn adjust_goal(&mut self, object: &Object, change: i16) {
        let mut settings = self.settings.clone();
        let goal = match object {
            Object::Bay { .. } => &mut settings.bays,
            Object::Nugget { .. } => &mut settings.nuggets,
            _ => return,
        };
        if usize::from(*goal) == self.counts[object.variant_index()] {
            *goal = goal.saturating_add_signed(change);
            self.set_settings(settings);
        }
    }
}
