//! Draws a row of widgets as places on the map of the worlds.

use bevy::prelude::*;

use super::{Element, Slot, Widget};
use crate::ui::widgets::{CREAM, Icon, SHADE, card, icon, label, pill, row, tinted};

/// The size of the map's sprite, and how many logical pixels it is drawn to a unit.
const MAP_SIZE: Vec2 = Vec2::new(480.0, 270.0);
const SCALE: f32 = 1.75;
const STOP_SIZE: f32 = 42.0;
const MEDAL_SIZE: f32 = 26.0;

pub(super) fn spawn(frame: &mut ChildSpawnerCommands, row_index: usize, widgets: &[Widget]) {
    let size = MAP_SIZE * SCALE;
    let layout = Node {
        width: px(size.x),
        height: px(size.y),
        flex_shrink: 0.0,
        ..default()
    };
    frame
        .spawn((Icon("world_map"), layout))
        .with_children(|map| {
            for (column, widget) in widgets.iter().enumerate() {
                let at = widget.element.map_position().unwrap_or_default() * SCALE;
                // A node of no size, on which the widget is centred.
                let anchor = Node {
                    position_type: PositionType::Absolute,
                    left: px(at.x),
                    top: px(at.y),
                    width: px(0),
                    height: px(0),
                    ..row(0.0)
                };
                map.spawn(anchor).with_children(|anchor| {
                    spawn_place(
                        anchor,
                        &widget.element,
                        Slot {
                            row: row_index,
                            column,
                        },
                    )
                });
            }
        });
}

fn spawn_place(anchor: &mut ChildSpawnerCommands, element: &Element, slot: Slot) {
    match element {
        Element::MapLabel { name, .. } => {
            let backing = Node {
                flex_shrink: 0.0,
                ..pill()
            };
            anchor.spawn((
                backing,
                BackgroundColor(SHADE),
                children![(tinted(*name, 16.0, CREAM), TextLayout::no_wrap())],
            ));
        }
        Element::MapStop { number, medals, .. } => {
            let disc = Node {
                width: px(STOP_SIZE),
                height: px(STOP_SIZE),
                flex_shrink: 0.0,
                ..row(0.0)
            };
            anchor
                .spawn((slot, Button, card(disc, STOP_SIZE, CREAM)))
                .with_children(|stop| {
                    stop.spawn(label(number.to_string(), 21.0));
                    let won = [
                        (medals.time.map(|medal| medal.sprite()), 24.0),
                        (medals.flies.then_some("medal_flies"), -14.0),
                    ];
                    for (sprite, left) in won {
                        let pinned = Node {
                            position_type: PositionType::Absolute,
                            left: px(left),
                            top: px(18),
                            ..default()
                        };
                        if let Some(sprite) = sprite {
                            stop.spawn((pinned, children![icon(sprite, MEDAL_SIZE)]));
                        }
                    }
                });
        }
        _ => {}
    }
}
