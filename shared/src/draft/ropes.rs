//! Keeps ropes tied to the objects that are moved.

use std::collections::BTreeMap;

use bevy::math::Vec2;

use super::geometry::rounded;
use super::{Draft, ObjectId};
use crate::component::Mooring;
use crate::level::{Object, Place};
use crate::shape::Shape;

impl Draft {
    /// Replaces objects, and takes along the rope ends that are tied to them. Ties are those at the
    /// start of the step, so a drag picks up no rope that it passes over. A rope that `changes`
    /// itself alters is left as given.
    pub fn replace_with_ropes(&mut self, changes: impl IntoIterator<Item = (ObjectId, Object)>) {
        let mut changes = BTreeMap::from_iter(changes);
        let before = self.objects_before_step();
        let follow = |end: Place| {
            let moved = holder(&before, end.position()).and_then(|(id, old)| {
                let new = mooring(changes.get(&id)?).filter(|new| *new != old)?;
                let Place(x, y) =
                    Place::of(new.centre + new.heading.rotate(old.local(end.position())));
                Some(rounded(Vec2::new(x, y)))
            });
            moved.unwrap_or(end)
        };
        let is_on_changed = |end: Place| {
            let mut shapes = changes.keys().filter_map(|id| mooring(before.get(id)?));
            shapes.any(|shape| shape.distance(end.position()) <= 0.0)
        };
        let ropes = before.iter().filter_map(|(id, rope)| {
            let Object::Rope { from, to, slack } = **rope else {
                return None;
            };
            let is_altered = changes.get(id).is_some_and(|given| given != *rope);
            (!is_altered && (is_on_changed(from) || is_on_changed(to))).then(|| {
                let (from, to) = (follow(from), follow(to));
                (*id, Object::Rope { from, to, slack })
            })
        });
        let ropes = Vec::from_iter(ropes);
        changes.extend(ropes);
        for (id, object) in changes {
            self.replace(id, object);
        }
    }

    fn objects_before_step(&self) -> BTreeMap<ObjectId, &Object> {
        let mut objects = BTreeMap::from_iter(self.objects());
        // Newest first, so that the oldest state of each is what remains.
        for (id, before) in self.history.open_objects().rev() {
            match before {
                Some(object) => objects.insert(id, object),
                None => objects.remove(&id),
            };
        }
        objects
    }
}

/// The object that the game ties a rope's end to: of those under it, the one with the nearest centre.
fn holder(objects: &BTreeMap<ObjectId, &Object>, end: Vec2) -> Option<(ObjectId, Shape)> {
    (objects.iter())
        .filter_map(|(id, object)| Some((*id, mooring(object)?)))
        .filter(|(_, shape)| shape.distance(end) <= 0.0)
        .min_by(|(_, a), (_, b)| a.centre.distance(end).total_cmp(&b.centre.distance(end)))
}

/// Its outline, if a rope can be tied to it.
fn mooring(object: &Object) -> Option<Shape> {
    let (position, state) = object.appearance()?;
    state.has::<Mooring>().then(|| state.shape(position))
}
