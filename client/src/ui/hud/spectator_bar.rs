//! Tells a spectator whom they are watching, and what the buttons do.

use bevy::prelude::*;
use tugpond_shared::room::WhyWatching;
use tugpond_shared::units::Direction;

use super::{Readout, over_the_window};
use crate::base::action::Action;
use crate::base::current_scene::ActiveSession;
use crate::base::schedule::ClientSystems;
use crate::base::spectator::Spectator;
use crate::platform::input::{Controls, Seating};
use crate::ui::widgets::{CREAM, card, key_cap, label, row};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(over_the_window::<SpectatorBar>)
        .add_systems(Update, follow_spectator.in_set(ClientSystems::Ui));
}

#[derive(Component, Default, PartialEq)]
struct SpectatorBar(Option<Facts>);

#[derive(PartialEq)]
struct Facts {
    headline: String,
    /// Buttons, and what they do.
    prompts: Vec<(Vec<String>, &'static str)>,
}

fn follow_spectator(
    session: Option<Res<ActiveSession>>,
    spectator: Option<Res<Spectator>>,
    controls: Res<Controls>,
    seating: Res<Seating>,
    mut bar: Single<&mut SpectatorBar>,
) {
    let facts = session.zip(spectator).and_then(|(session, spectator)| {
        let (scene, (_, why)) = session.0.scene().zip(session.0.room().watching)?;
        let own = controls.seat(seating.seats().next()?);
        let caps =
            |actions: &[Action]| actions.iter().map(|it| own.label(*it).to_owned()).collect();
        if why == WhyWatching::Idle {
            return Some(Facts {
                headline: "You were idle, so you are watching.".into(),
                prompts: vec![(caps(&[Action::Tongue]), "or any other button to play")],
            });
        }
        let followed = (spectator.followed()).and_then(|player| scene.players.get(&player));
        let headline = match followed {
            Some(player) => format!("Watching {}", player.name),
            None if scene.players.is_empty() => "Nobody is playing".into(),
            None => "Roaming".into(),
        };
        let ways = [
            Direction::Up,
            Direction::Left,
            Direction::Down,
            Direction::Right,
        ];
        let prompts = vec![
            (caps(&ways.map(Action::hop)), "roam"),
            (caps(&[Action::Stomp]), "next player"),
            (caps(&[Action::Tongue]), "take a seat"),
        ];
        Some(Facts { headline, prompts })
    });
    bar.set_if_neq(SpectatorBar(facts));
}

impl Readout for SpectatorBar {
    const LAYER: i32 = 14;

    fn draw(&self, view: &mut ChildSpawnerCommands) {
        let Some(Facts { headline, prompts }) = &self.0 else {
            return;
        };
        let layout = Node {
            margin: auto().top(),
            padding: UiRect::axes(px(16), px(8)),
            flex_wrap: FlexWrap::Wrap,
            ..row(20.0)
        };
        view.spawn(card(layout, 18.0, CREAM)).with_children(|bar| {
            bar.spawn(label(headline.clone(), 18.0));
            for (buttons, purpose) in prompts {
                spawn_prompt(bar, buttons, purpose);
            }
        });
    }
}

pub(super) fn spawn_prompt(
    parent: &mut ChildSpawnerCommands,
    buttons: &[impl AsRef<str>],
    purpose: &'static str,
) {
    parent.spawn(row(4.0)).with_children(|prompt| {
        for button in buttons {
            prompt.spawn(key_cap(button.as_ref(), 13.0));
        }
        prompt.spawn(label(purpose, 14.0));
    });
}
