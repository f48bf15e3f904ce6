//! Why a connection ended, each reason a sentence for the player.

use std::io;

use serde::{Deserialize, Serialize};

use super::{InviteError, PROTOCOL_VERSION};
use crate::key::PublicKey;
use crate::text::{Line, Sentence};

/// Why a server sends a client away. Builds of any age must read it, so it is frozen: a new reason
/// is a sentence in `Kicked`.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, thiserror::Error)]
pub enum Farewell {
    #[error(
        "The server runs Tugpond {release}, which is too {} to play with this version.",
        if *.protocol > PROTOCOL_VERSION { "new" } else { "old" }
    )]
    WrongVersion { protocol: u16, release: Line<20> },
    #[error("The server is full.")]
    Full,
    #[error("The server has shut down.")]
    ShuttingDown,
    #[error("The host removed you from the game{}", ending_with(.0))]
    Kicked(Sentence),
    #[error("You are banned from this server{}", ending_with(.0))]
    Banned(Sentence),
    #[error("This server needs a password.")]
    PasswordNeeded,
    #[error("That is not the server's password.")]
    WrongPassword,
    #[error("Too many wrong passwords came from your address. Try again in a minute.")]
    TooManyGuesses,
    #[error("The server has too many connections from your address.")]
    TooManyConnections,
    #[error("Joining took too long, and the server gave up.")]
    TooSlow,
    #[error("Your seats were taken over by a newer connection.")]
    Replaced,
}

fn ending_with(reason: &Sentence) -> String {
    match reason.as_str() {
        "" => ".".to_owned(),
        reason => format!(": {reason}"),
    }
}

/// Why a client's link is closed, or a query failed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Ending {
    #[error(transparent)]
    Told(Farewell),
    #[error("The connection to the server was lost.")]
    Lost,
    #[error("No server answered at {host}.")]
    NoAnswer { host: Sentence },
    #[error("Could not find \"{host}\". An address is written HOST or HOST:PORT.")]
    UnknownHost { host: Sentence },
    #[error("Could not use the network: {cause}.")]
    NoSocket { cause: String },
    #[error("You left the game.")]
    Left,
    /// It is not the one that the client was told to [expect](super::ClientLink::expect_server_key).
    #[error(
        "The server {}, so it may not be the one that you played on before.",
        if .found.is_some() { "has a different key" } else { "has stopped showing its key" }
    )]
    ServerKeyChanged { found: Option<PublicKey> },
    /// Only for a client that [insists](super::ClientLink::insist_on_password).
    #[error(
        "You gave a password, but the server asks for none, so it may not be the one you mean."
    )]
    ServerIsOpen,
    #[error("Something between you and the server changed its answer, so the game did not join.")]
    Tampered,
    #[error(transparent)]
    Invitation(#[from] InviteError),
}

impl Ending {
    pub(super) fn no_socket(error: &io::Error) -> Ending {
        Ending::NoSocket {
            cause: error.to_string(),
        }
    }

    /// Whether the network may be to blame, so that dialling again could help.
    pub fn is_worth_retrying(&self) -> bool {
        matches!(
            self,
            Self::Lost
                | Self::NoAnswer { .. }
                | Self::UnknownHost { .. }
                | Self::NoSocket { .. }
                | Self::Invitation(
                    InviteError::RelayDown(_) | InviteError::HostGone | InviteError::NoNetwork(_)
                )
        )
    }
}
