//! What happens between a press on the map and its release. Each gesture is one step to undo.

use bevy::math::{Rect, Vec2};
use tugpond_shared::level::draft::{Grip, ObjectId, Snap, SoftStroke};
use tugpond_shared::level::{Kind, Object};
use tugpond_shared::map::Terrain;
use tugpond_shared::units::{TILE, Tile};

use super::Editor;
use super::tool::{Spread, Tool};

/// How near the cursor must be to an outline or a grip, in points of the screen.
const LEEWAY: f32 = 4.0;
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
    Move {
        originals: Vec<(ObjectId, Object)>,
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
        self.gesture = match (self.toolbox.tool, self.toolbox.spread) {
            (Tool::Select, _) => self.begin_selecting(at, shift),
            (Tool::Terrain(terrain), Spread::Brush) => Some(Gesture::Paint { terrain, last: at }),
            (Tool::Terrain(terrain), Spread::Rectangle) => Some(Gesture::Rectangle {
                terrain,
                corner: at,
            }),
            (Tool::Terrain(terrain), Spread::Fill) => {
                self.document.draft.fill(Tile::containing(at), terrain);
                None
            }
            (Tool::Layer(layer), _) => Some(Gesture::Soft {
                stroke: SoftStroke::new(layer, self.toolbox.soft),
                last: at,
            }),
            (Tool::Place(kind), _) => self.begin_placing(kind, at, shift),
        };
        self.continue_gesture(at, shift);
    }

    pub(super) fn continue_gesture(&mut self, to: Vec2, is_fine: bool) {
        let on_map = to.clamp(Vec2::splat(MARGIN), self.bounds().max - MARGIN);
        let (leeway, draft) = (self.leeway(), &mut self.document.draft);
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
                let offset = if from.distance(to) > leeway {
                    to - *from
                } else {
                    Vec2::ZERO
                };
                let tiles = shift_for(originals.iter().map(|(_, object)| object), offset, is_fine);
                for (id, object) in originals {
                    draft.replace(
                        *id,
                        if tiles == Vec2::ZERO {
                            object.clone()
                        } else {
                            object.shifted(tiles)
                        },
                    );
                }
            }
            Some(Gesture::Stretch { id, grip, from }) => {
                if let Some(object) = draft.object(*id).filter(|_| from.distance(to) > leeway) {
                    draft.replace(*id, object.with_grip_at(*grip, on_map, snap(is_fine)));
                }
            }
            Some(Gesture::Rectangle { .. } | Gesture::BoxSelect { .. }) | None => {}
        }
    }

    pub(super) fn finish_gesture(&mut self, at: Vec2) {
        let draft = &mut self.document.draft;
        match self.gesture.take() {
            Some(Gesture::Rectangle { terrain, corner }) => {
                draft.paint_area(Rect::from_corners(corner, at), terrain)
            }
            Some(Gesture::BoxSelect { corner }) => self
                .selection
                .extend(draft.within(Rect::from_corners(corner, at))),
            Some(_) => {}
            None => return,
        }
        draft.end_step();
    }

    pub(super) fn pick(&self, at: Vec2) -> Option<ObjectId> {
        self.document.draft.pick(at, self.leeway())
    }

    /// Those of a lone selected object that has several, such as the ends of a rope.
    pub(super) fn grips(&self) -> Vec<(ObjectId, Grip)> {
        let lone = self.selected().next().filter(|_| self.selection.len() == 1);
        let grips = lone.map(|(id, object)| {
            Vec::from_iter(
                object
                    .grips(self.width())
                    .into_iter()
                    .map(|grip| (id, grip)),
            )
        });
        grips.filter(|grips| grips.len() > 1).unwrap_or_default()
    }

    fn begin_selecting(&mut self, at: Vec2, adds: bool) -> Option<Gesture> {
        let reach = (GRIP_RADIUS + LEEWAY) * self.view.camera.units_per_pixel;
        if let Some((id, grip)) = self
            .grips()
            .into_iter()
            .find(|(_, grip)| grip.position.distance(at) <= reach)
        {
            return Some(Gesture::Stretch { id, grip, from: at });
        }
        let picked = self.pick(at);
        let is_selected = picked.is_some_and(|id| self.selection.contains(&id));
        if !adds && !is_selected {
            self.selection.clear();
        }
        let Some(id) = picked else {
            return Some(Gesture::BoxSelect { corner: at });
        };
        if adds && is_selected && self.selection.len() > 1 {
            self.selection.remove(&id);
            return None;
        }
        self.selection.insert(id);
        let originals = self
            .selected()
            .map(|(id, object)| (id, object.clone()))
            .collect();
        Some(Gesture::Move {
            originals,
            from: at,
        })
    }

    fn begin_placing(&mut self, kind: Kind, at: Vec2, is_fine: bool) -> Option<Gesture> {
        self.document.draft.grid().get(Tile::containing(at))?;
        let object = self.document.draft.suggest(kind, at, snap(is_fine));
        let id = self
            .document
            .draft
            .add(object.clone())
            .map_err(|full| self.say(full))
            .ok()?;
        self.selection = [id].into();
        Some(Gesture::Place {
            id,
            object,
            from: at,
        })
    }

    fn leeway(&self) -> f32 {
        LEEWAY * self.view.camera.units_per_pixel
    }
}
