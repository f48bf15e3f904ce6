//! What cannot be seen of an arena: when each lily sinks, and which side each start is for.

use bevy_egui::egui::{Align2, FontId, Painter};
use tugpond_shared::level::Object;
use tugpond_shared::party::PartyGame;
use tugpond_shared::units::TILE;

use super::LEGIBLE_TILE;
use crate::editor::Editor;
use crate::editor::theme::{CREAM, INK};

impl Editor {
    pub(super) fn paint_arena_marks(&self, painter: &Painter) {
        let draft = &self.document.draft;
        let is_shown = self.toolbox.shows_grid && self.points(TILE) >= LEGIBLE_TILE;
        let Some(arena) = draft.arena().filter(|_| is_shown) else {
            return;
        };
        let mark = |at, text: &str| {
            let text = painter.layout_no_wrap(text.into(), FontId::proportional(11.0), CREAM);
            let place = Align2::CENTER_TOP.anchor_size(self.view.to_screen(at), text.size());
            painter.rect_filled(place.expand2([3.0, 0.0].into()), 5, INK.gamma_multiply(0.7));
            painter.galley(place.min, text, CREAM);
        };
        for (_, object) in draft.objects() {
            if let (Object::Lily { at, order }, PartyGame::Sumo) = (object, arena.game) {
                mark(at.centre(), &order.to_string());
            }
        }
        for (start, side) in &self.diagnostics.starts {
            mark(start.centre(), side.name());
        }
    }
}
