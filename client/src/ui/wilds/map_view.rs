//! A node that shows part of the chart, with pins for the frogs here, calls for help and the mother lode.

use bevy::asset::RenderAssetUsages;
use bevy::image::{ImageSampler, ToExtents};
use bevy::prelude::*;
use bevy::render::render_resource::{TextureDimension, TextureFormat};
use tugpond_shared::message::Seat;
use tugpond_shared::scene::GameScene;
use tugpond_shared::units::TILE;
use tugpond_shared::wilds::Call;

use super::chart::{Framing, middle_of};
use super::{KnownWorld, Owner, WildsSystems, logical_size, place, visible_if};
use crate::base::current_scene::CurrentScene;
use crate::draw::outfit;
use crate::platform::assets::Sprites;

/// Logical pixels across one of the chart's, which are large enough for the dither to show.
const CHART_PIXEL: f32 = 2.0;
const MAX_CHART_PIXELS: u32 = 2048;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(add_pins).add_systems(
        Update,
        (repaint, move_pins).chain().in_set(WildsSystems::Paint),
    );
}

#[derive(Component)]
#[require(ImageNode { image_mode: NodeImageMode::Stretch, ..default() })]
pub(super) struct MapView {
    /// In tiles.
    pub(super) centre: Vec2,
    /// Tiles across a logical pixel.
    pub(super) scale: f32,
    /// Logical pixels across a pin.
    pin_size: f32,
    painted: Framing,
}

impl MapView {
    pub(super) fn new(centre: Vec2, scale: f32, pin_size: f32) -> MapView {
        MapView {
            centre,
            scale,
            pin_size,
            painted: Framing {
                centre,
                tiles_per_pixel: scale * CHART_PIXEL,
                size: UVec2::ZERO,
            },
        }
    }

    /// Where a point in tiles is drawn, in logical pixels from the node's top left.
    pub(super) fn locate(&self, point: Vec2) -> Vec2 {
        self.painted.to_pixel(point) * CHART_PIXEL
    }
}

#[derive(Component, Clone, Copy)]
enum Pin {
    Lode,
    /// The call for help at this place in the journal.
    Call(usize),
    Frog(Owner),
}

fn add_pins(added: On<Add, MapView>, mut commands: Commands) {
    for pin in [Pin::Lode]
        .into_iter()
        .chain((0..Call::MAX).map(Pin::Call))
        .chain(Seat::ALL.map(Owner).map(Pin::Frog))
    {
        commands.spawn((
            pin,
            ImageNode::default(),
            Visibility::Hidden,
            Pickable::IGNORE,
            ChildOf(added.entity),
        ));
    }
}

fn repaint(
    known: Res<KnownWorld>,
    current: CurrentScene,
    mut views: Query<(&mut MapView, &mut ImageNode, &ComputedNode)>,
    mut images: ResMut<Assets<Image>>,
) {
    for (mut view, mut node, computed) in &mut views {
        let framing = Framing {
            centre: view.centre,
            tiles_per_pixel: view.scale * CHART_PIXEL,
            size: ((logical_size(computed) / CHART_PIXEL).round().as_uvec2())
                .clamp(UVec2::ONE, UVec2::splat(MAX_CHART_PIXELS)),
        };
        if framing == view.painted && !known.is_changed() {
            continue;
        }
        let friends = current
            .scene()
            .map_or_else(Vec::new, |scene| distant_friends(&known, scene));
        let mut image = Image::new(
            framing.size.to_extents(),
            TextureDimension::D2,
            known
                .chart
                .paint(&known.atlas, &known.journal, &friends, framing),
            TextureFormat::Rgba8UnormSrgb,
            RenderAssetUsages::default(),
        );
        image.sampler = ImageSampler::nearest();
        node.image = images.add(image);
        view.painted = framing;
    }
}

/// Where the players of other machines are, in tiles.
fn distant_friends(known: &KnownWorld, scene: &GameScene) -> Vec<Vec2> {
    (known.atlas.whereabouts.iter())
        .filter(|(player, _)| {
            scene.players.contains_key(player)
                && scene.seats.iter().all(|seat| seat.player != *player)
        })
        .map(|(_, region)| middle_of(region.middle()))
        .collect()
}

/// A pin for something out of the picture waits at the edge, in its direction.
fn move_pins(
    known: Res<KnownWorld>,
    current: CurrentScene,
    sprites: Res<Sprites>,
    views: Query<(&MapView, &ComputedNode)>,
    mut pins: Query<(&Pin, &ChildOf, &mut Node, &mut ImageNode, &mut Visibility)>,
) {
    for (pin, parent, mut node, mut image, mut visibility) in &mut pins {
        let subject = match pin {
            Pin::Lode => Some((middle_of(known.lode()), "icon_star")),
            Pin::Call(index) => {
                (known.journal.calls.get(*index)).map(|call| (middle_of(call.tile), "emote_help"))
            }
            Pin::Frog(owner) => (current.scene().and_then(|scene| owner.view(scene))).map(|seat| {
                (
                    seat.position / TILE,
                    outfit::portrait(current.outfit(seat.player).colour),
                )
            }),
        };
        visibility.set_if_neq(visible_if(subject.is_some()));
        let (Some((point, sprite)), Ok((view, computed))) = (subject, views.get(parent.parent()))
        else {
            continue;
        };
        let middle = logical_size(computed) / 2.0;
        let offset = view.locate(point) - middle;
        let overshoot =
            (offset.abs() / (middle - view.pin_size / 2.0).max(Vec2::ONE)).max_element();
        place(
            &mut node,
            middle + offset / overshoot.max(1.0),
            Vec2::splat(view.pin_size),
        );
        image
            .reborrow()
            .map_unchanged(|image| &mut image.image)
            .set_if_neq(sprites.get(sprite).image);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Bevy's layout panics at a node whose place is not a number.
    #[test]
    fn a_view_locates_points_before_it_is_first_painted() {
        assert!(
            MapView::new(Vec2::ZERO, 0.25, 18.0)
                .locate(Vec2::ONE)
                .is_finite()
        );
    }
}
