//! The page that gives a host the line to send to friends.

use bevy::prelude::*;
use tugpond_shared::link::InviteStatus;

use crate::base::messages::Toast;
use crate::play::{CurrentGame, LocalServer, copy_invitation, invite};
use crate::ui::menu::{self, Element, PageStyle, Sheet, Widget, back_button, button, link};

pub(super) const TITLE: &str = "Invite over the internet";
const ADVICE: &str = "Send it to your friends, who paste it under \"Join a game\". \
    Whoever has it can join, unless you set a password.";

/// For the pause menu of a game that runs on this machine.
pub(super) fn page_button(world: &World) -> Option<Widget> {
    world.get_resource::<LocalServer>()?;
    Some(match world.get_resource::<CurrentGame>()?.invitation {
        Some(_) => link("Your invitation", page),
        None => button(TITLE, |world| match invite(world) {
            Ok(()) => menu::open(world, page),
            Err(error) => drop(world.write_message(Toast(error.to_string()))),
        }),
    })
}

fn page(world: &World) -> Sheet {
    let sheet = Sheet::new(PageStyle::Narrow, "Your invitation");
    let status = (world.get_resource::<CurrentGame>()).and_then(|game| game.invitation.clone());
    match status {
        Some(InviteStatus::Ready(invitation)) => sheet
            .with(Element::Text(invitation.to_string()))
            .with(Element::Small(ADVICE.into()))
            .with(button("Copy", move |world| {
                copy_invitation(world, &invitation)
            })),
        Some(InviteStatus::Failed(error)) => sheet.with(Element::Text(error.to_string())),
        _ => sheet.with(Element::Text("Calling the relay…".into())),
    }
    .with(back_button())
}
