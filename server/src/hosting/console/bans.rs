//! The commands `ban`, `unban` and `bans`.

use std::net::IpAddr;
use std::time::{Duration, SystemTime};

use anyhow::{Context, Result, bail};
use tugpond_server::Server;
use tugpond_shared::link::Origin;
use tugpond_shared::text::{ChatLine, PlayerName};

use super::execute::lines_or;
use super::{Executor, players};
use crate::hosting::bans::{Ban, Change, Expiry};

impl Executor {
    pub(super) fn list_bans(&self) -> Result<String> {
        self.enforce_bans()?;
        let row = |ban: &Ban| format!("{}  {:<20}  {}", ban.origin(), ban.name, ban.notice());
        Ok(lines_or(
            self.bans.list().iter().map(row),
            "Nobody is banned.",
        ))
    }

    pub(super) fn ban(
        &self,
        who: String,
        span: Option<Duration>,
        reason: ChatLine,
    ) -> Result<String> {
        let (address, name) = match who.parse() {
            Ok(address) => (address, PlayerName::default()),
            Err(_) => self.between_ticks(move |host| address_of(&host.server, &who))?,
        };
        let ban = Ban {
            address,
            name,
            reason,
            until: span.map(|span| Expiry(SystemTime::now() + span)),
        };
        let (origin, notice) = (ban.origin(), ban.notice());
        tracing::info!(address = %origin, reason = notice.as_str(), "banned");
        self.change_bans(Change::Add(ban))
            .with_context(|| format!("{origin} is banned, but only until this server stops"))?;
        Ok(format!("Banned {origin}: {notice}"))
    }

    pub(super) fn unban(&self, who: &str) -> Result<String> {
        // Another server may have only just made the ban. A failure here comes again below.
        self.bans.sync().ok();
        let address = who.parse().ok().map(Origin::of);
        let is_meant = |ban: &Ban| match address {
            Some(origin) => origin == ban.origin(),
            None => players::is_called(&ban.name, who),
        };
        let meant: Vec<Ban> = self.bans.list().into_iter().filter(is_meant).collect();
        let origin = match meant.as_slice() {
            [] => bail!("{who:?} is not banned; `bans` lists who is"),
            [_, _, ..] if address.is_none() => {
                bail!("several bans name {who:?}: use an address from `bans`")
            }
            [ban, ..] => ban.origin(),
        };
        tracing::info!(who, "unbanned");
        self.change_bans(Change::Lift(origin))
            .context("the ban is lifted, but only until this server stops")?;
        Ok("The ban is lifted.".into())
    }

    /// The change is in force before the disk is touched, and stays so if the write fails.
    fn change_bans(&self, change: Change) -> Result<()> {
        self.bans.change(change);
        // A server that is shutting down has nobody to keep out, and the file still matters.
        self.enforce_bans().ok();
        self.bans.sync()
    }

    fn enforce_bans(&self) -> Result<()> {
        self.between_ticks(|host| {
            host.enforce_bans();
            Ok(())
        })
    }
}

fn address_of(server: &Server, who: &str) -> Result<(IpAddr, PlayerName)> {
    let player = players::find(server, who)?;
    let address = (player.connection.and_then(|id| server.link().address(id)))
        .context("that player is not connected: ban the address from the log")?;
    Ok((address.ip(), player.name))
}
