//! Opens the local game to friends.

use std::net::{Ipv4Addr, SocketAddr};

use anyhow::Context;
use bevy::prelude::*;
use tugpond_shared::link::{DEFAULT_PORT, Password, reachable_addresses};

use super::{CurrentGame, LocalServer, Passwords, votes};
use crate::base::cli::Flags;
use crate::base::messages::Toast;

pub(super) fn plugin(app: &mut App) {
    let address = app.world().resource::<Flags>().host;
    let password = app.world().resource::<Passwords>().from_file.clone();
    app.insert_resource(Hosting {
        from_the_start: address.is_some(),
        address: address.unwrap_or((Ipv4Addr::UNSPECIFIED, DEFAULT_PORT).into()),
        password,
    });
}

#[derive(Resource)]
pub(crate) struct Hosting {
    /// Whether the next local game listens as it begins.
    pub(crate) from_the_start: bool,
    pub(crate) address: SocketAddr,
    pub(crate) password: Option<Password>,
}

pub(crate) fn open_to_friends(world: &mut World) -> anyhow::Result<()> {
    let address = world.resource::<Hosting>().address;
    let server = world
        .get_resource::<LocalServer>()
        .context("only a local game can be hosted")?;
    let bound = server.listen(address, votes::room_settings(world, server))?;
    world.resource_mut::<CurrentGame>().listening = Some(bound);
    let invitation = invitation(bound);
    eprintln!("{invitation}");
    world.write_message(Toast(invitation));
    Ok(())
}

pub(crate) fn invitation(bound: SocketAddr) -> String {
    format!(
        "Friends can join at {}",
        reachable_addresses(bound).first().unwrap_or(&bound)
    )
}
