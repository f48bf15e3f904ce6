//! Lines that join the machines of each link.

use bevy::math::Vec2;
use bevy_egui::egui::{Painter, Stroke};
use tugpond_shared::level::Object;
use tugpond_shared::machine::Link;
use tugpond_shared::units::{TILE, Tile};

use crate::editor::{Editor, theme};

/// World units round a machine's centre that lines leave clear, so that its symbol can be seen.
const CLEARANCE: f32 = 0.45 * TILE;
const FAINT: f32 = 0.55;

impl Editor {
    /// Each link's lines meet in one point, so there are only as many lines as machines.
    pub(super) fn paint_links(&self, painter: &Painter) {
        let current = self.current_link();
        for link in Link::ALL {
            let opacity = match (current == Some(link), self.toolbox.shows_grid) {
                (true, _) => 1.0,
                (false, true) => FAINT,
                (false, false) => continue,
            };
            let switches = self.machines_of(link, Object::switch);
            let barriers = self.machines_of(link, Object::barrier);
            let Some((from, to)) = mean(&switches).zip(mean(&barriers)) else {
                continue;
            };
            let hub = from.midpoint(to);
            for (width, colour) in [(4.0, theme::INK), (2.0, theme::link_colour(link))] {
                let stroke = Stroke::new(width, colour.gamma_multiply(opacity));
                for machine in switches.iter().chain(&barriers) {
                    let ends = [hub, machine.move_towards(hub, CLEARANCE)];
                    painter.line_segment(ends.map(|end| self.view.to_screen(end)), stroke);
                }
            }
        }
    }

    fn machines_of(&self, link: Link, part: fn(&Object) -> Option<(Tile, Link)>) -> Vec<Vec2> {
        (self.document.draft.objects())
            .filter_map(|(_, object)| part(object).filter(|(_, other)| *other == link))
            .map(|(tile, _)| tile.centre())
            .collect()
    }
}

fn mean(points: &[Vec2]) -> Option<Vec2> {
    (!points.is_empty()).then(|| points.iter().sum::<Vec2>() / points.len() as f32)
}
