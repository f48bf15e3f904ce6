//! The mouse's buttons, which belong to the first keyboard player.

use bevy::prelude::*;

use super::buttons::{Actions, Reading};
use crate::base::action::Action;

pub(super) fn reading(mouse: &ButtonInput<MouseButton>) -> Reading {
    let button = |action| match action {
        Action::Tongue => Some(MouseButton::Left),
        Action::Stomp => Some(MouseButton::Right),
        _ => None,
    };
    Reading {
        down: Actions::those(|action| button(action).is_some_and(|button| mouse.pressed(button))),
        fresh: Actions::those(|action| {
            button(action).is_some_and(|button| mouse.just_pressed(button))
        }),
    }
}
