//! What each command does.

use std::net::IpAddr;
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result, bail, ensure};
use tugpond_server::{PlayerInfo, signals};
use tugpond_shared::link::{Farewell, Origin};
use tugpond_shared::text::{ChatLine, PlayerName};

use super::{Command, help};
use crate::hosting::bans::{Ban, Moment};
use crate::hosting::host::Host;

impl Host {
    pub(super) fn obey(&mut self, command: Command) -> Result<String> {
        let changes_level = matches!(
            command,
            Command::NextLevel | Command::Level(_) | Command::Restart
        );
        ensure!(
            !(changes_level && self.keeper.is_some()),
            "this server keeps the Wilds, which have no levels to change or restart"
        );
        Ok(match command {
            Command::Players => self.list_players(),
            Command::Bans => self.list_bans(),
            Command::Help => help(),
            Command::Say(text) => {
                tracing::info!(text = text.as_str(), "the host spoke");
                self.server.say(text);
                "Said.".into()
            }
            Command::Kick { who, reason } => {
                let player = self.find_player(&who)?;
                tracing::info!(
                    name = player.name.as_str(),
                    reason = reason.as_str(),
                    "kicked"
                );
                self.server.kick(player.id, Farewell::Kicked(reason));
                format!("Kicked {}.", player.name)
            }
            Command::Ban { who, span, reason } => self.ban(&who, span, reason)?,
            Command::Unban { who } => self.unban(&who)?,
            Command::NextLevel => {
                self.server.game_mut().next_level();
                self.now_playing()
            }
            Command::Level(name) => {
                let program = self.playlist.program(Some(&name))?;
                self.server.game_mut().play(program);
                self.now_playing()
            }
            Command::Restart => {
                self.server.game_mut().restart();
                self.now_playing()
            }
            Command::Zoom(zoom) => {
                self.server.game_mut().set_zoom(zoom);
                format!("Views now show {} tiles.", zoom.tiles())
            }
            Command::Save => match &mut self.keeper {
                Some(keeper) => keeper.save(self.server.game()).map(|()| "Saved.")?.into(),
                None => "There is nothing to save: only the Wilds are kept.".into(),
            },
            Command::Quit => {
                signals::ask_to_stop();
                "Stopping.".into()
            }
        })
    }

    fn now_playing(&self) -> String {
        format!("Playing {}.", self.server.game().level_id())
    }

    fn list_players(&self) -> String {
        let link = self.server.link();
        let rows = self.server.players().map(|player| {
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

    fn list_bans(&self) -> String {
        let row = |ban: &Ban| format!("{}  {:<20}  {}", ban.origin(), ban.name, ban.notice());
        lines_or(self.bans.list().iter().map(row), "Nobody is banned.")
    }

    fn find_player(&self, who: &str) -> Result<PlayerInfo> {
        if let Some(player) = self
            .server
            .players()
            .find(|player| who.parse() == Ok(number(player)))
        {
            return Ok(player);
        }
        let mut named = self
            .server
            .players()
            .filter(|player| is_called(&player.name, who));
        match (named.next(), named.next()) {
            (Some(player), None) => Ok(player),
            (Some(_), Some(_)) => {
                bail!("several players are called {who:?}: use a number from `players`")
            }
            (None, _) => bail!("there is no player {who:?}; `players` lists them"),
        }
    }

    fn ban(&mut self, who: &str, span: Option<Duration>, reason: ChatLine) -> Result<String> {
        let (address, name) = match who.parse::<IpAddr>() {
            Ok(address) => (address, PlayerName::default()),
            Err(_) => {
                let player = self.find_player(who)?;
                let address = player
                    .connection
                    .and_then(|id| self.server.link().address(id));
                let address = address
                    .context("that player is not connected: ban the address from the log")?;
                (address.ip(), player.name)
            }
        };
        let ban = Ban {
            address,
            name,
            reason,
            until: span.map(|span| Moment(SystemTime::now() + span)),
        };
        let (origin, notice) = (ban.origin(), ban.notice());
        self.change_bans(|list| {
            list.retain(|old| old.origin() != origin);
            list.push(ban);
            Ok(())
        })?;
        tracing::info!(address = %origin, reason = notice.as_str(), "banned");
        Ok(format!("Banned {origin}: {notice}"))
    }

    fn unban(&mut self, who: &str) -> Result<String> {
        let origin = who.parse().ok().map(Origin::of);
        let is_meant = |ban: &Ban| {
            origin.map_or_else(
                || is_called(&ban.name, who),
                |origin| origin == ban.origin(),
            )
        };
        self.change_bans(|list| {
            match list.iter().filter(|ban| is_meant(ban)).count() {
                0 => bail!("{who:?} is not banned; `bans` lists who is"),
                2.. if origin.is_none() => {
                    bail!("several bans name {who:?}: use an address from `bans`")
                }
                _ => list.retain(|ban| !is_meant(ban)),
            }
            Ok(())
        })?;
        tracing::info!(who, "unbanned");
        Ok("The ban is lifted.".into())
    }

    fn change_bans(&mut self, edit: impl FnOnce(&mut Vec<Ban>) -> Result<()>) -> Result<()> {
        self.bans.change(edit)?;
        self.server.link_mut().set_bans(self.bans.for_link());
        Ok(())
    }
}

/// The one on the player's badge.
fn number(player: &PlayerInfo) -> u32 {
    u32::from(player.id.0) + 1
}

fn is_called(name: &PlayerName, typed: &str) -> bool {
    name.as_str().to_lowercase() == typed.to_lowercase()
}

fn lines_or(lines: impl Iterator<Item = String>, otherwise: &str) -> String {
    lines
        .reduce(|all, line| all + "\n" + &line)
        .unwrap_or_else(|| otherwise.into())
}
