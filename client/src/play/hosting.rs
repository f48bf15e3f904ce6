//! Opens the local game to friends, by address and by invitation.

use std::net::{Ipv4Addr, SocketAddr};

use anyhow::Context;
use bevy::prelude::*;
use tugpond_shared::link::{DEFAULT_PORT, Invitation, InviteStatus, Password, reachable_addresses};

use super::{CurrentGame, LocalServer, Passwords, PlaySystems, votes};
use crate::base::cli::Flags;
use crate::base::messages::Toast;
use crate::base::settings::Settings;
use crate::platform::clipboard;

pub(super) fn plugin(app: &mut App) {
    let flags = app.world().resource::<Flags>();
    let hosting = Hosting {
        from_the_start: flags.host.is_some() || flags.invite,
        invites: flags.invite,
        address: (flags.host).unwrap_or((Ipv4Addr::UNSPECIFIED, DEFAULT_PORT).into()),
        password: app.world().resource::<Passwords>().from_file.clone(),
    };
    app.insert_resource(hosting)
        .add_systems(Update, follow_invitation.in_set(PlaySystems::Judge));
}

#[derive(Resource)]
pub(crate) struct Hosting {
    /// Whether the next local game listens as it begins.
    pub(crate) from_the_start: bool,
    /// Whether such a game also invites over the internet.
    pub(crate) invites: bool,
    pub(crate) address: SocketAddr,
    pub(crate) password: Option<Password>,
}

pub(super) fn open_as_planned(world: &mut World) -> anyhow::Result<()> {
    match world.resource::<Hosting>() {
        hosting if !hosting.from_the_start => Ok(()),
        hosting if hosting.invites => invite(world),
        _ => open_to_friends(world),
    }
}

pub(crate) fn open_to_friends(world: &mut World) -> anyhow::Result<()> {
    let directions = directions(listen(world)?);
    eprintln!("{directions}");
    world.write_message(Toast(directions));
    Ok(())
}

/// The invitation takes a moment, and is announced when it is ready.
pub(crate) fn invite(world: &mut World) -> anyhow::Result<()> {
    listen(world)?;
    let relay = (world.resource::<Flags>().relay.clone())
        .or_else(|| world.resource::<Settings>().relay.clone());
    world.resource::<LocalServer>().invite(relay)?;
    world.resource_mut::<CurrentGame>().invitation = Some(InviteStatus::Preparing);
    Ok(())
}

fn listen(world: &mut World) -> anyhow::Result<SocketAddr> {
    let server = world
        .get_resource::<LocalServer>()
        .context("only a local game can be hosted")?;
    if let Some(bound) = world.resource::<CurrentGame>().listening {
        return Ok(bound);
    }
    let address = world.resource::<Hosting>().address;
    let bound = server.listen(address, votes::room_settings(world, server))?;
    world.resource_mut::<CurrentGame>().listening = Some(bound);
    Ok(bound)
}

pub(crate) fn directions(bound: SocketAddr) -> String {
    format!(
        "Friends can join at {}",
        reachable_addresses(bound).first().unwrap_or(&bound)
    )
}

fn follow_invitation(
    mut commands: Commands,
    server: If<Res<LocalServer>>,
    mut game: If<ResMut<CurrentGame>>,
) {
    let Some(status) = server.invite_status() else {
        return;
    };
    if game.invitation.as_ref() == Some(&status) {
        return;
    }
    game.invitation = Some(status.clone());
    match status {
        InviteStatus::Ready(invitation) => {
            eprintln!("Friends anywhere can paste this: {invitation}");
            commands.queue(move |world: &mut World| copy_invitation(world, &invitation));
        }
        InviteStatus::Failed(error) => {
            eprintln!("{error}");
            commands.write_message(Toast(error.to_string()));
        }
        _ => {}
    }
}

pub(crate) fn copy_invitation(world: &mut World, invitation: &Invitation) {
    let news = match clipboard::copy(world, invitation.to_string()) {
        true => "Your invitation is on the clipboard. Paste it to your friends.",
        false => "Your invitation is in the pause menu. There is no clipboard here.",
    };
    world.write_message(Toast(news.into()));
}
