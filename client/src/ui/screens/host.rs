//! Sets up a local game that friends can join.

use bevy::prelude::*;
use tugpond_shared::link::Password;

use super::join_questions::MAX_PASSWORD_CHARS;
use super::{arcade, cycle, invitation, levels, start, together, wardrobe, worlds};
use crate::base::messages::Toast;
use crate::base::plan::Plan;
use crate::play::{GuestVotes, Hosting};
use crate::ui::menu::{
    Element, PageStyle, Prompt, Sheet, Widget, back_button, button, link, toggle,
};

const WITHOUT_INVITATION: &str = "Friends on your network will see the game in their list. \
    For others, turn on the invitation.";
const WITH_INVITATION: &str = "You get a line to send to friends, and nobody needs to set up a \
    router. A relay on the internet puts you in touch.";

pub(super) fn page(world: &World) -> Sheet {
    let hosting = world.resource::<Hosting>();
    let password = if hosting.password.is_some() {
        "set"
    } else {
        "none"
    };
    let advice = if hosting.invites {
        WITH_INVITATION
    } else {
        WITHOUT_INVITATION
    };
    Sheet::new(PageStyle::Narrow, "Host a game")
        .with(Element::Text("What shall everyone play?".into()))
        .row([
            link("Together", together::page),
            button("Party", |world| start(world, Plan::Party)),
        ])
        .row([
            link("Campaign", levels::campaign_page),
            link("Arcade", arcade::page),
            button("The Wilds", worlds::open),
        ])
        .with(toggle(
            invitation::TITLE,
            hosting.invites,
            |world, invites| {
                world.resource_mut::<Hosting>().invites = invites;
            },
        ))
        .with(wardrobe::own_name_entry(world))
        .with(Element::Entry("Password".into(), password.into()).on_confirm(ask_for_password))
        .with(
            Element::Entry("Port".into(), hosting.address.port().to_string())
                .on_confirm(ask_for_port),
        )
        .with(votes_choice(world))
        .with(Element::Small(advice.into()))
        .with(back_button())
}

fn votes_choice(world: &World) -> Widget {
    let votes = *world.resource::<GuestVotes>();
    Element::Choice("Votes".into(), votes.name().into()).on_adjust(move |world, step| {
        let next = cycle(votes as usize, step, GuestVotes::ALL.len());
        world.insert_resource(GuestVotes::ALL[next]);
    })
}

fn ask_for_password(world: &mut World) {
    Prompt::new("Password", MAX_PASSWORD_CHARS, |world, text| {
        world.resource_mut::<Hosting>().password = (!text.is_empty()).then(|| Password::new(text));
    })
    .note("Leave it empty to let anyone in.")
    .secret()
    .open(world);
}

fn ask_for_port(world: &mut World) {
    let port = world.resource::<Hosting>().address.port();
    Prompt::new(
        "Port",
        u16::MAX.to_string().len(),
        |world, text| match text.trim().parse() {
            Ok(port @ 1..) => world.resource_mut::<Hosting>().address.set_port(port),
            _ => {
                world.write_message(Toast("A port is a number from 1 to 65535.".into()));
            }
        },
    )
    .starting_with(port.to_string())
    .open(world);
}
