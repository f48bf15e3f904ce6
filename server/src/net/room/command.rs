//! What can be typed into the chat after a slash.

use std::time::Duration;

use super::Refusal;

/// A released client shows three notices at a time, so there are no more lines than that.
pub(super) const HELP: [&str; 2] = [
    "Call a vote: /restart, /checkpoint, /next, /level NAME, /mode NAME, /kick PLAYER. \
     Answer one: /yes, /no.",
    "/levels and /players list them. /watch gives up your seat, and /play takes one.",
];
pub(super) const MODERATOR_HELP: &str = "As a moderator you need no vote, unless you begin with \
    /vote. Also: /kick PLAYER [REASON], /ban PLAYER [TIME] [REASON], /mute PLAYER [TIME], \
    /unmute PLAYER. A TIME is like 30m, 12h or 7d.";

const LONGEST_SPAN: Duration = Duration::from_secs(100 * 366 * 24 * 3600);

/// An argument is the rest of the line, since only the lobby knows where a name ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Command<'a> {
    Help,
    Yes,
    No,
    Levels(&'a str),
    Players,
    Watch,
    Play,
    /// What players vote on, and a moderator does at once.
    Move(Wish<'a>),
    /// The same by vote, whoever asks.
    Propose(Wish<'a>),
    Ban(&'a str),
    Mute(&'a str),
    Unmute(&'a str),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Wish<'a> {
    Restart,
    Checkpoint,
    Next,
    Level(&'a str),
    Kick(&'a str),
}

impl Command<'_> {
    /// `line` is what follows the slash.
    pub(super) fn parse(line: &str) -> Result<Command<'_>, Refusal> {
        let (word, rest) = first_word(line);
        Ok(match (word.to_lowercase().as_str(), rest) {
            ("help" | "?" | "", _) | ("vote", "") => Command::Help,
            ("yes" | "y", _) => Command::Yes,
            ("no" | "n", _) => Command::No,
            ("levels" | "modes", _) | ("level" | "mode", "") => Command::Levels(rest),
            ("players" | "who", _) => Command::Players,
            ("watch" | "spectate", _) => Command::Watch,
            ("play" | "join", "") => Command::Play,
            ("restart", _) => Command::Move(Wish::Restart),
            ("checkpoint", _) => Command::Propose(Wish::Checkpoint),
            ("next", _) | ("level", "next") => Command::Move(Wish::Next),
            ("level" | "mode" | "play", _) => Command::Move(Wish::Level(rest.trim_matches('"'))),
            (name @ ("kick" | "ban" | "mute" | "unmute"), "") => {
                return Err(format!("Say who: /{name} NAME, or a number from /players."));
            }
            ("kick", _) => Command::Move(Wish::Kick(rest)),
            ("ban", _) => Command::Ban(rest),
            ("mute", _) => Command::Mute(rest),
            ("unmute", _) => Command::Unmute(rest),
            ("vote", _) => match Command::parse(rest.trim_start_matches('/'))? {
                Command::Move(wish) => Command::Propose(wish),
                command @ (Command::Propose(_) | Command::Yes | Command::No) => command,
                _ => return Err("There is no such vote. /help lists them.".into()),
            },
            _ => return Err(format!("There is no command /{word}. /help lists them.")),
        })
    }
}

/// A word that starts with a digit must be a time, so that a typo never bans for good.
pub(super) fn leading_span(text: &str) -> Result<(Option<Duration>, &str), Refusal> {
    let (word, rest) = first_word(text);
    if word == "forever" {
        return Ok((None, rest));
    }
    if !word.starts_with(|first: char| first.is_ascii_digit()) {
        return Ok((None, text));
    }
    match humantime::parse_duration(word) {
        Ok(span) if !span.is_zero() && span <= LONGEST_SPAN => Ok((Some(span), rest)),
        _ => Err(format!("“{word}” is not a time like 30m, 12h or 7d.")),
    }
}

fn first_word(text: &str) -> (&str, &str) {
    let (word, rest) = text.trim().split_once(' ').unwrap_or((text.trim(), ""));
    (word, rest.trim())
}
