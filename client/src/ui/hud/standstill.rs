//! Says why the game is standing still, when no menu is the reason.

use bevy::prelude::*;
use tugpond_shared::session::SessionState;

use super::{Readout, over_the_window};
use crate::base::current_scene::ActiveSession;
use crate::base::schedule::ClientSystems;
use crate::platform::input::Seating;
use crate::play::CurrentGame;
use crate::ui::widgets::{GOLD, card, centred, icon, label, row};

pub(super) fn plugin(app: &mut App) {
    app.add_plugins(over_the_window::<Standstill>)
        .add_systems(Update, find_reason.in_set(ClientSystems::Ui));
}

/// An icon and a sentence.
#[derive(Component, Default, PartialEq)]
struct Standstill(Option<(&'static str, String)>);

fn find_reason(
    session: Option<Res<ActiveSession>>,
    game: Option<Res<CurrentGame>>,
    seating: Res<Seating>,
    mut standstill: Single<&mut Standstill>,
) {
    let reason = if session.is_some_and(|session| *session.0.state() == SessionState::Reconnecting)
    {
        Some(("icon_clock", "The server is not answering. Trying again for up to a minute…\nEscape or Start opens the menu.".into()))
    } else {
        let seat = seating
            .unplugged()
            .filter(|_| game.is_some_and(|game| !game.is_shared()));
        seat.map(|seat| {
            (
                "icon_gamepad",
                format!(
                    "Paused until player {}'s gamepad is back.",
                    seat.index() + 1
                ),
            )
        })
    };
    standstill.set_if_neq(Standstill(reason));
}

impl Readout for Standstill {
    const LAYER: i32 = 30;

    fn draw(&self, view: &mut ChildSpawnerCommands) {
        if let Some((picture, sentence)) = &self.0 {
            let layout = Node {
                margin: auto().vertical(),
                padding: UiRect::axes(px(22), px(14)),
                ..row(14.0)
            };
            view.spawn((
                card(layout, 22.0, GOLD),
                children![
                    icon(picture, 48.0),
                    (label(sentence.clone(), 20.0), centred())
                ],
            ));
        }
    }
}
