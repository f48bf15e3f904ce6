//! The map's part of the window: turns the mouse and keys into gestures, commands and moves of the view.

use bevy::math::Rect;
use bevy_egui::egui::{
    CursorIcon, Event, InputState, Key, Modifiers, Order, PointerButton, Popup, Pos2, Sense, Ui,
};
use tugpond_shared::units::Direction;

use super::Editor;
use super::gesture::Gesture;

impl Editor {
    pub(super) fn show_canvas(&mut self, ui: &mut Ui) {
        let canvas = ui.available_rect_before_wrap();
        let response = ui.allocate_rect(canvas, Sense::CLICK | Sense::DRAG);
        self.view
            .set_layout(ui.ctx().viewport_rect(), canvas, self.bounds());
        let takes_input = self.dialog.is_none() && !Popup::is_any_open(ui.ctx());
        let has_keys = takes_input && self.focus.is_none();
        let is_on_map = |point: &Pos2| {
            let layer = ui.ctx().layer_id_at(*point);
            takes_input
                && canvas.contains(*point)
                && layer.is_none_or(|layer| layer.order == Order::Background)
        };
        let input = ui.input(InputState::clone);
        let is_grabbing = has_keys && input.key_down(Key::Space);

        // Event by event, so that a slow frame keeps their order and every point of a stroke.
        for event in &input.events {
            match *event {
                Event::PointerMoved(point) => {
                    self.view.cursor = is_on_map(&point).then(|| self.view.to_world(point));
                    self.drag(point, input.modifiers);
                }
                Event::PointerButton {
                    pos,
                    button: PointerButton::Primary,
                    pressed,
                    modifiers,
                } => {
                    if !pressed {
                        self.finish_gesture(self.view.to_world(pos));
                    } else if let Some(field) = self.focus.filter(|_| is_on_map(&pos)) {
                        // This press only ends the typing, so the value reaches what is selected now.
                        ui.memory_mut(|memory| memory.surrender_focus(field));
                    } else if is_on_map(&pos) && !is_grabbing {
                        self.begin_gesture(self.view.to_world(pos), modifiers.shift);
                    }
                }
                // A held F5 would go back and forth between the editor and its playtest.
                Event::Key {
                    key: Key::F5,
                    repeat: true,
                    ..
                } => {}
                Event::Key {
                    key,
                    pressed: true,
                    modifiers,
                    ..
                } => self.handle_key(key, modifiers, ui.ctx()),
                _ => {}
            }
        }

        let pointer = input
            .pointer
            .hover_pos()
            .filter(|point| self.gesture.is_some() || is_on_map(point));
        let before = self.view.area().center();
        if response.dragged()
            && self.gesture.is_none()
            && (is_grabbing || !response.dragged_by(PointerButton::Primary))
        {
            self.view.pan(-response.drag_delta());
        } else {
            self.view
                .pan_by_edge(pointer.filter(|_| input.focused), input.stable_dt.min(0.1));
        }
        if has_keys {
            self.view.pan_by_keys(&input);
        }
        self.view.keep_near(self.bounds().union_point(before));
        if let Some(point) = pointer {
            self.view.zoom_by_wheel(&input, point);
            // The view may have moved under a cursor that has not.
            self.drag(point, input.modifiers);
        }
        self.view.cursor = pointer.map(|point| self.view.to_world(point));
        if let Some(icon) = self.cursor_icon() {
            ui.set_cursor_icon(icon);
        }
        self.paint_overlay(&ui.painter_at(canvas), input.modifiers.shift);
    }

    pub(super) fn bounds(&self) -> Rect {
        self.document.draft.extent().rect()
    }

    fn cursor_icon(&self) -> Option<CursorIcon> {
        let cursor = self.view.cursor?;
        let side = match self.gesture {
            Some(Gesture::Resize { side, .. }) => Some(side),
            Some(_) => None,
            None => self.resize_handle_at(cursor),
        };
        match side {
            Some(Direction::Left | Direction::Right) => Some(CursorIcon::ResizeHorizontal),
            Some(Direction::Up | Direction::Down) => Some(CursorIcon::ResizeVertical),
            None => (self.selection.area()?.rect().contains(cursor)).then_some(CursorIcon::Move),
        }
    }

    fn drag(&mut self, point: Pos2, modifiers: Modifiers) {
        self.continue_gesture(self.view.to_world(point), modifiers.shift);
    }
}
