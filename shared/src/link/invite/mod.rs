//! Joining by invitation, with no router set up on either side. iroh finds the path: direct where
//! the routers allow it, and through a relay where they do not. The datagrams on it are those of UDP.
//!
//! Unlike the rest of a link, this runs on the real clock and on a thread of its own. Neither that
//! thread nor a socket exists until an invitation is asked for or used.

#[cfg(feature = "invite")]
mod endpoint;
mod invitation;
#[cfg(not(feature = "invite"))]
mod left_out;
#[cfg(feature = "invite")]
mod reception;
mod relay;
#[cfg(feature = "invite")]
mod tunnel;

#[cfg(feature = "invite")]
pub use self::endpoint::finish_invitations;
pub use self::invitation::Invitation;
#[cfg(not(feature = "invite"))]
pub use self::left_out::finish_invitations;
#[cfg(not(feature = "invite"))]
pub(super) use self::left_out::{Call, Reception, Tunnel};
#[cfg(feature = "invite")]
pub(super) use self::reception::Reception;
pub use self::relay::{BadRelay, Relay};
#[cfg(feature = "invite")]
pub(super) use self::tunnel::{Call, Tunnel};

/// How an invited player's datagrams travel. It can change at any time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum Routing {
    Direct,
    Relayed,
}

impl Routing {
    pub fn name(self) -> &'static str {
        match self {
            Self::Direct => "direct",
            Self::Relayed => "relayed",
        }
    }
}

/// How a host's invitation stands.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum InviteStatus {
    Preparing,
    Ready(Invitation),
    /// A relay that is down is tried again and again, so this may yet become `Ready`.
    Failed(InviteError),
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum InviteError {
    #[error("That invitation is mistyped or cut short. Copy the whole line again.")]
    Mistyped,
    #[error("That invitation is from a newer Tugpond. Please update the game.")]
    TooNew,
    /// With `None`, it is all of the public ones.
    #[error(
        "{} Check your connection to the internet, or host with another relay.",
        match .0 {
            Some(relay) => format!("The relay at {relay} does not answer."),
            None => "None of the public relays answers.".to_owned(),
        }
    )]
    RelayDown(Option<Relay>),
    #[error("Nobody answers that invitation. Its host has left, or has stopped inviting.")]
    HostGone,
    #[error("Could not use the network for an invitation: {0}.")]
    NoNetwork(String),
    #[error("This copy of Tugpond was built without invitations.")]
    LeftOut,
}

/// One connection that came by invitation. Its machine may have several.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Guest {
    pub(super) machine: GuestMachine,
    serial: u64,
}

/// The start of the key that a guest's iroh made up for this run.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct GuestMachine(u64);
