//! The first page.

use bevy::prelude::*;
use tugpond_shared::message::Seat;

use super::{PlayerCount, arcade, host, join, levels, options, worlds};
use crate::ui::menu::{Look, PageStyle, Sheet, button, link};

pub(super) fn page(world: &World) -> Sheet {
    let players = world.resource::<PlayerCount>().players;
    let party =
        Look::Choice("Players".into(), players.to_string()).on_adjust(move |world, step| {
            let count = Seat::ALL.len();
            world.resource_mut::<PlayerCount>().players =
                (players + count - 1).saturating_add_signed(step as isize) % count + 1;
        });
    Sheet::new(PageStyle::Title, "Tugpond")
        .with(link("Campaign", levels::campaign_page))
        .row([
            link("Arcade", arcade::page),
            button("The Wilds", worlds::open),
        ])
        .row([
            link("Join a game", join::page),
            link("Host a game", host::page),
        ])
        .with(party)
        .row([
            button("Editor", levels::open_for_editing),
            link("Settings", options::page),
            button("Quit", |world| {
                world.write_message(AppExit::Success);
            }),
        ])
        .on_back(|_| {})
}
