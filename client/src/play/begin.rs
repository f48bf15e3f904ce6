//! Turns a [`StartGame`] into a session, and for a local game a server too.

use bevy::prelude::*;
use tugpond_server::game::{GameSetup, PartyPlan, Program};
use tugpond_server::save::WorldStore;
use tugpond_server::{Server, ServerSetup};
use tugpond_shared::level::{self, NamedLevel};
use tugpond_shared::link::{ClientLink, Conditions, Dial, ServerName};
use tugpond_shared::session::Session;

use super::{
    BuiltInLevels, CurrentGame, Hosting, LocalServer, Passwords, PlaySystems, end, hosting,
    local_server, own_name, recording,
};
use crate::base::cli::Flags;
use crate::base::current_scene::ActiveSession;
use crate::base::folders::Folders;
use crate::base::known_servers::KnownServers;
use crate::base::own_key::OwnKey;
use crate::base::plan::{Plan, StartGame};
use crate::base::screen::Screen;
use crate::base::settings::Settings;
use crate::platform::input::Seating;

pub(super) fn plugin(app: &mut App) {
    app.add_systems(Update, start_on_request.in_set(PlaySystems::StartOrEnd));
}

/// A game that waits for the menu to ask the player for a name.
#[derive(Resource)]
pub(crate) struct NameWanted(pub(crate) StartGame);

fn start_on_request(mut commands: Commands, mut requests: MessageReader<StartGame>) {
    if let Some(start) = requests.read().last().cloned() {
        commands.queue(move |world: &mut World| {
            if matches!(&start.plan, Plan::Join(address) if must_ask_name(world, address)) {
                return world.insert_resource(NameWanted(start));
            }
            end::tear_down(world);
            world.insert_resource(CurrentGame {
                start: start.clone(),
                listening: None,
                invitation: None,
                assisted: false,
                summary: None,
                rank: None,
            });
            if let Err(error) = begin(world, &start) {
                end::fail(world, error.to_string(), None);
            }
        });
    }
}

fn must_ask_name(world: &World, address: &str) -> bool {
    let flags = world.resource::<Flags>();
    flags.name.is_none()
        && !flags.joins_unattended(address)
        && !world.resource::<Settings>().has_own_name()
}

fn begin(world: &mut World, start: &StartGame) -> anyhow::Result<()> {
    let mut link = match &start.plan {
        Plan::Join(address) => dial(world, address),
        Plan::Level(name) => serve(world, levels_from(world, name)?, None)?,
        Plan::Arcade => serve(world, Program::Arcade, None)?,
        Plan::Party => serve(world, Program::Party(PartyPlan::new(level::arenas())), None)?,
        Plan::Wilds(dir) => {
            let (store, program) = local_server::open_world(world, dir)?;
            serve(world, program, Some(store))?
        }
        Plan::Playtest(level) => {
            let named = NamedLevel {
                id: "playtest".into(),
                level: (**level).clone(),
            };
            let program = match level.arena() {
                Some(_) => Program::Party(PartyPlan::trial(named, Vec::new())),
                None => Program::Levels {
                    levels: vec![named],
                    first: 0,
                },
            };
            serve(world, program, None)?
        }
    };
    if let Some(key) = world.resource::<OwnKey>().get() {
        link.identify(key);
    }
    let mut session = Session::new(link);
    session.start_recording();
    world.insert_resource(ActiveSession(session));
    recording::begin(world)?;
    world.resource_mut::<Seating>().reset(start.players);
    Ok(())
}

/// The menu stays up until the server has answered.
fn dial(world: &mut World, address: &str) -> ClientLink {
    let conditions = if world.resource::<Flags>().simulate_link {
        Conditions::BAD
    } else {
        Conditions::PERFECT
    };
    let mut link = ClientLink::dial(Dial {
        password: world.resource_mut::<Passwords>().for_joining(),
        conditions,
        seed: fastrand::u64(..),
        ..Dial::host(address)
    });
    link.insist_on_password();
    if let Some(key) = world.resource::<KnownServers>().key(address) {
        link.expect_server_key(key);
    }
    link
}

pub(super) fn levels_from(world: &World, name: &str) -> Result<Program, level::LoadError> {
    // One of the player's own levels does not hide a built-in level of the same name.
    let chosen = level::load(name, None)
        .or_else(|_| level::load(name, Some(&world.resource::<Folders>().levels())))?;
    Ok(
        match world.resource::<BuiltInLevels>().find(&chosen.level) {
            Some((series, first)) if series[first] == chosen => Program::Levels {
                levels: series.to_vec(),
                first,
            },
            _ => Program::Levels {
                levels: vec![chosen],
                first: 0,
            },
        },
    )
}

fn serve(
    world: &mut World,
    program: Program,
    store: Option<WorldStore>,
) -> anyhow::Result<ClientLink> {
    let mut game = GameSetup {
        unattended: false,
        assists: world.resource::<Settings>().assists.rules(),
        ..GameSetup::new(program)
    };
    // Levels keep the seed that their solutions were recorded with.
    if matches!(game.program, Program::Arcade | Program::Party(_)) {
        game.seed = fastrand::u64(..);
    }
    let mut setup = ServerSetup {
        name: ServerName::new(&format!("{}'s pond", own_name(world))),
        ..ServerSetup::new(game)
    };
    setup.link.password = world.resource::<Hosting>().password.clone();
    let mut server = Server::new(setup);
    if let Some(key) = world.resource::<OwnKey>().get() {
        server.link_mut().identify(key);
    }
    let link = server.connect_local();
    world.insert_resource(LocalServer::new(server, store));
    hosting::open_as_planned(world)?;
    NextState::set_if_neq(&mut world.resource_mut(), Screen::Playing);
    Ok(link)
}
