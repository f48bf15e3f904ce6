//! Where the chat and the vote lie over the views, so that a hint can keep out from under them.

use bevy::prelude::*;
use bevy::ui::UiSystems;

use crate::draw::camera::View;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<OverlayAreas>()
        .add_systems(PostUpdate, measure.after(UiSystems::Layout));
}

/// A node of the whole window's HUD that hides what is under it.
#[derive(Component)]
pub(super) struct Overlay;

/// In physical pixels of the window.
#[derive(Resource, Default)]
pub(super) struct OverlayAreas(Vec<Rect>);

impl OverlayAreas {
    /// In physical pixels from the view's top left corner.
    pub(super) fn over(&self, view: &View) -> impl Iterator<Item = Rect> {
        let corner = view.viewport.min.as_vec2();
        (self.0.iter()).map(move |area| Rect::from_corners(area.min - corner, area.max - corner))
    }
}

fn measure(
    overlays: Query<(&ComputedNode, &UiGlobalTransform), With<Overlay>>,
    mut areas: ResMut<OverlayAreas>,
) {
    areas.0 = (overlays.iter())
        .map(|(node, transform)| Rect::from_center_size(transform.translation, node.size()))
        .collect();
}

#[cfg(test)]
mod tests {
    use bevy::ecs::system::RunSystemOnce;
    use bevy::math::Affine2;

    use super::*;

    #[test]
    fn an_overlay_is_measured_from_the_corner_of_a_view_until_it_goes() {
        let right_half = View {
            seats: default(),
            viewport: URect::new(640, 0, 1280, 720),
            centre: Vec2::ZERO,
            units_per_pixel: 1.0,
        };
        let measured = |world: &mut World| {
            world.run_system_once(measure).unwrap();
            Vec::from_iter(world.resource::<OverlayAreas>().over(&right_half))
        };
        let mut world = World::new();
        world.init_resource::<OverlayAreas>();
        let node = ComputedNode {
            size: Vec2::new(200.0, 40.0),
            ..default()
        };
        let centre = UiGlobalTransform::from(Affine2::from_translation(Vec2::new(1100.0, 600.0)));
        let chat = world.spawn((Overlay, node, centre)).id();
        assert_eq!(
            measured(&mut world),
            [Rect::new(360.0, 580.0, 560.0, 620.0)]
        );
        world.despawn(chat);
        assert_eq!(measured(&mut world), []);
    }
}
