//! The first page.

use bevy::prelude::*;
use tugpond_shared::message::Seat;

use super::{
    PlayerCount, arcade, cycle, host, join, levels, options, replays, start, together, worlds,
};
use crate::base::plan::Plan;
use crate::ui::menu::{Element, PageStyle, Sheet, Widget, button, link};

pub(super) fn page(world: &World) -> Sheet {
    Sheet::new(PageStyle::Title, "Tugpond")
        .with(link("Campaign", levels::campaign_page))
        .row([
            link("Together", together::page),
            button("Party", |world| start(world, Plan::Party)),
        ])
        .row([
            link("Arcade", arcade::page),
            button("The Wilds", worlds::open),
        ])
        .row([
            link("Join a game", join::page),
            link("Host a game", host::page),
        ])
        .with(player_count_choice(world))
        .row([
            button("Replays", replays::open),
            button("Editor", levels::open_for_editing),
        ])
        .row([
            link("Settings", options::page),
            button("Quit", |world| {
                world.write_message(AppExit::Success);
            }),
        ])
        .on_back(|_| {})
}

/// Chooses how many play on this screen.
fn player_count_choice(world: &World) -> Widget {
    let players = world.resource::<PlayerCount>().players;
    Element::Choice("Players".into(), players.to_string()).on_adjust(move |world, step| {
        world.resource_mut::<PlayerCount>().players = cycle(players - 1, step, Seat::ALL.len()) + 1;
    })
}
