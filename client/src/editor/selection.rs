//! What is selected, and the commands that act on it.

use std::collections::BTreeSet;
use std::mem;

use bevy::math::{Rect, Vec2};
use tugpond_shared::draft::{Flip, ObjectId, TerrainSelection, TileRect};
use tugpond_shared::level::{Grid, Object};
use tugpond_shared::machine::Link;

use super::Editor;
use super::gesture::shift_for;
use super::tool::Tool;

#[derive(Default)]
pub(super) struct Selection {
    pub(super) objects: BTreeSet<ObjectId>,
    /// Only while the area tool is in use.
    pub(super) terrain: Option<TerrainSelection>,
}

impl Selection {
    pub(super) fn of(objects: impl IntoIterator<Item = ObjectId>) -> Selection {
        Selection {
            objects: objects.into_iter().collect(),
            terrain: None,
        }
    }

    pub(super) fn is_empty(&self) -> bool {
        self.objects.is_empty() && self.terrain.is_none()
    }

    pub(super) fn area(&self) -> Option<TileRect> {
        self.terrain.as_ref().map(TerrainSelection::area)
    }
}

/// A copy of a selection, at the place that it was copied from.
#[derive(Clone, Default)]
pub(super) struct Clipping {
    objects: Vec<Object>,
    terrain: Option<(TileRect, Grid)>,
}

impl Editor {
    pub(super) fn selected(&self) -> impl Iterator<Item = (ObjectId, &Object)> {
        (self.selection.objects.iter())
            .filter_map(|id| Some((*id, self.document.draft.object(*id)?)))
    }

    /// Selects terrain, and the objects that lie wholly on it.
    pub(super) fn select_area(&mut self, area: TileRect) {
        let draft = &self.document.draft;
        let terrain = draft.select_terrain(area);
        let objects = (terrain.iter()).flat_map(|terrain| draft.within(terrain.area().rect()));
        self.selection = Selection {
            objects: objects.collect(),
            terrain,
        };
    }

    pub(super) fn select_all(&mut self) {
        let draft = &self.document.draft;
        if self.toolbox.tool == Tool::Area {
            self.select_area(draft.extent());
        } else {
            self.selection = Selection::of(draft.objects().map(|(id, _)| id));
        }
    }

    /// Copies of the selected objects. Lanes that go with terrain get both their ends, so that they
    /// keep their length when it moves.
    pub(super) fn selected_copies(&self) -> Vec<(ObjectId, Object)> {
        let copies = self
            .selected()
            .map(|(id, object)| match self.selection.terrain {
                Some(_) => (id, object.with_ends_on(self.map_size())),
                None => (id, object.clone()),
            });
        copies.collect()
    }

    /// Rope ends that are tied to the objects go along.
    pub(super) fn change_selected(&mut self, change: impl Fn(&Object) -> Object) {
        let changed = Vec::from_iter(self.selected().map(|(id, object)| (id, change(object))));
        self.document.draft.replace_with_ropes(changed);
    }

    pub(super) fn copy(&mut self) {
        if !self.selection.is_empty() {
            self.clipboard = self.clipping();
            self.notify("Copied. Paste puts it under the cursor.");
        }
    }

    pub(super) fn paste(&mut self) {
        let clipping = self.clipboard.clone();
        let Some(centre) = self.centre_of(&clipping) else {
            return;
        };
        let offset = self.view.cursor.unwrap_or(self.view.area().center()) - centre;
        self.insert(&clipping, shift_for(&clipping.objects, offset, false));
    }

    /// Puts a copy next to the original: on the right, or above if there is no room or it is a lane.
    pub(super) fn duplicate(&mut self) {
        let clipping = self.clipping();
        let (step, goes_up) = match self.selection.area() {
            Some(area) => {
                let end = area.corner() + 2 * area.size().as_ivec2();
                (area.size().as_vec2(), end.x > self.map_size().x as i32)
            }
            None => {
                let has_rows = (clipping.objects.iter()).any(|object| object.row().is_some());
                (Vec2::ONE, has_rows)
            }
        };
        self.insert(&clipping, step * if goes_up { Vec2::Y } else { Vec2::X });
    }

    pub(super) fn delete(&mut self) {
        let Selection { objects, terrain } = mem::take(&mut self.selection);
        let draft = &mut self.document.draft;
        objects.into_iter().for_each(|id| draft.remove(id));
        if let Some(terrain) = terrain {
            draft.remove_terrain(terrain);
        }
    }

    pub(super) fn flip(&mut self, flip: Flip) {
        let Some(centre) = self.centre_of(&self.clipping()) else {
            return;
        };
        if let Some(area) = self.selection.area() {
            self.document.draft.flip_terrain(area, flip);
        }
        let size = self.map_size();
        self.change_selected(|object| object.flipped(flip, centre, size));
    }

    /// Sets the link for new machines or, if none is being placed, for those that are selected.
    pub(super) fn set_link(&mut self, link: Link) {
        self.toolbox.link = link;
        if !self.toolbox.places_machine() {
            self.change_selected(|object| object.clone().with_link(link));
        }
    }

    /// The link of the machine that is being placed, or of the first that is selected.
    pub(super) fn current_link(&self) -> Option<Link> {
        if self.toolbox.places_machine() {
            return Some(self.toolbox.link);
        }
        (self.selected()).find_map(|(_, object)| Some(object.machine()?.1))
    }

    fn clipping(&self) -> Clipping {
        let objects = self.selected_copies().into_iter().map(|(_, object)| object);
        Clipping {
            objects: objects.collect(),
            terrain: (self.selection.area())
                .map(|area| (area, self.document.draft.copy_terrain(area))),
        }
    }

    /// In the world. Where anything is bound to tiles, it is the centre of whole tiles.
    fn centre_of(&self, clipping: &Clipping) -> Option<Vec2> {
        if let Some((area, _)) = clipping.terrain {
            return Some(area.rect().center());
        }
        let grips = (clipping.objects.iter()).flat_map(|object| object.grips_on(self.map_size()));
        let extent = grips
            .map(|grip| Rect::from_center_size(grip.position, Vec2::ZERO))
            .reduce(|a, b| a.union(b))?;
        Some(if clipping.objects.iter().any(Object::keeps_to_tiles) {
            TileRect::covering(extent).rect().center()
        } else {
            extent.center()
        })
    }

    /// Adds all of `clipping`, moved by `shift` tiles, or nothing if the level has no room for it.
    fn insert(&mut self, clipping: &Clipping, mut shift: Vec2) {
        let draft = &mut self.document.draft;
        let terrain = clipping.terrain.as_ref().map(|(source, tiles)| {
            let pasted = draft.paste_terrain(tiles, source.corner() + shift.round().as_ivec2());
            shift = (pasted.area().corner() - source.corner()).as_vec2();
            pasted
        });
        let added = (clipping.objects.iter()).map(|object| draft.add(object.shifted(shift)));
        match added.collect() {
            Ok(objects) => {
                self.toolbox.tool = terrain.as_ref().map_or(Tool::Select, |_| Tool::Area);
                self.selection = Selection { objects, terrain };
            }
            Err(full) => {
                draft.cancel_step();
                self.notify(format!("There is no room: {full}."));
            }
        }
    }
}
