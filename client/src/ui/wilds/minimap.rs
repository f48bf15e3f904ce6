//! A small map round the frog, in the corner of its view.

use bevy::prelude::*;
use tugpond_shared::units::TILE;

use super::map_view::MapView;
use super::{Owner, ViewRoot, WildsSystems, filling};
use crate::base::current_scene::CurrentScene;
use crate::ui::widgets::INK;

/// Tiles across a logical pixel.
const SCALE: f32 = 1.0 / 3.0;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(add_minimap)
        .add_systems(Update, follow_frogs.in_set(WildsSystems::Control));
}

#[derive(Component)]
struct Minimap;

fn add_minimap(added: On<Add, ViewRoot>, owners: Query<&Owner>, mut commands: Commands) -> Result {
    commands.spawn((
        ChildOf(added.entity),
        Node {
            position_type: PositionType::Absolute,
            right: px(12),
            top: px(12),
            width: vmin(25),
            height: vmin(25),
            border: px(3).all(),
            border_radius: BorderRadius::all(px(12)),
            ..default()
        },
        BorderColor::all(INK),
        children![(
            Minimap,
            *owners.get(added.entity)?,
            MapView::new(Vec2::ZERO, SCALE, 18.0),
            Node {
                border_radius: BorderRadius::all(px(9)),
                ..filling()
            },
        )],
    ));
    Ok(())
}

fn follow_frogs(current: CurrentScene, mut maps: Query<(&Owner, &mut MapView), With<Minimap>>) {
    for (owner, mut map) in &mut maps {
        if let Some(seat) = current.scene().and_then(|scene| owner.view(scene)) {
            // Whole tiles, so that it is painted once a hop.
            map.centre = (seat.position / TILE).floor() + 0.5;
        }
    }
}
