//! The pages for calling a vote, on which a moderator may also just decide.

use bevy::prelude::*;
use tugpond_shared::message::Request;
use tugpond_shared::room::{
    Ballot, Choice, Moderation, Motion, Part, PollId, Room, RoomRequest, Rules,
};

use super::scene;
use crate::base::current_scene::ActiveSession;
use crate::base::mode_traits::ModeTraits;
use crate::play::SendRequest;
use crate::ui::menu::{self, Element, PageStyle, Sheet, Widget, back_button, button, link};

/// Exists while a moderator's choices here take effect with no vote.
#[derive(Resource)]
struct Deciding;

/// `None` on a server that is too old to have votes.
pub(super) fn room(world: &World) -> Option<(&Room, &Rules)> {
    let room = world.get_resource::<ActiveSession>()?.0.room();
    Some((room, room.rules.as_ref()?))
}

/// Closes the menus, so that what comes of it can be seen.
pub(super) fn send(request: RoomRequest) -> impl Fn(&mut World) + Send + Sync + 'static {
    move |world| {
        menu::close_all(world);
        world.write_message(SendRequest(Request::Room(request.clone())));
    }
}

/// Leads to the open poll, or else to calling one, for somebody who can do either. It is one button,
/// so that a poll that opens does not move the others under a player's thumb.
pub(super) fn page_button(world: &World) -> Option<Widget> {
    let (room, rules) = room(world)?;
    if let Some(poll) = room
        .poll
        .as_ref()
        .filter(|poll| poll.part == Part::Undecided)
    {
        let id = poll.id;
        let open =
            move |world: &mut World| menu::open(world, move |world: &World| ballot_page(world, id));
        return Some(button("Answer vote", open));
    }
    let may_call =
        room.watching.is_none() && (rules.may_restart || rules.may_choose || rules.may_kick);
    (may_call || room.is_moderator).then(|| {
        button("Call a vote", move |world| {
            set_deciding(world, !may_call);
            menu::open(world, page);
        })
    })
}

fn ballot_page(world: &World, id: PollId) -> Sheet {
    let poll = room(world).and_then(|(room, _)| room.poll.as_ref());
    let Some(poll) = poll.filter(|poll| poll.id == id) else {
        return Sheet::new(PageStyle::Narrow, "The vote is over").with(back_button());
    };
    let answer = |name, ballot| button(name, send(RoomRequest::Vote { poll: id, ballot }));
    Sheet::new(PageStyle::Narrow, format!("{} asks", poll.caller))
        .with(Element::Text(format!("{}?", poll.question)))
        .with_all(
            poll.warning
                .iter()
                .map(|warning| Element::Small(warning.to_string())),
        )
        .row([answer("Yes", Ballot::Yes), answer("No", Ballot::No)])
        .with(back_button())
}

fn set_deciding(world: &mut World, is_deciding: bool) {
    match is_deciding {
        true => world.insert_resource(Deciding),
        false => drop(world.remove_resource::<Deciding>()),
    }
}

fn is_deciding(world: &World) -> bool {
    world.contains_resource::<Deciding>() && room(world).is_some_and(|(room, _)| room.is_moderator)
}

fn put(world: &World, motion: Motion) -> impl Fn(&mut World) + Send + Sync + use<> {
    send(match is_deciding(world) {
        true => RoomRequest::Moderate(Moderation::Enact(motion)),
        false => RoomRequest::Propose(motion),
    })
}

fn page(world: &World) -> Sheet {
    let sheet = Sheet::new(PageStyle::Narrow, "Call a vote");
    let Some(((room, rules), scene)) = room(world).zip(scene(world)) else {
        return sheet.with(back_button());
    };
    let (traits, decides) = (ModeTraits::of(scene.mode), is_deciding(world));
    let how = Element::Choice(
        "Decided by".into(),
        if decides { "Me" } else { "Vote" }.into(),
    )
    .on_adjust(move |world, _| set_deciding(world, !decides));
    let choices = match rules.may_choose || decides {
        true => &rules.choices[..],
        false => &[],
    };
    let restart = (!traits.is_open_world() && (rules.may_restart || decides))
        .then(|| button("Start again", put(world, Motion::Restart)));
    let next = (traits.has_levels() && choices.len() > 1)
        .then(|| button("Next level", put(world, Motion::NextLevel)));
    let kick = rules
        .may_kick
        .then(|| link("Kick a player", super::player_list::players_page));
    sheet
        .with_all(room.is_moderator.then_some(how))
        .row(
            restart
                .into_iter()
                .chain(next)
                .map(|button| button.focused_first(true)),
        )
        .with_all((!choices.is_empty()).then(|| Element::Small("Play something else".into())))
        .grid(2, mode_buttons(world, choices))
        .with_all(kick)
        .with(back_button())
}

/// A mode with one choice needs no list.
fn mode_buttons(world: &World, choices: &[Choice]) -> Vec<Widget> {
    let of_mode =
        |first: &Choice| Vec::from_iter(choices.iter().filter(|it| it.mode == first.mode));
    let firsts = choices
        .iter()
        .filter(|choice| of_mode(choice)[0].id == choice.id);
    let buttons = firsts.map(|first| match of_mode(first).len() {
        1 => button(
            first.title.as_str(),
            put(world, Motion::Play(first.id.clone())),
        ),
        _ => {
            let mode = first.mode.to_string();
            button(capitalised(&mode), move |world| {
                let mode = mode.clone();
                menu::open(world, move |world: &World| levels_page(world, &mode));
            })
        }
    });
    buttons.collect()
}

fn levels_page(world: &World, mode: &str) -> Sheet {
    let choices = room(world)
        .into_iter()
        .flat_map(|(_, rules)| &rules.choices);
    let levels = choices.filter(|choice| choice.mode.as_str() == mode);
    let rows = levels.enumerate().map(|(index, choice)| {
        Element::Entry(choice.title.to_string(), (index + 1).to_string())
            .on_confirm(put(world, Motion::Play(choice.id.clone())))
    });
    Sheet::new(PageStyle::Narrow, capitalised(mode))
        .list(world, rows)
        .with(back_button())
}

fn capitalised(word: &str) -> String {
    let mut letters = word.chars();
    let first = letters.next().into_iter().flat_map(char::to_uppercase);
    first.chain(letters).collect()
}
