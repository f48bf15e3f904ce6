//! Emotes in two presses: one button opens the picker, and any other chooses.

use bevy::prelude::*;
use tugpond_shared::message::{Emote, Request, Seat};

use super::{SecondFrog, SendRequest};
use crate::base::action::Action;
use crate::base::current_scene::CurrentScene;
use crate::base::schedule::ClientSystems;
use crate::platform::input::Controls;

pub(crate) const EMOTES: [(Action, Emote); 6] = [
    (Action::Up, Emote::Hello),
    (Action::Left, Emote::Help),
    (Action::Down, Emote::Here),
    (Action::Right, Emote::Love),
    (Action::Tongue, Emote::Yes),
    (Action::Stomp, Emote::No),
];

pub(super) fn plugin(app: &mut App) {
    app.init_resource::<EmotePickers>()
        .add_systems(Update, pick.in_set(ClientSystems::Ui));
}

#[derive(Resource, Default)]
pub(crate) struct EmotePickers([bool; 4]);

impl EmotePickers {
    pub(crate) fn is_open(&self, seat: Seat) -> bool {
        self.0[seat.index()]
    }
}

fn pick(
    current: CurrentScene,
    second: Res<SecondFrog>,
    mut controls: ResMut<Controls>,
    mut pickers: ResMut<EmotePickers>,
    mut requests: MessageWriter<SendRequest>,
) {
    for (seat, is_open) in Seat::ALL.into_iter().zip(&mut pickers.0) {
        let buttons = controls.seat(seat);
        let chosen = EMOTES
            .iter()
            .find(|(action, _)| *is_open && buttons.just_pressed(*action));
        if let Some(&(_, emote)) = chosen {
            let seat = second.steered_by(seat);
            requests.write(SendRequest(Request::Emote { seat, emote }));
        }
        let toggled = buttons.just_pressed(Action::Emote) && (*is_open || !buttons.is_captured());
        let stays_open = *is_open != toggled && chosen.is_none() && current.seat(seat).is_some();
        if stays_open != *is_open {
            *is_open = stays_open;
            controls.capture(seat, stays_open);
        }
    }
}
