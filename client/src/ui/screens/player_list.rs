//! The other people in an online game: the player list and chat.

use std::cmp::Reverse;

use bevy::prelude::*;
use tugpond_shared::message::Request;
use tugpond_shared::room::Person;
use tugpond_shared::scene::PlayerEntry;
use tugpond_shared::state::PlayerId;
use tugpond_shared::text::ChatLine;

use super::{options, person, scene, votes};
use crate::base::bindings::{CHAT_KEY, PLAYER_LIST_KEY};
use crate::base::screen::Screen;
use crate::base::settings::Settings;
use crate::platform::input::{InputSystems, Seating};
use crate::play::{CurrentGame, Muted, SendRequest};
use crate::ui::menu::{self, Element, Menus, PageStyle, Prompt, Sheet, Widget, back_button};

pub(super) fn plugin(app: &mut App) {
    app.add_systems(
        Update,
        open_by_key
            .in_set(InputSystems::Shortcuts)
            .run_if(in_state(Screen::Playing)),
    );
}

fn open_by_key(
    mut commands: Commands,
    keys: Res<ButtonInput<KeyCode>>,
    settings: Res<Settings>,
    game: If<Res<CurrentGame>>,
    mut menus: ResMut<Menus>,
) {
    // A player who has bound one of these keys to an action gets to them from the pause menu.
    let pressed =
        |key| game.is_shared() && keys.just_pressed(key) && settings.keys.uses(key).is_none();
    if pressed(PLAYER_LIST_KEY) && menus.is_showing(players_page) {
        menus.close();
    } else if pressed(PLAYER_LIST_KEY) && !menus.has_input() {
        menus.open(players_page);
    } else if pressed(CHAT_KEY) && !menus.has_input() {
        commands.queue(open_chat);
    }
}

pub(super) fn open_chat(world: &mut World) {
    menu::close_all(world);
    Prompt::new("Chat", ChatLine::MAX_CHARS, |world, text| {
        let (seating, text) = (world.resource::<Seating>(), ChatLine::new(text));
        let typist = seating.mouse_seat().or(seating.seats().next());
        if let Some(seat) = typist.filter(|_| !text.as_str().is_empty()) {
            world.write_message(SendRequest(Request::Chat { seat, text }));
        }
    })
    .note("Enter sends it, Escape does not. /help lists the commands.")
    .styled(PageStyle::Strip)
    .open(world);
}

/// Everyone in the game, the highest score first.
pub(super) fn ranking(world: &World) -> Vec<(PlayerId, &PlayerEntry)> {
    let mut players = roster(world);
    players.sort_by_key(|(_, entry)| Reverse(entry.score));
    players
}

fn roster(world: &World) -> Vec<(PlayerId, &PlayerEntry)> {
    let scene = scene(world);
    scene
        .iter()
        .flat_map(|scene| &scene.players)
        .map(|(player, entry)| (*player, entry))
        .collect()
}

/// In the order of their numbers, so that a row does not move as it is being chosen.
pub(super) fn players_page(world: &World) -> Sheet {
    let scene = scene(world);
    let is_here =
        |player| scene.is_some_and(|scene| scene.seats.iter().any(|view| view.player == player));
    let players = roster(world);
    let title = format!("Players: {}", players.len());
    let row = |who, name, detail: String| {
        let muted = if world.resource::<Muted>().has(who) {
            "muted · "
        } else {
            ""
        };
        Element::Entry(name, format!("{muted}{detail}"))
            .on_confirm(move |world| person::open(world, who))
    };
    let own_row = |name, detail| Widget::from(Element::Entry(name, format!("you · {detail}")));
    let players = players.into_iter().map(|(player, entry)| {
        let name = format!("{}. {}", u32::from(player.0) + 1, entry.name);
        match is_here(player) {
            true => own_row(name, entry.score.0.to_string()),
            false => row(Person::Player(player), name, entry.score.0.to_string()),
        }
    });
    let room = votes::room(world).map(|(room, _)| room);
    let own_id = room.and_then(|room| room.watching).map(|(id, _)| id);
    let spectators = room
        .into_iter()
        .flat_map(|room| &room.spectators)
        .map(|(id, name)| match own_id == Some(*id) {
            true => own_row(name.to_string(), "watching".to_owned()),
            false => row(
                Person::Spectator(*id),
                name.to_string(),
                "watching".to_owned(),
            ),
        });
    Sheet::new(PageStyle::Narrow, title)
        .list(world, players.chain(spectators))
        .with(Element::Small(
            "Choose someone to mute, kick or follow.".into(),
        ))
        .with(options::switch(
            world,
            "Others may pull my frog",
            |settings| &mut settings.allow_pulling,
        ))
        .with(back_button().focused_first(true))
}
