//! The map that fills a view. It pans and zooms, and sends the frog to the pond or the call for
//! help in its middle.

use bevy::input::mouse::MouseScrollUnit;
use bevy::prelude::*;
use bevy::ui::RelativeCursorPosition;
use tugpond_shared::message::Request;
use tugpond_shared::scene::GameScene;
use tugpond_shared::units::{Direction, TILE, Tile};
use tugpond_shared::wilds::{Order, WORLD_TILES};

use super::chart::middle_of;
use super::map_view::MapView;
use super::seat_menu::SeatMenu;
use super::{KnownWorld, Owner, WildsSystems, filling, logical_size, place, visible_if, write};
use crate::base::action::Action;
use crate::base::current_scene::{ActiveSession, CurrentScene};
use crate::base::messages::UiSound;
use crate::platform::assets::Sprites;
use crate::platform::input::Controls;
use crate::ui::widgets::{CREAM, GOLD, label, panel};

/// Tiles across a logical pixel, from nearest to farthest. The stomp button steps through them.
const SCALES: [f32; 6] = [0.125, 0.25, 0.5, 1.0, 2.25, 4.5];
const FIRST_SCALE: f32 = SCALES[1];
/// How much one notch of the wheel zooms.
const WHEEL_STEP: f32 = 1.25;
// These are in logical pixels.
const PAN_PER_SECOND: f32 = 480.0;
const EDGE: f32 = 14.0;
const PICK_RADIUS: f32 = 48.0;
const PIXELS_PER_NOTCH: f32 = 40.0;
const HAULS_LISTED: usize = 8;

pub(super) fn plugin(app: &mut App) {
    app.add_observer(fill_menu).add_systems(
        Update,
        (steer, travel, mark_choice, describe)
            .chain()
            .in_set(WildsSystems::Control),
    );
}

#[derive(Component, Default)]
struct FullMap {
    /// The way to the place that is nearest to the middle.
    chosen: Option<Order>,
    /// A mouse that was left lying at the edge must not drag the map away from a gamepad.
    mouse_moved: bool,
}

#[derive(Component)]
struct Sight;

#[derive(Component)]
enum Caption {
    Help,
    Hauls,
}

fn fill_menu(
    added: On<Add, SeatMenu>,
    menus: Query<(&SeatMenu, &Owner)>,
    current: CurrentScene,
    sprites: Res<Sprites>,
    mut commands: Commands,
) {
    let Ok((SeatMenu::Map, &owner)) = menus.get(added.entity) else {
        return;
    };
    let frog = current.scene().and_then(|scene| owner.view(scene));
    let view = MapView::new(
        frog.map_or(Vec2::ZERO, |seat| seat.position / TILE),
        FIRST_SCALE,
        28.0,
    );
    let sight = ImageNode::new(sprites.get("target").image);
    commands
        .spawn((
            FullMap::default(),
            view,
            owner,
            filling(),
            RelativeCursorPosition::default(),
            ChildOf(added.entity),
        ))
        .with_child((Sight, sight, ZIndex(1), Pickable::IGNORE))
        .observe(drag)
        .observe(scroll)
        .observe(|moved: On<Pointer<Move>>, mut maps: Query<&mut FullMap>| {
            maps.get_mut(moved.entity)
                .into_iter()
                .for_each(|mut map| map.mouse_moved = true);
        });
    let captions = Node {
        flex_direction: FlexDirection::Column,
        justify_content: JustifyContent::SpaceBetween,
        align_items: AlignItems::Start,
        padding: px(10).all(),
        ..filling()
    };
    commands
        .spawn((captions, Pickable::IGNORE, ChildOf(added.entity)))
        .with_children(|column| {
            for caption in [Caption::Hauls, Caption::Help] {
                column
                    .spawn(panel())
                    .with_child((caption, owner, label("", 15.0)));
            }
        });
}

fn pan(view: &mut MapView, pixels: Vec2) {
    let moved = view.centre + pixels * view.scale;
    view.centre = moved.clamp(Vec2::ZERO, Vec2::splat(WORLD_TILES as f32));
}

fn drag(dragged: On<Pointer<Drag>>, ui_scale: Res<UiScale>, mut views: Query<&mut MapView>) {
    if let Ok(mut view) = views.get_mut(dragged.entity) {
        pan(&mut view, dragged.delta * Vec2::new(-1.0, 1.0) / ui_scale.0);
    }
}

/// Zooms so that what is under the cursor stays there.
fn scroll(
    scrolled: On<Pointer<Scroll>>,
    mut views: Query<(&mut MapView, &RelativeCursorPosition, &ComputedNode)>,
) {
    let Ok((mut view, cursor, node)) = views.get_mut(scrolled.entity) else {
        return;
    };
    let notches = match scrolled.unit {
        MouseScrollUnit::Line => scrolled.y,
        MouseScrollUnit::Pixel => scrolled.y / PIXELS_PER_NOTCH,
    };
    let from_middle =
        cursor.normalized.unwrap_or_default() * logical_size(node) * Vec2::new(1.0, -1.0);
    let before = view.scale;
    view.scale = (before / WHEEL_STEP.powf(notches)).clamp(SCALES[0], SCALES[SCALES.len() - 1]);
    let slip = from_middle * (before / view.scale - 1.0);
    pan(&mut view, slip);
}

fn steer(
    controls: Res<Controls>,
    time: Res<Time<Real>>,
    mut maps: Query<(
        &Owner,
        &mut FullMap,
        &mut MapView,
        &RelativeCursorPosition,
        &ComputedNode,
    )>,
) {
    const ACTIONS: [Action; 4] = [Action::Up, Action::Down, Action::Left, Action::Right];
    for (owner, mut map, mut view, cursor, node) in &mut maps {
        let seat = controls.seat(owner.0);
        let held = ACTIONS
            .into_iter()
            .zip(Direction::ALL)
            .filter(|(action, _)| seat.pressed(*action));
        let mut heading: Vec2 = held.map(|(_, direction)| direction.vector()).sum();
        map.mouse_moved &= heading == Vec2::ZERO;
        if let Some(at) = cursor
            .normalized
            .filter(|_| map.mouse_moved && cursor.cursor_over)
        {
            let at_edge = ((0.5 - at.abs()) * logical_size(node)).cmplt(Vec2::splat(EDGE));
            heading = Vec2::select(at_edge, at.signum() * Vec2::new(1.0, -1.0), Vec2::ZERO);
        }
        pan(
            &mut view,
            heading.normalize_or_zero() * PAN_PER_SECOND * time.delta_secs().min(0.1),
        );
        if seat.just_pressed(Action::Stomp) {
            let shows_all = view.scale * logical_size(node).min_element() >= WORLD_TILES as f32;
            view.scale = SCALES
                .into_iter()
                .find(|scale| *scale > view.scale && !shows_all)
                .unwrap_or(SCALES[0]);
        }
    }
}

fn travel(
    controls: Res<Controls>,
    maps: Query<(&Owner, &FullMap, &ChildOf)>,
    mut session: ResMut<ActiveSession>,
    mut sounds: MessageWriter<UiSound>,
    mut commands: Commands,
) {
    for (&Owner(seat), map, menu) in &maps {
        if let Some(order) = map
            .chosen
            .filter(|_| controls.seat(seat).just_pressed(Action::Tongue))
        {
            session.0.request(Request::Wilds { seat, order });
            sounds.write(UiSound::Confirm);
            commands.entity(menu.parent()).try_despawn();
        }
    }
}

fn mark_choice(
    known: Res<KnownWorld>,
    mut maps: Query<(&mut FullMap, &MapView, &ComputedNode)>,
    mut sights: Query<(&ChildOf, &mut Node, &mut ImageNode, &mut Visibility), With<Sight>>,
) {
    for (parent, mut node, mut image, mut visibility) in &mut sights {
        let Ok((mut map, view, computed)) = maps.get_mut(parent.parent()) else {
            continue;
        };
        let off_middle = |place: &Tile| middle_of(*place).distance(view.centre) / view.scale;
        let ponds = (known.atlas.ponds.keys()).map(|pond| (*pond, Order::Travel(*pond)));
        let calls =
            (known.journal.calls.iter()).map(|call| (call.tile, Order::Answer(call.player)));
        let chosen = (ponds.chain(calls))
            .filter(|(place, _)| off_middle(place) < PICK_RADIUS)
            .min_by(|(a, _), (b, _)| off_middle(a).total_cmp(&off_middle(b)));
        map.chosen = chosen.map(|(_, order)| order);
        let middle = logical_size(computed) / 2.0;
        let at = chosen.map_or(middle, |(place, _)| view.locate(middle_of(place)));
        place(&mut node, at, Vec2::splat(44.0));
        image.color = if map.chosen.is_some() {
            GOLD
        } else {
            CREAM.with_alpha(0.6)
        };
        visibility.set_if_neq(visible_if(!computed.is_empty()));
    }
}

fn describe(
    known: Res<KnownWorld>,
    current: CurrentScene,
    controls: Res<Controls>,
    mut captions: Query<(&Caption, &Owner, &mut Text)>,
) {
    for (caption, owner, mut text) in &mut captions {
        let words = match caption {
            Caption::Hauls => {
                let explored = known.atlas.explored.fraction() * 100.0;
                format!(
                    "Explored {explored:.1}%{}",
                    current.scene().map(hauls).unwrap_or_default()
                )
            }
            Caption::Help => {
                let [travel, zoom, close] = [Action::Tongue, Action::Stomp, Action::Map]
                    .map(|action| controls.seat(owner.0).label(action));
                format!(
                    "[{travel}] travel to the pond or call in the sight   [{zoom}] zoom   [{close}] close"
                )
            }
        };
        write(&mut text, words);
    }
}

/// The leaderboard: the top haulers and everyone who plays on this machine, a line each.
fn hauls(scene: &GameScene) -> String {
    let mut ranking: Vec<_> = scene.players.iter().collect();
    ranking.sort_by_key(|(_, entry)| std::cmp::Reverse(entry.score));
    (1..)
        .zip(ranking)
        .filter(|(rank, (player, _))| {
            *rank <= HAULS_LISTED || scene.seats.iter().any(|seat| seat.player == **player)
        })
        .map(|(rank, (_, entry))| format!("\n{rank}. {} hauled {}", entry.name, entry.score.0))
        .collect()
}
