//! Listing players, finding the one that a host means, and kicking.

use anyhow::{Context, Result};
use tugpond_server::{PlayerInfo, Server};
use tugpond_shared::key::PublicKey;
use tugpond_shared::link::{ConnectionId, Farewell};
use tugpond_shared::name::NameKey;
use tugpond_shared::text::{PlayerName, Sentence};

use super::command::first_word;
use super::execute::lines_or;

pub(super) fn list(server: &Server) -> String {
    let players = server.players().map(|player| {
        // Players are numbered from 1, as the game shows them.
        let number = (u32::from(player.id.0) + 1).to_string();
        row(
            server,
            &number,
            &player.name,
            player.connection,
            key(server, &player),
        )
    });
    let spectators = server.spectators().map(|spectator| {
        let (id, role) = (
            spectator.connection,
            if spectator.is_idle {
                "idle"
            } else {
                "watching"
            },
        );
        let row = row(
            server,
            "-",
            &spectator.name,
            Some(id),
            server.link().key(id),
        );
        format!("{row}  {role}")
    });
    lines_or(players.chain(spectators), "Nobody is playing.")
}

fn row(
    server: &Server,
    number: &str,
    name: &PlayerName,
    connection: Option<ConnectionId>,
    key: Option<PublicKey>,
) -> String {
    let link = server.link();
    let place = match connection {
        Some(id) => {
            let address = link
                .address(id)
                .map_or("no address".into(), |it| it.to_string());
            let routing = link.routing(id).map(|it| format!(", {}", it.name()));
            format!(
                "{address}{}  {} ms",
                routing.unwrap_or_default(),
                link.round_trip(id).as_millis()
            )
        }
        None => "lost; the seat is held".into(),
    };
    let key = key.map_or("no key".into(), |key| key.to_string());
    let is_moderator = connection.is_some_and(|id| server.is_moderator(id));
    let role = if is_moderator { "  moderator" } else { "" };
    format!("{number:>4}  {name:<20}  {place}  {key}{role}")
}

/// `text` is the player or spectator, and then the reason.
pub(super) fn kick(server: &mut Server, text: &str) -> Result<String> {
    let farewell = |reason| Farewell::Kicked(Sentence::new(reason));
    let (name, reason) = if let Some((spectator, reason)) = server.find_spectator(text) {
        (server.link_mut()).dismiss(spectator.connection, farewell(reason));
        (spectator.name, reason)
    } else {
        let (player, reason) = find(server, text)?;
        server.kick(player.id, farewell(reason));
        (player.name, reason)
    };
    let reason = Sentence::new(reason);
    tracing::info!(name = name.as_str(), reason = reason.as_str(), "kicked");
    Ok(format!("Kicked {name}."))
}

/// The player that `text` begins with, and the rest of it.
pub(super) fn find<'a>(server: &Server, text: &'a str) -> Result<(PlayerInfo, &'a str)> {
    let (who, _) = first_word(text);
    (server.find_player(text))
        .with_context(|| format!("there is no player {who:?}; `players` lists them"))
}

pub(super) fn key(server: &Server, player: &PlayerInfo) -> Option<PublicKey> {
    server.identity(player.id)?.key()
}

/// Those with exactly the name that was typed or, failing that, with one like it.
pub(super) fn best_matches<'a, T>(
    all: &'a [T],
    name: impl Fn(&T) -> &PlayerName,
    typed: &str,
) -> Vec<&'a T> {
    let key = NameKey::of(typed);
    let is_exact = |item: &&T| name(item).as_str() == typed;
    let is_alike = |item: &&T| !key.is_blank() && NameKey::of(name(item).as_str()).resembles(&key);
    let mut matches = Vec::from_iter(all.iter().filter(is_alike));
    if matches.iter().any(is_exact) {
        matches.retain(is_exact);
    }
    matches
}
