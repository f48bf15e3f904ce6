//! Placing an arena's pieces: lilies by the boxful, and bases that suit their half of the map.

use std::collections::BTreeMap;

use bevy::math::{Rect, Vec2};
use tugpond_shared::level::{Kind, Object};
use tugpond_shared::party::Side;
use tugpond_shared::units::Tile;

use super::Editor;
use super::selection::Selection;

pub(super) fn is_lily(kind: Kind) -> bool {
    matches!(kind.usual(), Object::Lily { .. })
}

impl Editor {
    /// Puts a lily on each free tile of water, and selects all those in `area`, so that their order
    /// can be set at once.
    pub(super) fn plant_lilies(&mut self, kind: Kind, area: Rect) {
        let lilies = (self.document.draft.objects()).filter_map(|(id, object)| match object {
            Object::Lily { at, .. } => Some((<[i32; 2]>::from(*at), id)),
            _ => None,
        });
        let lilies = BTreeMap::from_iter(lilies);
        self.selection = Selection::default();
        for tile in Tile::covering(area.intersect(self.bounds())) {
            let ground = self.document.draft.grid().get(tile);
            if let Some(id) = lilies.get(&<[i32; 2]>::from(tile)) {
                self.selection.objects.insert(*id);
            } else if ground.is_some_and(|ground| ground.terrain.is_wet()) {
                let lily = self.new_object(kind, tile.centre(), false);
                match self.document.draft.add(lily) {
                    Ok(id) => self.selection.objects.insert(id),
                    Err(full) => return self.notify(full),
                };
            }
        }
        if self.selection.is_empty() {
            self.notify("Lilies grow only in water.");
        }
    }
}

/// A pond or goal left of `middle` is Sun's, and one right of it Moon's. A goal faces the middle.
pub(super) fn suit_half(mut object: Object, middle: Vec2) -> Object {
    let half = |at: Tile| match at.centre().x < middle.x {
        true => (Side::Sun, 0.0),
        false => (Side::Moon, 180.0),
    };
    match &mut object {
        Object::TeamPond { at, side } => *side = half(*at).0,
        Object::Goal {
            at, side, degrees, ..
        } => (*side, *degrees) = half(*at),
        _ => {}
    }
    object
}
