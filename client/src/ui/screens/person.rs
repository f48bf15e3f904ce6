//! What can be done about one player or spectator on another machine.

use bevy::prelude::*;
use tugpond_shared::room::{Moderation, Motion, Person, RoomRequest};
use tugpond_shared::text::PlayerName;

use super::scene;
use super::votes::{room, send};
use crate::base::spectator::Spectator;
use crate::play::Muted;
use crate::ui::menu::{self, Element, PageStyle, Sheet, Widget, back_button, button, toggle};

const BANS: [(&str, Option<u32>); 4] = [
    ("For an hour", Some(60)),
    ("For a day", Some(24 * 60)),
    ("For a week", Some(7 * 24 * 60)),
    ("For good", None),
];

pub(super) fn open(world: &mut World, who: Person) {
    open_about(world, who, page);
}

/// The page goes blank once the name is another, since a newcomer gets a leaver's number.
fn open_about(world: &mut World, who: Person, page: fn(&World, Person, &PlayerName) -> Sheet) {
    let Some(name) = name_of(world, who).cloned() else {
        return;
    };
    menu::open(world, move |world: &World| match name_of(world, who) {
        Some(now) if *now == name => page(world, who, &name),
        _ => Sheet::new(PageStyle::Narrow, name.as_str())
            .with(Element::Text("They are no longer on the list.".into()))
            .with(back_button()),
    });
}

fn name_of(world: &World, who: Person) -> Option<&PlayerName> {
    match who {
        Person::Player(player) => Some(&scene(world)?.players.get(&player)?.name),
        Person::Spectator(spectator) => room(world)?.0.spectators.get(&spectator),
    }
}

fn moderate(name: &str, moderation: Moderation) -> Widget {
    button(name, send(RoomRequest::Moderate(moderation)))
}

fn page(world: &World, who: Person, name: &PlayerName) -> Sheet {
    let is_muted = world.resource::<Muted>().has(who);
    let mute = toggle("Muted for me", is_muted, move |world, _| {
        world.resource_mut::<Muted>().toggle(who);
    });
    let sheet = Sheet::new(PageStyle::Narrow, name.as_str())
        .with_all(follow_button(world, who))
        .with(mute);
    let Some((room, rules)) = room(world) else {
        return sheet.with(back_button());
    };
    let vote = (rules.may_kick && room.watching.is_none()).then(|| {
        button(
            "Call a vote to kick",
            send(RoomRequest::Propose(Motion::Kick(who))),
        )
    });
    let sheet = sheet.with_all(vote);
    if !room.is_moderator {
        return sheet.with(back_button());
    }
    sheet
        .with(Element::Small("As a moderator".into()))
        .row([
            moderate("Mute for all", Moderation::Mute(who)),
            moderate("Unmute", Moderation::Unmute(who)),
        ])
        .row([
            moderate("Kick", Moderation::Enact(Motion::Kick(who))),
            button("Ban…", move |world| open_about(world, who, ban_page)),
        ])
        .with(back_button())
}

fn follow_button(world: &World, who: Person) -> Option<Widget> {
    let Person::Player(player) = who else {
        return None;
    };
    world.contains_resource::<Spectator>().then(|| {
        button("Follow", move |world| {
            menu::close_all(world);
            if let Some(mut spectator) = world.get_resource_mut::<Spectator>() {
                spectator.follow(player);
            }
        })
    })
}

fn ban_page(_: &World, who: Person, name: &PlayerName) -> Sheet {
    Sheet::new(PageStyle::Narrow, format!("Ban {name}"))
        .grid(
            2,
            BANS.map(|(name, minutes)| moderate(name, Moderation::Ban { who, minutes })),
        )
        .with(back_button().focused_first(true))
}
