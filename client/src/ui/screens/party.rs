//! The pages on which a party's leader chooses its bots and its games.

use bevy::prelude::*;
use tugpond_shared::message::Request;
use tugpond_shared::party::{
    ArenaEntry, MAX_FROGS, MAX_PER_SIDE, Member, PartyGame, PartyRequest, PartySettings,
    PartyStage, PartyStatus, Side, Strength,
};

use super::{cycle, scene};
use crate::base::current_scene::ActiveSession;
use crate::base::current_scene::leader_seat;
use crate::play::SendRequest;
use crate::ui::menu::{self, Element, PageStyle, Sheet, Widget, button};
use crate::ui::widgets::game_icon;

const ARENA_COLUMNS: usize = PartyGame::ALL.len();
const ARENA_ROWS: usize = 3;

pub(in crate::ui) fn bots_page(world: &World) -> Sheet {
    let Some(party) = party(world) else {
        return Sheet::default();
    };
    // They stay when the party is full, so that the focus does not slip onto a bot's row.
    let adders = Strength::ALL.map(|strength| {
        let name = format!("Add {} bot", strength.name());
        button(name, asking(PartyRequest::AddBot(strength)))
            .focused_first(strength == Strength::default())
    });
    let bots = party.members.iter().filter_map(|it| Some((it, it.bot?)));
    let note = match party.members.len() {
        MAX_FROGS.. => "The party is full. Choose a bot's strength or team to change it.",
        _ if bots.clone().next().is_none() => {
            "Bots use the same three verbs as you, and see what you see."
        }
        _ => "Choose a bot's strength or team to change it.",
    };
    let sheet = Sheet::new(PageStyle::Wide, "Bots")
        .row(adders)
        .with(Element::Small(note.into()));
    bots.fold(sheet, |sheet, (bot, strength)| {
        sheet.row(bot_row(world, party, bot, strength))
    })
    .with(button("Done", menu::close))
}

fn bot_row(world: &World, party: &PartyStatus, member: &Member, strength: Strength) -> [Widget; 3] {
    let (bot, choice) = (member.player, member.choice);
    let entry = scene(world).and_then(|scene| scene.players.get(&bot));
    let name = entry
        .map(|entry| entry.name.to_string())
        .unwrap_or_default();
    let change = |strength, choice| {
        asking(PartyRequest::ChangeBot {
            bot,
            strength,
            choice,
        })
    };
    let stronger = Strength::ALL[cycle(strength as usize, 1, Strength::ALL.len())];
    let has_room = |side: &Side| {
        (party.members.iter().filter(|it| it.choice == Some(*side))).count() < MAX_PER_SIDE
    };
    let next_team = (Side::ALL.into_iter().filter(has_room)).find(|side| Some(*side) > choice);
    [
        Element::Entry(name, strength_name(strength).into()).on_confirm(change(stronger, choice)),
        Element::Entry("Team".into(), team_name(choice).into())
            .on_confirm(change(strength, next_team)),
        button("Remove", asking(PartyRequest::RemoveBot(bot))),
    ]
}

pub(in crate::ui) fn games_page(world: &World) -> Sheet {
    let Some(party) = party(world) else {
        return Sheet::default();
    };
    let settings = &party.settings;
    let rounds =
        Element::Choice("Rounds".into(), settings.rounds.to_string()).on_adjust(|world, step| {
            configure(world, |settings| {
                let index = usize::from(settings.rounds.saturating_sub(1));
                settings.rounds = cycle(index, step, PartySettings::MAX_ROUNDS.into()) as u8 + 1;
            })
        });
    let order = if settings.is_shuffled {
        "Shuffled"
    } else {
        "As picked"
    };
    let order = Element::Choice("Order".into(), order.into())
        .on_adjust(|world, _| configure(world, |settings| settings.is_shuffled ^= true));
    let arenas = || (party.arenas.iter()).zip(0..PartySettings::MAX_ARENAS as u8);
    let only = |game: Option<PartyGame>| {
        let wanted = arenas().filter(|(arena, _)| game.is_none_or(|game| arena.game == game));
        let wanted = Vec::from_iter(wanted.map(|(_, index)| index));
        let name = game.map_or("All".into(), |game| format!("Only {}", game.name()));
        (!wanted.is_empty()).then(|| {
            button(name, move |world| {
                configure(world, |settings| settings.arenas = wanted.clone())
            })
        })
    };
    let filters = [None]
        .into_iter()
        .chain(PartyGame::ALL.map(Some))
        .filter_map(only);
    let tiles = arenas().map(|(arena, index)| arena_tile(arena, index, settings));
    Sheet::new(PageStyle::Wide, "Games")
        .with(rounds)
        .with(order)
        .paged_grid(world, ARENA_COLUMNS, ARENA_ROWS, tiles)
        .row(filters.chain([button("Done", menu::close)]))
}

/// Choosing it leaves it out, or puts it back as the last to be played.
fn arena_tile(arena: &ArenaEntry, index: u8, settings: &PartySettings) -> Widget {
    let place = settings.arenas.iter().position(|chosen| *chosen == index);
    let game = arena.game.title();
    let tile = Element::Tile {
        picture: game_icon(arena.game),
        badge: place.map(|_| "icon_check"),
        name: arena.name.to_string(),
        note: match place {
            None => "Left out".into(),
            Some(_) if settings.is_shuffled => game.into(),
            Some(place) => format!("Round {}: {game}", place + 1),
        },
    };
    tile.on_confirm(move |world| {
        configure(world, |settings| match settings.arenas[..] {
            _ if !settings.arenas.contains(&index) => settings.arenas.push(index),
            [_] => {}
            _ => settings.arenas.retain(|chosen| *chosen != index),
        })
    })
}

/// For the pause menu of the leader's machine, once the party is under way.
pub(super) fn lobby_button(world: &World) -> Option<Widget> {
    let party = party(world).filter(|party| party.stage != PartyStage::Lobby)?;
    leader_seat(party, scene(world)?)?;
    Some(button("Back to the lobby", |world| {
        menu::close_all(world);
        ask(world, PartyRequest::BackToLobby);
    }))
}

pub(in crate::ui) fn strength_name(strength: Strength) -> &'static str {
    match strength {
        Strength::Easy => "Easy",
        Strength::Medium => "Medium",
        Strength::Hard => "Hard",
    }
}

pub(in crate::ui) fn team_name(choice: Option<Side>) -> &'static str {
    choice.map_or("Any team", Side::name)
}

fn party(world: &World) -> Option<&PartyStatus> {
    world.get_resource::<ActiveSession>()?.0.party()
}

fn configure(world: &mut World, change: impl FnOnce(&mut PartySettings)) {
    if let Some(mut settings) = party(world).map(|party| party.settings.clone()) {
        change(&mut settings);
        ask(world, PartyRequest::Configure(settings));
    }
}

fn asking(request: PartyRequest) -> impl Fn(&mut World) {
    move |world| ask(world, request.clone())
}

fn ask(world: &mut World, request: PartyRequest) {
    let leader =
        (party(world).zip(scene(world))).and_then(|(party, scene)| leader_seat(party, scene));
    if let Some(seat) = leader {
        world.write_message(SendRequest(Request::Party { seat, request }));
    }
}
