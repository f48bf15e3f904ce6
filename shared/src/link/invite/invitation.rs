//! The line that a host gives to friends: `tugpond:` and then, in base 32, a version, the host's
//! key in iroh, the relay's URL and a checksum. It holds nothing that a shell or a chat would change.

use std::fmt;
use std::str::FromStr;

use data_encoding::BASE32_NOPAD;

use super::{InviteError, Relay};

const PREFIX: &str = "tugpond:";
const VERSION: u8 = 1;
/// No part of a host name is longer.
const MAX_LABEL_CHARS: usize = 63;
/// What [`Invitation::short`] shows of the key, past the version that all have in common.
const TELLING_CHARS: std::ops::Range<usize> = 2..8;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Invitation {
    pub(super) host: [u8; 32],
    pub(super) relay: Relay,
}

impl Invitation {
    /// Whether `text` was meant as an invitation, even if a damaged one, and not as `HOST[:PORT]`.
    pub fn is_meant_by(text: &str) -> bool {
        let mut words = text.split(|letter: char| !letter.is_ascii_alphanumeric());
        words.any(|word| word.len() > MAX_LABEL_CHARS)
            || (text.to_ascii_lowercase().split_once(PREFIX))
                .is_some_and(|(_, rest)| rest.contains(char::is_alphabetic))
    }

    /// Enough to tell it from others in a list.
    pub fn short(&self) -> String {
        self.code()[TELLING_CHARS].to_owned()
    }

    fn code(&self) -> String {
        let mut bytes = [
            &[VERSION],
            &self.host[..],
            self.relay.to_string().as_bytes(),
        ]
        .concat();
        bytes.extend(crc32fast::hash(&bytes).to_le_bytes());
        BASE32_NOPAD.encode(&bytes).to_ascii_lowercase()
    }
}

impl fmt::Display for Invitation {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{PREFIX}{}", self.code())
    }
}

impl FromStr for Invitation {
    type Err = InviteError;

    /// Forgives the words before it, and the quotes, breaks and capitals that it picks up on its way.
    fn from_str(text: &str) -> Result<Invitation, InviteError> {
        let text = text.to_ascii_lowercase();
        let code = text.rsplit(PREFIX).next().unwrap_or_default();
        let code = code.replace(|letter: char| !letter.is_ascii_alphanumeric(), "");
        let bytes = BASE32_NOPAD.decode(code.to_ascii_uppercase().as_bytes());
        let (body, _) = (bytes.as_ref().ok())
            .and_then(|bytes| bytes.split_last_chunk())
            .filter(|(body, sum)| crc32fast::hash(body).to_le_bytes() == **sum)
            .ok_or(InviteError::Mistyped)?;
        let read = |rest: &[u8]| {
            let (&host, relay) = rest.split_first_chunk()?;
            let relay = str::from_utf8(relay).ok()?.parse().ok()?;
            Some(Invitation { host, relay })
        };
        match body {
            [VERSION, rest @ ..] => read(rest).ok_or(InviteError::Mistyped),
            [version, ..] if *version > VERSION => Err(InviteError::TooNew),
            _ => Err(InviteError::Mistyped),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Players keep invitations, in their lists of recent servers for one.
    const SAMPLE: &str = "tugpond:aedqobyha4dqobyha4dqobyha4dqobyha4dqobyha4dqobyha4dqo2duoryhgorpf5zgk3dbpexgk6dbnvygyznfjwp5g";

    fn sample() -> Invitation {
        Invitation {
            host: [7; _],
            relay: "relay.example".parse().unwrap(),
        }
    }

    #[test]
    fn an_invitation_survives_being_passed_on() {
        assert_eq!(sample().to_string(), SAMPLE);
        let (head, tail) = SAMPLE.split_at(40);
        for pasted in [
            SAMPLE.to_uppercase(),
            format!("\u{feff} \u{201c}{SAMPLE}\u{201d}.\r\n"),
            format!("Friends join with: tugpond --join `{SAMPLE}`"),
            format!("{head}\r\n  {tail}"),
            SAMPLE[PREFIX.len()..].to_owned(),
        ] {
            assert!(Invitation::is_meant_by(&pasted), "{pasted}");
            assert_eq!(pasted.parse(), Ok(sample()), "{pasted}");
        }
    }

    #[test]
    fn every_slip_is_noticed() {
        for at in PREFIX.len() + 1..SAMPLE.len() {
            let (head, tail) = SAMPLE.split_at(at);
            let other = if tail.starts_with('x') { 'y' } else { 'x' };
            let rest = &tail[1..];
            for slip in [
                head.into(),
                format!("{head}{rest}"),
                format!("{head}{other}{rest}"),
            ] {
                assert!(Invitation::is_meant_by(&slip), "{slip}");
                assert_eq!(slip.parse::<Invitation>(), Err(InviteError::Mistyped));
            }
        }
    }

    #[test]
    fn a_later_version_asks_for_an_update() {
        let bytes = [&[2][..], &crc32fast::hash(&[2]).to_le_bytes()].concat();
        let parsed = BASE32_NOPAD.encode(&bytes).parse::<Invitation>();
        assert_eq!(parsed, Err(InviteError::TooNew));
    }

    #[test]
    fn a_host_that_is_named_after_the_game_is_still_a_host() {
        for host in ["tugpond", "tugpond:7667", "my-tugpond:9", "[::1]:7667"] {
            assert!(!Invitation::is_meant_by(host), "{host}");
        }
    }
}
