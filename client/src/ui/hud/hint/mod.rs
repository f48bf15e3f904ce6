//! One card of advice in each view: the level's hint, or how to take an empty seat.

mod nearby;
mod placement;

use bevy::prelude::*;
use tugpond_shared::message::Seat;
use tugpond_shared::scene::GameScene;

use self::nearby::NearbyHints;
use self::placement::Obstacles;
use super::overlays::OverlayAreas;
use super::player_panel::PanelAreas;
use super::{Owner, Readout, in_each_view, redraw};
use crate::base::current_scene::{CurrentScene, coop};
use crate::base::schedule::ClientSystems;
use crate::draw::camera::Views;
use crate::platform::input::{Controls, Place, Seating};
use crate::play::SecondFrog;
use crate::ui::widgets::{CARD_BORDER, CREAM, SAND, card, row};
use crate::ui::wilds::Advice;
use crate::ui::words::{self, WORD_GAP, Word};

/// In logical pixels.
const MAX_WIDTH: f32 = 420.0;
const SIDE_PADDING: f32 = 14.0;
const EDGE_GAP: f32 = 12.0;

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<NearbyHints>()
        .add_plugins(in_each_view::<Hint>)
        .add_systems(
            Update,
            (
                (nearby::follow, choose).chain().in_set(ClientSystems::Ui),
                place.after(redraw::<Hint>),
            ),
        );
}

/// The paragraphs on the card.
#[derive(Component, Default, PartialEq)]
#[require(CardAnchor)]
struct Hint(Vec<Vec<Word>>);

/// Where the view's last card was, which is where the next goes if it can.
#[derive(Component, Default)]
struct CardAnchor(Option<Vec2>);

#[derive(Component)]
struct HintCard;

fn choose(
    current: CurrentScene,
    views: Res<Views>,
    controls: Res<Controls>,
    seating: Res<Seating>,
    second: Res<SecondFrog>,
    nearby: Res<NearbyHints>,
    advice: Advice,
    mut hints: Query<(&Owner, &mut Hint)>,
) {
    for (&Owner(owner), mut hint) in &mut hints {
        let scene = current
            .scene()
            .filter(|scene| !scene.seats.is_empty() && !current.is_replay());
        let scene = scene.filter(|_| current.party().is_none_or(|party| party.stage.is_live()));
        let Some((scene, view)) = scene.zip(views.led_by(owner)) else {
            hint.set_if_neq(Hint::default());
            continue;
        };
        let readers: Vec<Seat> = (view.seats.iter().map(|seat| second.steering(seat)))
            .filter(|seat| seating.device(*seat).is_some())
            .collect();
        let texts = if readers.is_empty() {
            vec![missing_device(seating.place(second.steering(owner))).into()]
        } else if readers
            .iter()
            .any(|seat| controls.seat(*seat).is_captured())
        {
            Vec::new()
        } else if let Some(text) = missing_frogs(scene) {
            vec![text]
        } else {
            let mut texts = nearby.texts(scene, view.seats.iter());
            if texts.is_empty() {
                let general = nearby.reminder(scene).or(advice.for_seat(owner, scene));
                texts.extend(general.map(String::from));
            }
            texts
        };
        let caps = |name: &str| {
            readers
                .iter()
                .filter_map(|seat| words::cap(controls.seat(*seat), name))
                .collect()
        };
        let paragraphs = texts.iter().map(|text| words::split(text, caps));
        hint.set_if_neq(Hint(paragraphs.filter(|words| !words.is_empty()).collect()));
    }
}

fn missing_device(place: Place) -> &'static str {
    match place {
        Place::Unplugged(_) => "This frog's gamepad is unplugged. Plug it back in to go on.",
        _ => "This frog is waiting for a player. Plug in a gamepad, or press a button on one.",
    }
}

/// A lone player is given a second frog, but no third.
fn missing_frogs(scene: &GameScene) -> Option<String> {
    let needed = coop(scene)?.frogs;
    (usize::from(needed) > scene.players.len().max(2))
        .then(|| format!("This level needs {needed} frogs. A friend drops in with A on a gamepad."))
}

fn place(
    current: CurrentScene,
    views: Res<Views>,
    panels: Res<PanelAreas>,
    overlays: Res<OverlayAreas>,
    mut roots: Query<(&Owner, &mut CardAnchor)>,
    mut cards: Query<(&ChildOf, &ComputedNode, &mut UiTransform, &mut Visibility), With<HintCard>>,
) {
    for (parent, node, mut transform, mut visibility) in &mut cards {
        // A new card stays hidden until it has been laid out, and its size is known.
        if let Ok((&owner, mut anchor)) = roots.get_mut(parent.parent())
            && let Some((scene, view)) = current.scene().zip(views.led_by(owner.0))
            && !node.is_empty()
        {
            let scale = node.inverse_scale_factor();
            let mut room = Rect::from_corners(Vec2::ZERO, view.viewport.size().as_vec2())
                .inflate(-EDGE_GAP / scale);
            // The Wilds have their own panels along the top.
            if scene.level.is_none() {
                room.min.y = room.center().y;
                anchor.0.get_or_insert(Vec2::ONE);
            }
            let hud = overlays.over(view).chain([panels.of(owner)]).collect();
            let obstacles = Obstacles::new(scene, view, room, hud);
            anchor.0 = obstacles.find_anchor(node.size(), anchor.0);
            visibility.set_if_neq(
                anchor
                    .0
                    .map_or(Visibility::Hidden, |_| Visibility::Inherited),
            );
            if let Some(anchor) = anchor.0 {
                let corner = (obstacles.card_at(anchor, node.size()).min.round()) * scale;
                transform.set_if_neq(UiTransform::from_translation(Val2::px(corner.x, corner.y)));
            }
        }
    }
}

/// A line between two paragraphs. It is as wide as the card, so the words wrap round it.
fn rule() -> impl Bundle {
    let layout = Node {
        width: px(MAX_WIDTH - 2.0 * (SIDE_PADDING + CARD_BORDER)),
        height: px(2),
        margin: px(4).vertical(),
        ..default()
    };
    (layout, BackgroundColor(SAND))
}

impl Readout for Hint {
    const LAYER: i32 = 11;

    fn draw(&self, view: &mut ChildSpawnerCommands) {
        if self.0.is_empty() {
            return;
        }
        let layout = Node {
            position_type: PositionType::Absolute,
            left: px(0),
            top: px(0),
            max_width: px(MAX_WIDTH),
            flex_wrap: FlexWrap::Wrap,
            padding: UiRect::axes(px(SIDE_PADDING), px(8)),
            row_gap: px(2),
            ..row(WORD_GAP)
        };
        view.spawn((HintCard, card(layout, 16.0, CREAM), Visibility::Hidden))
            .with_children(|card| {
                for (index, paragraph) in self.0.iter().enumerate() {
                    if index > 0 {
                        card.spawn(rule());
                    }
                    words::spawn(card, paragraph);
                }
            });
    }
}
