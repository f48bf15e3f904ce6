//! The pause menu, and the pages that can be called up during play.

use bevy::prelude::*;
use tugpond_shared::message::{Request, Seat};

use super::keep_level::keep_button;
use super::{invitation, options, party, player_list, resume_with, scene, votes};
use crate::base::messages::Toast;
use crate::base::mode_traits::{ModeTraits, Structure};
use crate::base::screen::Screen;
use crate::base::settings::Settings;
use crate::platform::input::{InputSystems, MenuPress, Seating};
use crate::play::{
    CurrentGame, LeaveGame, LocalServer, SeatWish, SendRequest, directions, open_to_friends,
    restart, spectate,
};
use crate::ui::menu::{self, Element, Menus, PageStyle, Sheet, Widget, button, link};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        open_on_escape
            .in_set(InputSystems::Shortcuts)
            .run_if(in_state(Screen::Playing)),
    );
}

fn open_on_escape(
    press: Res<MenuPress>,
    game: If<Res<CurrentGame>>,
    mut menus: ResMut<Menus>,
    mut leave: MessageWriter<LeaveGame>,
) {
    if *press != MenuPress::Escape || menus.has_input() {
        return;
    }
    if game.is_playtest() {
        leave.write(LeaveGame);
    } else {
        let directions = game.listening.map(directions);
        menus.open(move |world: &World| page(world, directions.clone()));
    }
}

fn page(world: &World, directions: Option<String>) -> Sheet {
    let is_shared = world
        .get_resource::<CurrentGame>()
        .is_some_and(CurrentGame::is_shared);
    let is_watching = votes::room(world).is_some_and(|(room, _)| room.watching.is_some());
    let mode = scene(world).map(|scene| ModeTraits::of(scene.mode));
    let own_game = mode.filter(|_| world.contains_resource::<LocalServer>());
    let (can_restart, way_out) = match own_game.map(|mode| mode.structure) {
        Some(Structure::Levels | Structure::Rounds) => (true, "Leave the game"),
        Some(Structure::OpenWorld) => (false, "Save and leave"),
        Some(Structure::Contests) | None => (false, "Leave the game"),
    };
    let sheet = Sheet::new(
        PageStyle::Narrow,
        if is_shared {
            "The game goes on"
        } else {
            "Paused"
        },
    )
    .with(button("Resume", menu::close))
    .with_all(
        (mode.is_some_and(ModeTraits::has_checkpoints) && !is_watching)
            .then(|| button("Back to checkpoint", resume_with(back_to_checkpoint))),
    )
    .with_all(can_restart.then(|| button("Start again", resume_with(restart))))
    .with_all(party::lobby_button(world));
    let sheet = match is_shared {
        true => sheet
            .row([
                link("Players", player_list::players_page),
                button("Chat", player_list::open_chat),
            ])
            .row(
                votes::page_button(world)
                    .into_iter()
                    .chain(role_button(world)),
            ),
        false => sheet.with(button("Open to friends", host)),
    };
    sheet
        .with_all(invitation::page_button(world))
        .with_all(keep_button(world))
        .with_all(options::ghost_choice(world))
        .with(link("Settings", options::page))
        .grid(2, drop_outs(world))
        .with(button(way_out, leave))
        .with_all(
            directions
                .into_iter()
                .chain(drop_in_tip(world).filter(|_| !is_watching))
                .map(Element::Small),
        )
}

/// `None` on a server that is too old to have spectators.
fn role_button(world: &World) -> Option<Widget> {
    let take_seat = |world: &mut World| world.insert_resource(SeatWish(true));
    Some(match votes::room(world)?.0.watching {
        Some(_) => button("Take a seat", resume_with(take_seat)),
        None => button("Watch", resume_with(spectate)),
    })
}

pub(super) fn leave(world: &mut World) {
    world.write_message(LeaveGame);
}

fn back_to_checkpoint(world: &mut World) {
    let seat = world.resource::<Seating>().seats().next();
    world.write_message_batch(seat.map(|seat| SendRequest(Request::BackToCheckpoint { seat })));
}

fn host(world: &mut World) {
    match open_to_friends(world) {
        Ok(()) => menu::close_all(world),
        Err(error) => {
            world.write_message(Toast(error.to_string()));
        }
    }
}

fn drop_outs(world: &World) -> Vec<Widget> {
    let seats: Vec<Seat> = world.resource::<Seating>().seats().collect();
    let drop_out = |&seat: &Seat| {
        button(
            format!("Player {} leaves", seat.index() + 1),
            move |world| world.resource_mut::<Seating>().vacate(seat),
        )
    };
    seats
        .iter()
        .filter(|_| seats.len() > 1)
        .map(drop_out)
        .collect()
}

fn drop_in_tip(world: &World) -> Option<String> {
    let buttons = (world.resource::<Seating>()).join_buttons(&world.resource::<Settings>().keys);
    (!buttons.is_empty()).then(|| {
        format!(
            "A friend drops in with {} on a gamepad.",
            buttons.join(" or ")
        )
    })
}
