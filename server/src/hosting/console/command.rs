//! What a host can type.

use std::path::PathBuf;
use std::time::Duration;

use tugpond_shared::status::Zoom;
use tugpond_shared::text::{ChatLine, Sentence};

use super::records::RecordsQuery;
use crate::hosting::bans::Expiry;
use crate::hosting::nearest;

const USUAL_COUNTDOWN: Duration = Duration::from_secs(60);

/// Each command's name, arguments and purpose.
const COMMANDS: &[(&str, &str, &str)] = &[
    ("players", "", "list who is playing"),
    ("say", "TEXT", "show a message to everyone"),
    (
        "kick",
        "PLAYER [REASON]",
        "remove a player, and the others on that machine",
    ),
    (
        "ban",
        "WHO [TIME] [REASON]",
        "keep out a player, key, address or range, for good or for 30m, 7d...",
    ),
    ("unban", "NAME|KEY|ADDRESS", "lift a ban"),
    ("bans", "", "list the bans"),
    ("level", "NAME|FILE|next|arcade", "change the level"),
    ("restart", "", "start the level again"),
    ("zoom", "TILES", "set how many tiles a view shows"),
    ("save", "", "save the Wilds now"),
    ("backups", "", "list the Wilds' hourly and daily saves"),
    ("rollback", "BACKUP", "put the Wilds back to one of those"),
    ("builders", "", "list who has built in the Wilds"),
    ("undo", "NAME", "take down all that one of them built"),
    (
        "records",
        "[LEVEL|party] [--json]",
        "list the best times and party wins",
    ),
    ("key", "", "show the server's key"),
    ("invitation", "", "show the line that friends join with"),
    (
        "reload",
        "",
        "apply the settings, password, levels and bans as they now stand",
    ),
    (
        "reboot",
        "[TIME|now|cancel] [REASON]",
        "start the server again, after a countdown of 1m",
    ),
    ("quit", "", "tell the players, save and stop"),
    ("help", "", "show this list"),
];

#[derive(Debug, PartialEq)]
pub(super) enum Command {
    Players,
    Say(Sentence),
    /// Only the list of players can tell where a name ends, so these two are read later.
    Kick(String),
    Ban(String),
    Unban {
        who: String,
    },
    Bans,
    NextLevel,
    Level(PathBuf),
    Restart,
    Zoom(Zoom),
    Save,
    Backups,
    Rollback(String),
    Builders,
    Undo {
        who: String,
    },
    Records(RecordsQuery),
    Key,
    Invitation,
    Reload,
    Reboot {
        after: Duration,
        reason: ChatLine,
    },
    CancelReboot,
    Quit,
    Help,
}

pub(in crate::hosting) fn help() -> String {
    let lines = COMMANDS.iter().map(|(name, arguments, purpose)| {
        format!("  {:<36}{purpose}\n", format!("{name} {arguments}"))
    });
    let lines: String = lines.collect();
    format!(
        "Commands:\n{lines}A PLAYER is a number from `players`, or a name. A range is like 192.0.2.0/24."
    )
}

impl Command {
    pub(super) fn parse(line: &str) -> Result<Command, String> {
        let (name, rest) = first_word(line);
        let name = name.to_lowercase();
        let Some((_, arguments, _)) = COMMANDS.iter().find(|command| command.0 == name) else {
            return Err(
                match nearest(&name, COMMANDS.iter().map(|command| command.0)) {
                    Some(meant) => format!("there is no command {name:?}; did you mean `{meant}`?"),
                    None => format!("there is no command {name:?}; `help` lists them"),
                },
            );
        };
        let is_optional = arguments.starts_with('[');
        if arguments.is_empty() != rest.is_empty() && !is_optional {
            return Err(format!("usage: {name} {arguments}"));
        }
        let whole = rest.trim_matches('"');
        Ok(match name.as_str() {
            "players" => Command::Players,
            "say" => Command::Say(Sentence::new(rest)),
            "kick" => Command::Kick(rest.into()),
            "ban" => Command::Ban(rest.into()),
            "unban" => Command::Unban { who: whole.into() },
            "bans" => Command::Bans,
            "level" if whole == "next" => Command::NextLevel,
            "level" => Command::Level(whole.into()),
            "restart" => Command::Restart,
            "zoom" => Command::Zoom(zoom(whole)?),
            "save" => Command::Save,
            "backups" => Command::Backups,
            "rollback" => Command::Rollback(whole.into()),
            "builders" => Command::Builders,
            "undo" => Command::Undo { who: whole.into() },
            "records" => Command::Records(RecordsQuery::parse(rest)?),
            "key" => Command::Key,
            "invitation" => Command::Invitation,
            "reload" => Command::Reload,
            "reboot" => reboot(rest)?,
            "quit" => Command::Quit,
            _ => Command::Help,
        })
    }
}

fn reboot(text: &str) -> Result<Command, String> {
    let (word, rest) = first_word(text);
    let (after, reason) = match word.to_lowercase().as_str() {
        "cancel" => return Ok(Command::CancelReboot),
        "now" => (Duration::ZERO, rest),
        "" => (USUAL_COUNTDOWN, rest),
        // A reason must follow a time, so that a slip in `cancel` does not start a countdown.
        _ => match leading_span(text) {
            Ok((Some(after), reason)) => (after, reason),
            _ => {
                return Err(format!(
                    "{word:?} is not a time like 30s or 5m, `now` or `cancel`"
                ));
            }
        },
    };
    let reason = ChatLine::new(reason);
    Ok(Command::Reboot { after, reason })
}

pub(super) fn first_word(text: &str) -> (&str, &str) {
    let text = text.trim();
    let quoted = text
        .strip_prefix('"')
        .and_then(|inner| inner.split_once('"'));
    let (word, rest) = quoted
        .or(text.split_once(char::is_whitespace))
        .unwrap_or((text, ""));
    (word, rest.trim())
}

/// A word that starts with a digit must be a time, so that a typo never bans for good.
pub(super) fn leading_span(text: &str) -> Result<(Option<Duration>, &str), String> {
    match first_word(text) {
        ("forever", reason) => Ok((None, reason)),
        (word, reason) if word.starts_with(|first: char| first.is_ascii_digit()) => {
            match humantime::parse_duration(word) {
                Ok(span) if !span.is_zero() && span <= Expiry::LONGEST => Ok((Some(span), reason)),
                _ => Err(format!(
                    "{word:?} is not a time like 30m, 12h, 7d or forever"
                )),
            }
        }
        _ => Ok((None, text)),
    }
}

fn zoom(text: &str) -> Result<Zoom, String> {
    let zoom = text
        .parse()
        .ok()
        .and_then(|tiles: u8| tiles.try_into().ok());
    let (nearest, farthest) = (Zoom::NEAREST.tiles(), Zoom::FARTHEST.tiles());
    zoom.ok_or_else(|| format!("a zoom is from {nearest} to {farthest} tiles, not {text:?}"))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_ban_takes_a_time_and_a_reason() {
        let command = Command::parse("BAN \"Mr Toad\" 2h\r\n");
        assert_eq!(command, Ok(Command::Ban("\"Mr Toad\" 2h".into())));
        for (text, seconds, reason) in [
            ("2h  drove badly", Some(7200), "drove badly"),
            ("drove badly", None, "drove badly"),
            ("forever 2 warnings", None, "2 warnings"),
        ] {
            let span = seconds.map(Duration::from_secs);
            assert_eq!(leading_span(text), Ok((span, reason)));
        }
        for text in ["30 spam", "99999y"] {
            assert!(leading_span(text).unwrap_err().contains("is not a time"));
        }
    }

    #[test]
    fn mistakes_are_explained() {
        for (line, complaint) in [
            ("palyers", "did you mean `players`?"),
            ("\x1b[2J", "no command \"\\u{1b}[2j\""),
            ("kick", "usage: kick PLAYER [REASON]"),
            ("quit now", "usage: quit"),
            ("reboot 30", "\"30\" is not a time"),
            ("reboot cancle", "`now` or `cancel`"),
            ("zoom 300", "from 6 to 30 tiles"),
        ] {
            let error = Command::parse(line).unwrap_err();
            assert!(error.contains(complaint), "{error}");
        }
    }

    #[test]
    fn every_listed_command_is_understood() {
        for (name, arguments, _) in COMMANDS {
            let needs_none = arguments.is_empty() || arguments.starts_with('[');
            let argument = if needs_none { "" } else { "12" };
            let command = Command::parse(&format!("{name} {argument}")).unwrap();
            assert_eq!(command == Command::Help, *name == "help");
        }
    }
}
