//! Joining a server: by invitation or address, from the recent ones, or from those found on the local network.

use bevy::prelude::*;
use tugpond_shared::link::{Ending, FoundServer, Invitation, LanSearch};
use tugpond_shared::text::Sentence;

use super::{join_questions, pause, start, wardrobe};
use crate::base::messages::Toast;
use crate::base::plan::Plan;
use crate::base::schedule::ClientSystems;
use crate::base::screen::Screen;
use crate::base::settings::Settings;
use crate::platform::clipboard;
use crate::play::{CurrentGame, JoinAs};
use crate::ui::menu::{
    Element, Menus, PageStyle, Prompt, Sheet, Widget, back_button, button, link,
};

/// The longest host name or invitation, and the words that may be copied along with it.
const MAX_ADDRESS_CHARS: usize = 400;

pub(super) fn plugin(app: &mut App) {
    let follow = (
        show_connecting,
        join_questions::ask_for_name,
        join_questions::explain_failure,
    )
        .chain()
        .run_if(in_state(Screen::Menu));
    app.add_systems(
        Update,
        (follow, search_while_listed)
            .chain()
            .after(ClientSystems::Session)
            .before(ClientSystems::Ui),
    );
}

/// Exists only while its list is showing, so that nothing is broadcast at any other time.
#[derive(Resource)]
struct Search(Result<LanSearch, Ending>);

pub(super) fn page(world: &World) -> Sheet {
    let recent = world.resource::<Settings>().recent_servers.iter().cloned();
    let recent = recent.map(|address| {
        Element::Entry(caption(&address), "recent".into())
            .on_confirm(move |world| start(world, Plan::Join(address.clone())))
    });
    Sheet::new(PageStyle::Narrow, "Join a game")
        .row([
            button("Enter an address", ask_for_address),
            button("Paste an invitation", paste_invitation),
        ])
        .with(link("Games on this network", lan_page))
        .list(world, recent)
        .with(wardrobe::own_name_entry(world))
        .with(role_choice(world))
        .with(back_button())
}

fn role_choice(world: &World) -> Widget {
    let watches = world.resource::<JoinAs>().watches;
    Element::Choice(
        "Join to".into(),
        if watches { "Watch" } else { "Play" }.into(),
    )
    .on_adjust(move |world, _| world.resource_mut::<JoinAs>().watches = !watches)
}

fn ask_for_address(world: &mut World) {
    Prompt::new("Server address", MAX_ADDRESS_CHARS, |world, address| {
        if !address.trim().is_empty() {
            start(world, Plan::Join(address.trim().into()));
        }
    })
    .note("An invitation, or a name or an IP address with :PORT after it if the host gave one.")
    .open(world);
}

/// Whatever else is on the clipboard is not looked up as a name, which would tell it to the network.
fn paste_invitation(world: &mut World) {
    let complaint = match clipboard::paste(world).filter(|text| Invitation::is_meant_by(text)) {
        Some(text) => match text.parse::<Invitation>() {
            Ok(invitation) => return start(world, Plan::Join(invitation.to_string())),
            Err(error) => error.to_string(),
        },
        None => "There is no invitation on the clipboard. Copy your friend's line first.".into(),
    };
    world.write_message(Toast(complaint));
}

fn caption(address: &str) -> String {
    match address.parse::<Invitation>() {
        Ok(invitation) => format!("Invitation {}", invitation.short()),
        Err(_) => Sentence::new(address).to_string(),
    }
}

fn lan_page(world: &World) -> Sheet {
    let sheet = Sheet::new(PageStyle::Wide, "Games on this network");
    let sheet = match world.get_resource::<Search>().map(|search| &search.0) {
        Some(Ok(search)) if !search.servers().is_empty() => {
            sheet.list(world, search.servers().iter().map(lan_entry))
        }
        Some(Err(ending)) => sheet.with(Element::Text(ending.to_string())),
        _ => sheet.with(Element::Text("Looking for games…".into())),
    };
    sheet.with(back_button())
}

fn lan_entry(server: &FoundServer) -> Widget {
    let (status, address) = (&server.status, server.address.to_string());
    let lock = if status.needs_password {
        "password · "
    } else {
        ""
    };
    let details = format!(
        "{lock}{} · {}/{} players · {} ms",
        status.mode.name(),
        status.players,
        status.max_players,
        server.ping.as_millis()
    );
    Element::Entry(status.name.to_string(), details)
        .on_confirm(move |world| start(world, Plan::Join(address.clone())))
}

fn search_while_listed(
    mut commands: Commands,
    time: Res<Time<Real>>,
    menus: Res<Menus>,
    search: Option<ResMut<Search>>,
) {
    match (menus.is_showing(lan_page), search) {
        (true, Some(mut search)) => {
            if let Ok(search) = &mut search.0 {
                search.update(time.delta());
            }
        }
        (true, None) => commands.insert_resource(Search(LanSearch::start())),
        (false, Some(_)) => commands.remove_resource::<Search>(),
        (false, None) => {}
    }
}

fn dialled(game: &CurrentGame) -> Option<&str> {
    match &game.start.plan {
        Plan::Join(address) => Some(address),
        _ => None,
    }
}

fn connecting_page(world: &World) -> Sheet {
    let address = world
        .get_resource::<CurrentGame>()
        .and_then(dialled)
        .unwrap_or_default();
    Sheet::new(PageStyle::Narrow, "Joining")
        .with(Element::Text(format!(
            "Calling {}…",
            if Invitation::is_meant_by(address) {
                "your friend".into()
            } else {
                caption(address)
            }
        )))
        .with(button("Cancel", pause::leave))
        .on_back(pause::leave)
}

fn show_connecting(game: Option<Res<CurrentGame>>, mut menus: ResMut<Menus>) {
    match (
        game.as_deref().and_then(dialled).is_some(),
        menus.is_showing(connecting_page),
    ) {
        (true, false) => menus.open(connecting_page),
        (false, true) => menus.close(),
        _ => {}
    }
}
