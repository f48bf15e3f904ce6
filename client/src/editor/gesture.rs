//! What happens between a press on the map and its release. Each gesture is one step to undo.

use bevy::math::{IVec2, Rect, Vec2};
use tugpond_shared::draft::{Grip, ObjectId, Snap, SoftStroke, TileRect};
use tugpond_shared::level::{Kind, Object};
use tugpond_shared::map::Terrain;
use tugpond_shared::units::{Direction, TILE, Tile};

use super::Editor;
use super::arena::{is_lily, suit_half};
use super::selection::Selection;
use super::tool::{PaintMode, Tool};

/// How near the cursor must be to an outline or a grip, in points of the screen.
const PICK_TOLERANCE: f32 = 4.0;
pub(super) const GRIP_RADIUS: f32 = 6.0;
/// World units inside the edge, so that a place still lies on the map once it is rounded.
const MARGIN: f32 = 0.3 * TILE;

/// Positions are in the world.
pub(super) enum Gesture {
    Paint {
        terrain: Terrain,
        last: Vec2,
    },
    Rectangle {
        terrain: Terrain,
        corner: Vec2,
    },
    Soft {
        stroke: SoftStroke,
        last: Vec2,
    },
    Place {
        id: ObjectId,
        object: Object,
        from: Vec2,
    },
    Plant {
        kind: Kind,
        corner: Vec2,
    },
    Move {
        originals: Vec<(ObjectId, Object)>,
        from: Vec2,
    },
    MoveArea {
        originals: Vec<(ObjectId, Object)>,
        /// Where the area's bottom left tile was.
        corner: IVec2,
        from: Vec2,
    },
    Stretch {
        id: ObjectId,
        grip: Grip,
        from: Vec2,
    },
    BoxSelect {
        corner: Vec2,
    },
    SelectArea {
        corner: Vec2,
    },
    Resize {
        side: Direction,
        from: Vec2,
    },
}

pub(super) fn snap(is_fine: bool) -> Snap {
    if is_fine { Snap::Fine } else { Snap::Half }
}

/// The shift in tiles that keeps `objects` in formation.
pub(super) fn shift_for<'a>(
    objects: impl IntoIterator<Item = &'a Object>,
    offset: Vec2,
    is_fine: bool,
) -> Vec2 {
    let keeps_to_tiles = objects.into_iter().any(Object::keeps_to_tiles);
    if keeps_to_tiles {
        Snap::Whole
    } else {
        snap(is_fine)
    }
    .round(offset / TILE)
}

impl Editor {
    pub(super) fn begin_gesture(&mut self, at: Vec2, shift: bool) {
        self.document.draft.end_step();
        self.flagged = None;
        if let Some(side) = self.resize_handle_at(at) {
            self.gesture = Some(Gesture::Resize { side, from: at });
            return;
        }
        self.gesture = match (self.toolbox.tool, self.toolbox.paint_mode) {
            (Tool::Select, _) => self.begin_selecting(at, shift),
            (Tool::Area, _) => Some(self.begin_area(at)),
            (Tool::PlayFrom, _) => {
                self.play(Some(Tile::containing(at)));
                None
            }
            (Tool::Terrain(terrain), PaintMode::Brush) => {
                Some(Gesture::Paint { terrain, last: at })
            }
            (Tool::Terrain(terrain), PaintMode::Rectangle) => Some(Gesture::Rectangle {
                terrain,
                corner: at,
            }),
            (Tool::Terrain(terrain), PaintMode::Fill) => {
                self.document.draft.fill(Tile::containing(at), terrain);
                None
            }
            (Tool::Layer(layer), _) => Some(Gesture::Soft {
                stroke: SoftStroke::new(layer, self.toolbox.soft),
                last: at,
            }),
            (Tool::Place(kind), _) if is_lily(kind) => Some(Gesture::Plant { kind, corner: at }),
            (Tool::Place(kind), _) => self.begin_placing(kind, at, shift),
        };
        self.continue_gesture(at, shift);
    }

    pub(super) fn continue_gesture(&mut self, to: Vec2, is_fine: bool) {
        let on_map = to.clamp(Vec2::splat(MARGIN), self.bounds().max - MARGIN);
        let (tolerance, draft) = (self.tolerance(), &mut self.document.draft);
        match &mut self.gesture {
            Some(Gesture::Paint { terrain, last }) => {
                draft.paint_line(*last, to, self.toolbox.side, *terrain);
                *last = to;
            }
            Some(Gesture::Soft { stroke, last }) => {
                stroke.sweep(draft, *last, to);
                *last = to;
            }
            Some(Gesture::Place { id, object, from }) => {
                draft.replace(*id, object.drawn(*from, on_map, snap(is_fine)))
            }
            Some(Gesture::Move { originals, from }) => {
                let offset = if from.distance(to) > tolerance {
                    to - *from
                } else {
                    Vec2::ZERO
                };
                let tiles = shift_for(originals.iter().map(|(_, object)| object), offset, is_fine);
                draft.replace_with_ropes(shifted(originals, tiles));
            }
            Some(Gesture::MoveArea {
                originals,
                corner,
                from,
            }) => {
                if let Some(terrain) = &mut self.selection.terrain {
                    let (before, tiles) = (terrain.area(), ((to - *from) / TILE).round());
                    draft.move_terrain(terrain, *corner + tiles.as_ivec2());
                    if terrain.area() != before {
                        let tiles = (terrain.area().corner() - *corner).as_vec2();
                        draft.replace_with_ropes(shifted(originals, tiles));
                    }
                }
            }
            Some(Gesture::Stretch { id, grip, from }) => {
                if let Some(object) = draft.object(*id).filter(|_| from.distance(to) > tolerance) {
                    draft.replace(*id, object.with_grip_at(*grip, on_map, snap(is_fine)));
                }
            }
            Some(
                Gesture::Rectangle { .. }
                | Gesture::Plant { .. }
                | Gesture::BoxSelect { .. }
                | Gesture::SelectArea { .. }
                | Gesture::Resize { .. },
            )
            | None => {}
        }
    }

    pub(super) fn finish_gesture(&mut self, at: Vec2) {
        let (tolerance, draft) = (self.tolerance(), &mut self.document.draft);
        match self.gesture.take() {
            Some(Gesture::Rectangle { terrain, corner }) => {
                draft.paint_area(Rect::from_corners(corner, at), terrain)
            }
            Some(Gesture::Plant { kind, corner }) => {
                self.plant_lilies(kind, Rect::from_corners(corner, at))
            }
            Some(Gesture::BoxSelect { corner }) => {
                (self.selection.objects).extend(draft.within(Rect::from_corners(corner, at)))
            }
            // A click only ends the selection.
            Some(Gesture::SelectArea { corner }) if corner.distance(at) > tolerance => {
                self.select_area(TileRect::covering(Rect::from_corners(corner, at)))
            }
            Some(Gesture::Resize { side, from }) => {
                self.set_extent(self.resized_extent(side, at - from))
            }
            Some(_) => {}
            None => return,
        }
        self.document.draft.end_step();
    }

    /// The object that a click at `at` would place.
    pub(super) fn new_object(&self, kind: Kind, at: Vec2, is_fine: bool) -> Object {
        let object = self.document.draft.suggest(kind, at, snap(is_fine));
        suit_half(object.with_link(self.toolbox.link), self.bounds().center())
    }

    pub(super) fn pick(&self, at: Vec2) -> Option<ObjectId> {
        self.document.draft.pick(at, self.tolerance())
    }

    /// Those of a lone selected object that has several, such as the ends of a rope.
    pub(super) fn grips(&self) -> Vec<(ObjectId, Grip)> {
        let is_lone = self.selection.objects.len() == 1 && self.selection.terrain.is_none();
        let Some((id, object)) = self.selected().next().filter(|_| is_lone) else {
            return Vec::new();
        };
        match object.grips_on(self.map_size()) {
            grips if grips.len() > 1 => grips.into_iter().map(|grip| (id, grip)).collect(),
            _ => Vec::new(),
        }
    }

    fn begin_area(&mut self, at: Vec2) -> Gesture {
        match self.selection.area() {
            Some(area) if area.rect().contains(at) => Gesture::MoveArea {
                originals: self.selected_copies(),
                corner: area.corner(),
                from: at,
            },
            _ => {
                self.selection = Selection::default();
                Gesture::SelectArea { corner: at }
            }
        }
    }

    fn begin_selecting(&mut self, at: Vec2, adds: bool) -> Option<Gesture> {
        let reach = (GRIP_RADIUS + PICK_TOLERANCE) * self.view.camera.units_per_pixel;
        if let Some((id, grip)) = self
            .grips()
            .into_iter()
            .find(|(_, grip)| grip.position.distance(at) <= reach)
        {
            return Some(Gesture::Stretch { id, grip, from: at });
        }
        let picked = self.pick(at);
        let is_selected = picked.is_some_and(|id| self.selection.objects.contains(&id));
        if !adds && !is_selected {
            self.selection.objects.clear();
        }
        let Some(id) = picked else {
            return Some(Gesture::BoxSelect { corner: at });
        };
        if adds && is_selected && self.selection.objects.len() > 1 {
            self.selection.objects.remove(&id);
            return None;
        }
        self.selection.objects.insert(id);
        Some(Gesture::Move {
            originals: self.selected_copies(),
            from: at,
        })
    }

    fn begin_placing(&mut self, kind: Kind, at: Vec2, is_fine: bool) -> Option<Gesture> {
        self.document.draft.grid().get(Tile::containing(at))?;
        let object = self.new_object(kind, at, is_fine);
        let id = self
            .document
            .draft
            .add(object.clone())
            .map_err(|full| self.notify(full))
            .ok()?;
        self.selection = Selection::of([id]);
        Some(Gesture::Place {
            id,
            object,
            from: at,
        })
    }

    fn tolerance(&self) -> f32 {
        PICK_TOLERANCE * self.view.camera.units_per_pixel
    }
}

fn shifted(
    originals: &[(ObjectId, Object)],
    tiles: Vec2,
) -> impl Iterator<Item = (ObjectId, Object)> {
    // Shifting rounds a place, which must not count as an edit when nothing has moved.
    originals.iter().map(move |(id, object)| {
        if tiles == Vec2::ZERO {
            (*id, object.clone())
        } else {
            (*id, object.shifted(tiles))
        }
    })
}
