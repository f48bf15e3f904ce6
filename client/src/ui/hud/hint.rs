//! A speech card in a player's view: the level's hint where they stand, or how to take an empty seat.

use bevy::prelude::*;
use tugpond_shared::level::Object;
use tugpond_shared::scene::GameScene;
use tugpond_shared::status::Phase;
use tugpond_shared::units::TILE;

use super::{Owner, Readout, in_each_view};
use crate::base::action::Action;
use crate::base::current_scene::CurrentScene;
use crate::base::schedule::ClientSystems;
use crate::draw::camera::Views;
use crate::platform::input::{Controls, Place, Seating};
use crate::ui::widgets::{CREAM, card, key_cap, label, row};
use crate::ui::wilds::Advice;

const TEXT_SIZE: f32 = 17.0;
const WORD_GAP: f32 = 6.0;

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(in_each_view::<Hint>)
        .add_systems(Update, choose_hints.in_set(ClientSystems::Ui));
}

#[derive(Component, Default)]
struct Hint {
    words: Vec<Word>,
    is_low: bool,
}

#[derive(Debug, PartialEq)]
enum Word {
    Plain(String),
    Button(String),
}

fn choose_hints(
    current: CurrentScene,
    views: Res<Views>,
    controls: Res<Controls>,
    seating: Res<Seating>,
    advice: Advice,
    mut hints: Query<(&Owner, &mut Hint)>,
) {
    for (&Owner(seat), mut hint) in &mut hints {
        let frog = current.seat(seat).map(|view| view.position);
        let advised = current
            .scene()
            .and_then(|scene| advice.for_seat(seat, scene));
        let text = match seating.place(seat) {
            Place::Waiting => Some(
                "This frog is waiting for a player. Plug in a gamepad, or press a button on one.",
            ),
            Place::Unplugged(_) => {
                Some("This frog's gamepad is unplugged. Plug it back in to go on.")
            }
            _ if controls.seat(seat).is_captured() => None,
            _ => current
                .scene()
                .zip(frog)
                .and_then(|(scene, frog)| hint_near(scene, frog))
                .or(advised),
        };
        let words = words(text.unwrap_or_default(), |action| {
            controls.seat(seat).label(action).to_owned()
        });
        // The card keeps out of the frog's way, and changes ends only once the frog is near it.
        let height = views.of(seat).zip(frog).map_or(0.0, |(view, frog)| {
            (frog.y - view.centre.y) / view.area().height()
        });
        let is_low = if advised.is_some() {
            // The minimap has the top.
            true
        } else if words == hint.words && hint.is_low {
            height > -0.2
        } else {
            height > 0.1
        };
        if words != hint.words || is_low != hint.is_low {
            *hint = Hint { words, is_low };
        }
    }
}

fn hint_near(scene: &GameScene, frog: Vec2) -> Option<&str> {
    let level = scene
        .level
        .as_ref()
        .filter(|_| scene.team.phase == Phase::Playing)?;
    let in_range = level.objects.iter().filter_map(|object| match object {
        Object::Hint { at, radius, text } => {
            let distance = at.position().distance(frog);
            (distance <= radius * TILE).then_some((distance, text.as_str()))
        }
        _ => None,
    });
    in_range
        .min_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, text)| text)
}

/// Splits `text` for wrapping, with each `{button}` named as `cap` says.
fn words(text: &str, cap: impl Fn(Action) -> String) -> Vec<Word> {
    let button = |name: &str| match name {
        "hop" => Some(
            [Action::Up, Action::Left, Action::Down, Action::Right]
                .map(&cap)
                .join(" "),
        ),
        "tongue" => Some(cap(Action::Tongue)),
        "stomp" => Some(cap(Action::Stomp)),
        "build" => Some(cap(Action::Build)),
        "map" => Some(cap(Action::Map)),
        _ => None,
    };
    let mut words = Vec::new();
    for mut rest in text.split_whitespace() {
        while let Some((before, opened)) = rest.split_once('{')
            && let Some((name, after)) = opened.split_once('}')
            && let Some(button) = button(name)
        {
            words.extend([Word::Plain(before.into()), Word::Button(button)]);
            rest = after;
        }
        words.push(Word::Plain(rest.into()));
    }
    words.retain(|word| *word != Word::Plain(String::new()));
    words
}

impl Readout for Hint {
    const LAYER: i32 = 11;

    fn draw(&self, view: &mut ChildSpawnerCommands) {
        if self.words.is_empty() {
            return;
        }
        let layout = Node {
            flex_wrap: FlexWrap::Wrap,
            align_self: AlignSelf::End,
            max_width: percent(58),
            margin: if self.is_low {
                auto().top()
            } else {
                UiRect::ZERO
            },
            padding: UiRect::axes(px(14), px(8)),
            row_gap: px(2),
            ..row(WORD_GAP)
        };
        // A button stays on one line with the word or the stop after it.
        let phrases =
            (self.words).chunk_by(|a, b| matches!((a, b), (Word::Button(_), Word::Plain(_))));
        view.spawn(card(layout, 16.0, CREAM)).with_children(|card| {
            for phrase in phrases {
                card.spawn(row(WORD_GAP))
                    .with_children(|row| phrase.iter().for_each(|word| word.draw(row)));
            }
        });
    }
}

impl Word {
    fn draw(&self, row: &mut ChildSpawnerCommands) {
        match self {
            Word::Plain(text) if text.chars().all(|mark| ".,:;!?)".contains(mark)) => {
                let snug = Node {
                    margin: px(2.0 - WORD_GAP).left(),
                    ..default()
                };
                row.spawn((label(text.clone(), TEXT_SIZE), snug))
            }
            Word::Plain(text) => row.spawn(label(text.clone(), TEXT_SIZE)),
            Word::Button(name) => row.spawn(key_cap(name, TEXT_SIZE - 2.0)),
        };
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn buttons_are_named_and_other_braces_stay() {
        let plain = |text: &str| Word::Plain(text.into());
        assert_eq!(
            words("Tap {tongue}, {x} ({stomp})", |action| format!(
                "{action:?}"
            )),
            [
                plain("Tap"),
                Word::Button("Tongue".into()),
                plain(","),
                plain("{x}"),
                plain("("),
                Word::Button("Stomp".into()),
                plain(")")
            ]
        );
    }
}
