//! The commands `ban`, `unban` and `bans`.

use anyhow::{Context, Result, anyhow, bail};
use tugpond_server::Server;
use tugpond_shared::key::PublicKey;
use tugpond_shared::link::{Farewell, Origin};
use tugpond_shared::text::{ChatLine, PlayerName};

use super::command::{first_word, leading_span};
use super::execute::lines_or;
use super::{Executor, players};
use crate::hosting::bans::{Ban, Change, Expiry};
use crate::hosting::config::Subject;

impl Executor {
    pub(super) fn list_bans(&self) -> Result<String> {
        self.enforce_bans()?;
        let row = |ban: &Ban| {
            let place = ban.address.map_or("anywhere".into(), String::from);
            let key = ban.key.map(|key| format!("  {key}")).unwrap_or_default();
            format!("{place}  {:<20}  {}{key}", ban.name, ban.notice())
        };
        Ok(lines_or(
            self.bans.list().iter().map(row),
            "Nobody is banned.",
        ))
    }

    /// `text` is whom to ban, and then the time and the reason.
    pub(super) fn ban(&self, text: String) -> Result<String> {
        let ban = self.between_ticks(move |host| {
            let ban = draw_up(&host.server, &text)?;
            // A seat that is only held has no connection for the ban to end.
            let is_meant = |key: Option<PublicKey>| key.is_some() && key == ban.key;
            let held = (host.server.players())
                .filter(|player| player.connection.is_none())
                .filter(|player| is_meant(players::key(&host.server, player)));
            for player in Vec::from_iter(held) {
                host.server.kick(player.id, Farewell::Banned(ban.notice()));
            }
            Ok(ban)
        })?;
        let (whom, notice) = (describe(&ban), ban.notice());
        log(&ban);
        self.change_bans(Change::Add(ban))
            .with_context(|| format!("{whom} is banned, but only until this server stops"))?;
        Ok(format!("Banned {whom}: {notice}"))
    }

    pub(super) fn unban(&self, who: &str) -> Result<String> {
        // Another server may have only just made the ban. A failure here comes again below.
        self.bans.sync().ok();
        let bans = self.bans.list();
        let subject = match who.parse() {
            Ok(subject) => Some(subject).filter(|it| bans.iter().any(|ban| ban.names(*it))),
            Err(_) => match players::best_matches(&bans, |ban| &ban.name, who).as_slice() {
                [_, _, ..] => {
                    bail!("several bans name {who:?}: use an address or a key from `bans`")
                }
                meant => meant.first().and_then(|ban| ban.subject()),
            },
        };
        let subject =
            subject.with_context(|| format!("{who:?} is not banned; `bans` lists who is"))?;
        tracing::info!(who, "unbanned");
        self.change_bans(Change::Lift(subject))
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

fn draw_up(server: &Server, text: &str) -> Result<Ban> {
    let (word, after_word) = first_word(text);
    let mut ban = Ban::default();
    let terms = match (word.parse(), players::find(server, text)) {
        (Ok(Subject::Addresses(range)), _) => {
            ban.address = Some(range);
            after_word
        }
        (Ok(Subject::Key(key)), _) => {
            let holder =
                (server.players()).find(|player| players::key(server, player) == Some(key));
            (ban.key, ban.name) = (Some(key), holder.map(|it| it.name).unwrap_or_default());
            after_word
        }
        (Err(_), Ok((player, rest))) => {
            let address = player.connection.and_then(|id| server.link().address(id));
            ban.address = address.map(|address| Origin::of(address.ip()).into());
            (ban.key, ban.name) = (players::key(server, &player), player.name);
            (ban.subject())
                .context("that player is not connected: ban the address from the log")?;
            rest
        }
        (Err(_), _) if let Some((spectator, rest)) = server.find_spectator(text) => {
            let (link, id) = (server.link(), spectator.connection);
            ban.address = (link.address(id)).map(|address| Origin::of(address.ip()).into());
            (ban.key, ban.name) = (link.key(id), spectator.name);
            rest
        }
        (Err(cause), Err(_)) if is_meant_as_subject(word) => bail!(cause),
        (Err(_), Err(error)) => return Err(error),
    };
    let (span, reason) = leading_span(terms).map_err(|cause| anyhow!(cause))?;
    (ban.until, ban.reason) = (span.map(Expiry::after), ChatLine::new(reason));
    Ok(ban)
}

/// Too long for a name, or written like an address.
fn is_meant_as_subject(word: &str) -> bool {
    word.chars().count() > PlayerName::MAX_CHARS || word.contains(['.', ':', '/'])
}

fn describe(ban: &Ban) -> String {
    let key = ban.key.map(|key| format!("key {}", key.short()));
    Vec::from_iter(ban.address.map(String::from).into_iter().chain(key)).join(" and ")
}

fn log(ban: &Ban) {
    tracing::info!(
        address = ban.address.map(tracing::field::display),
        key = ban.key.map(tracing::field::display),
        reason = ban.notice().as_str(),
        "banned"
    );
}
