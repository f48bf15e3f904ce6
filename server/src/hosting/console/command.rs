//! What a host can type.

use std::path::PathBuf;
use std::time::Duration;

use tugpond_shared::status::Zoom;
use tugpond_shared::text::{ChatLine, Sentence};

use crate::hosting::nearest;

const LONGEST_BAN: Duration = Duration::from_secs(100 * 366 * 24 * 3600);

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
        "PLAYER|ADDRESS [TIME] [REASON]",
        "keep an address out, for good or for 30m, 12h, 7d...",
    ),
    ("unban", "NAME|ADDRESS", "lift a ban"),
    ("bans", "", "list the bans"),
    ("level", "NAME|FILE|next|arcade", "change the level"),
    ("restart", "", "start the level again"),
    ("zoom", "TILES", "set how many tiles a view shows"),
    ("save", "", "save the Wilds now"),
    ("backups", "", "list the Wilds' hourly and daily saves"),
    ("rollback", "BACKUP", "put the Wilds back to one of those"),
    ("builders", "", "list who has built in the Wilds"),
    ("undo", "NAME", "take down all that one of them built"),
    ("quit", "", "tell the players, save and stop"),
    ("help", "", "show this list"),
];

#[derive(Debug, PartialEq)]
pub(super) enum Command {
    Players,
    Say(Sentence),
    Kick {
        who: String,
        reason: Sentence,
    },
    Ban {
        who: String,
        span: Option<Duration>,
        reason: ChatLine,
    },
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
    Quit,
    Help,
}

pub(in crate::hosting) fn help() -> String {
    let lines = COMMANDS.iter().map(|(name, arguments, purpose)| {
        format!("  {:<36}{purpose}\n", format!("{name} {arguments}"))
    });
    let lines: String = lines.collect();
    format!(
        "Commands:\n{lines}A PLAYER is a number from `players`, or a name (in \"quotes\" if it has spaces)."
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
        if arguments.is_empty() != rest.is_empty() {
            return Err(format!("usage: {name} {arguments}"));
        }
        let (who, after_who) = first_word(rest);
        let (who, whole) = (who.to_owned(), rest.trim_matches('"'));
        Ok(match name.as_str() {
            "players" => Command::Players,
            "say" => Command::Say(Sentence::new(rest)),
            "kick" => Command::Kick {
                who,
                reason: Sentence::new(after_who),
            },
            "ban" => {
                let (span, reason) = leading_span(after_who)?;
                let reason = ChatLine::new(reason);
                Command::Ban { who, span, reason }
            }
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
            "quit" => Command::Quit,
            _ => Command::Help,
        })
    }
}

fn first_word(text: &str) -> (&str, &str) {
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
fn leading_span(text: &str) -> Result<(Option<Duration>, &str), String> {
    match first_word(text) {
        ("forever", reason) => Ok((None, reason)),
        (word, reason) if word.starts_with(|first: char| first.is_ascii_digit()) => {
            match humantime::parse_duration(word) {
                Ok(span) if !span.is_zero() && span <= LONGEST_BAN => Ok((Some(span), reason)),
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
    fn a_ban_takes_a_quoted_name_a_time_and_a_reason() {
        let ban = |who: &str, seconds: Option<u64>, reason| {
            Ok(Command::Ban {
                who: who.into(),
                span: seconds.map(Duration::from_secs),
                reason: ChatLine::new(reason),
            })
        };
        let parse = Command::parse;
        assert_eq!(
            parse("BAN \"Mr Toad\" 2h  drove badly\r\n"),
            ban("Mr Toad", Some(7200), "drove badly")
        );
        assert_eq!(parse("ban 3 drove badly"), ban("3", None, "drove badly"));
        assert_eq!(
            parse("ban ::1 forever 2 warnings"),
            ban("::1", None, "2 warnings")
        );
    }

    #[test]
    fn mistakes_are_explained() {
        for (line, complaint) in [
            ("palyers", "did you mean `players`?"),
            ("\x1b[2J", "no command \"\\u{1b}[2j\""),
            ("kick", "usage: kick PLAYER [REASON]"),
            ("quit now", "usage: quit"),
            ("ban 1 30 spam", "\"30\" is not a time"),
            ("ban 1 99999y", "is not a time"),
            ("zoom 300", "from 6 to 30 tiles"),
        ] {
            let error = Command::parse(line).unwrap_err();
            assert!(error.contains(complaint), "{error}");
        }
    }

    #[test]
    fn every_listed_command_is_understood() {
        for (name, arguments, _) in COMMANDS {
            let argument = if arguments.is_empty() { "" } else { "12" };
            let command = Command::parse(&format!("{name} {argument}")).unwrap();
            assert_eq!(command == Command::Help, *name == "help");
        }
    }
}
