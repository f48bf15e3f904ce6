//! Listing players, finding the one that a host means, and kicking.

use anyhow::{Result, bail};
use tugpond_server::{PlayerInfo, Server};
use tugpond_shared::link::Farewell;
use tugpond_shared::text::{PlayerName, Sentence};

use super::execute::lines_or;

pub(super) fn list(server: &Server) -> String {
    let link = server.link();
    let rows = server.players().map(|player| {
        let place = match player
            .connection
            .and_then(|id| Some((link.address(id)?, link.round_trip(id))))
        {
            Some((address, ping)) => format!("{address}  {} ms", ping.as_millis()),
            None => "lost; the seat is held".into(),
        };
        format!("{:>4}  {:<20}  {place}", number(&player), player.name)
    });
    lines_or(rows, "Nobody is playing.")
}

pub(super) fn kick(server: &mut Server, who: &str, reason: Sentence) -> Result<String> {
    let player = find(server, who)?;
    tracing::info!(
        name = player.name.as_str(),
        reason = reason.as_str(),
        "kicked"
    );
    server.kick(player.id, Farewell::Kicked(reason));
    Ok(format!("Kicked {}.", player.name))
}

/// By number, or else by name.
pub(super) fn find(server: &Server, who: &str) -> Result<PlayerInfo> {
    if let Some(player) = (server.players()).find(|player| who.parse() == Ok(number(player))) {
        return Ok(player);
    }
    let mut named = (server.players()).filter(|player| is_called(&player.name, who));
    match (named.next(), named.next()) {
        (Some(player), None) => Ok(player),
        (Some(_), Some(_)) => {
            bail!("several players are called {who:?}: use a number from `players`")
        }
        (None, _) => bail!("there is no player {who:?}; `players` lists them"),
    }
}

/// Players are numbered from 1, as the game shows them.
fn number(player: &PlayerInfo) -> u32 {
    u32::from(player.id.0) + 1
}

pub(super) fn is_called(name: &PlayerName, typed: &str) -> bool {
    name.as_str().to_lowercase() == typed.to_lowercase()
}
