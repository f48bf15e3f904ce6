//! The emote picker, and the bubbles over the frogs that have used it.

use std::collections::BTreeMap;
use std::time::Duration;

use bevy::prelude::*;
use tugpond_shared::message::{Announcement, Emote};
use tugpond_shared::state::{PlayerId, ThingState};
use tugpond_shared::units::TILE;

use super::{Owner, Readout, in_each_view};
use crate::base::current_scene::{Announced, CurrentScene};
use crate::base::schedule::ClientSystems;
use crate::draw::camera::Views;
use crate::platform::input::Controls;
use crate::play::{EMOTES, EmotePickers, SecondFrog};
use crate::ui::widgets::{CREAM, Icon, card, column, icon, key_cap, label, row};

const LINGER: Duration = Duration::from_millis(2500);
const BUBBLE_SIZE: f32 = 56.0;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins((in_each_view::<Pickers>, in_each_view::<Bubbles>))
        .add_systems(
            Update,
            (show_pickers, float_bubbles).in_set(ClientSystems::Ui),
        );
}

/// For each player in the view whose picker is open: the button for each emote.
#[derive(Component, Default, PartialEq)]
struct Pickers(Vec<[(String, Emote); EMOTES.len()]>);

#[derive(Component, Default, PartialEq)]
struct Bubbles(Vec<Bubble>);

#[derive(PartialEq)]
struct Bubble {
    emote: Emote,
    /// From 0 to 1 across and down the view.
    at: Vec2,
}

fn picture_and_word(emote: Emote) -> (&'static str, &'static str) {
    match emote {
        Emote::Hello => ("emote_hello", "Hello"),
        Emote::Help => ("emote_help", "Help"),
        Emote::Here => ("emote_here", "Here"),
        Emote::Yes => ("emote_yes", "Yes"),
        Emote::No => ("emote_no", "No"),
        Emote::Love => ("emote_love", "Love"),
    }
}

fn show_pickers(
    open: Res<EmotePickers>,
    controls: Res<Controls>,
    views: Res<Views>,
    second: Res<SecondFrog>,
    mut pickers: Query<(&Owner, &mut Pickers)>,
) {
    for (owner, mut pickers) in &mut pickers {
        let seats = views
            .led_by(owner.0)
            .into_iter()
            .flat_map(|view| view.seats.iter());
        let picking = seats
            .map(|seat| second.steering(seat))
            .filter(|seat| open.is_open(*seat));
        let choices = picking.map(|seat| {
            EMOTES.map(|(action, emote)| (controls.seat(seat).label(action).to_owned(), emote))
        });
        pickers.set_if_neq(Pickers(choices.collect()));
    }
}

fn float_bubbles(
    time: Res<Time<Real>>,
    mut announced: MessageReader<Announced>,
    current: CurrentScene,
    views: Res<Views>,
    mut bubbles: Query<(&Owner, &mut Bubbles)>,
    mut recent: Local<BTreeMap<PlayerId, (Emote, Duration)>>,
) {
    for Announced(announcement) in announced.read() {
        if let Announcement::Emote { player, emote } = announcement {
            recent.insert(*player, (*emote, time.elapsed() + LINGER));
        }
    }
    recent.retain(|_, (_, until)| *until > time.elapsed());
    let props = current
        .scene()
        .filter(|_| !recent.is_empty())
        .map_or(&[][..], |scene| &scene.props);
    for (&Owner(seat), mut bubbles) in &mut bubbles {
        let area = views.led_by(seat).map(|view| view.area());
        let floating = props.iter().filter_map(|prop| {
            let ThingState::Frog(frog) = prop.state else {
                return None;
            };
            let (&(emote, _), area) = recent.get(&frog.player).zip(area)?;
            let from_corner = Vec2::new(
                prop.position.x - area.min.x,
                area.max.y - prop.position.y - TILE / 2.0,
            );
            // A friend out of sight calls from the edge of the view.
            let at = (from_corner / area.size()).clamp(Vec2::new(0.05, 0.15), Vec2::new(0.95, 1.0));
            Some(Bubble { emote, at })
        });
        bubbles.set_if_neq(Bubbles(floating.collect()));
    }
}

impl Readout for Pickers {
    const LAYER: i32 = 13;

    fn draw(&self, view: &mut ChildSpawnerCommands) {
        let layout = Node {
            align_self: AlignSelf::End,
            padding: px(10).all(),
            flex_wrap: FlexWrap::Wrap,
            ..row(12.0)
        };
        for choices in &self.0 {
            view.spawn(card(layout.clone(), 18.0, CREAM))
                .with_children(|picker| {
                    for (button, emote) in choices {
                        let (picture, word) = picture_and_word(*emote);
                        picker.spawn((
                            column(2.0),
                            children![
                                icon(picture, 38.0),
                                label(word, 13.0),
                                key_cap(button, 13.0)
                            ],
                        ));
                    }
                });
        }
    }
}

impl Readout for Bubbles {
    const LAYER: i32 = 12;

    fn draw(&self, view: &mut ChildSpawnerCommands) {
        for bubble in &self.0 {
            let layout = Node {
                position_type: PositionType::Absolute,
                left: percent(bubble.at.x * 100.0),
                top: percent(bubble.at.y * 100.0),
                width: px(BUBBLE_SIZE),
                height: px(BUBBLE_SIZE),
                margin: UiRect {
                    left: px(-BUBBLE_SIZE / 2.0),
                    top: px(-BUBBLE_SIZE),
                    ..default()
                },
                ..default()
            };
            view.spawn((layout, Icon(picture_and_word(bubble.emote).0)));
        }
    }
}
