//! How a connection gets its keys: a SPAKE2 exchange, whose result seals a netcode token.
//!
//! Only a client that knows the password can open the token, and the exchange gives it one guess.
//! A server with no password runs the same exchange with an empty one, to stop eavesdroppers.

use std::net::{Ipv4Addr, SocketAddr, SocketAddrV4};
use std::time::Duration;

use renetcode::{ClientAuthentication, ConnectToken, NetcodeClient};
use ring::aead::{Aad, Nonce};
use serde::{Deserialize, Serialize};
use spake2::{Ed25519Group, Identity, Spake2};

use super::Password;
use super::cipher::aead_key;
use crate::codec::{self, Limit};

/// Fixed for good: netcode meets another id with silence, so versions are agreed in the handshake.
pub(super) const NETCODE_PROTOCOL: u64 = u64::from_be_bytes(*b"Tugpond!");
/// What netcode takes for the server's address, so that the real one need not be known.
pub(super) const NETCODE_SERVER: SocketAddr =
    SocketAddr::V4(SocketAddrV4::new(Ipv4Addr::LOCALHOST, 1));
/// We time silence ourselves.
pub(super) const NETCODE_NO_TIMEOUT: i32 = -1;

const CLIENT: &[u8] = b"tugpond client";
const SERVER: &[u8] = b"tugpond server";

/// All that a client needs to answer netcode's challenge. It holds no time of day, so the clocks
/// of the two machines do not matter.
#[derive(Serialize, Deserialize)]
pub(super) struct Admission {
    pub(super) client_to_server_key: [u8; 32],
    pub(super) server_to_client_key: [u8; 32],
    pub(super) challenge: Vec<u8>,
}

impl Admission {
    pub(super) fn seal(&self, session: &SessionKey) -> Option<Vec<u8>> {
        session.seal(Sealed::Admission, &codec::encode(self))
    }

    /// `None` if the two ends have different passwords.
    pub(super) fn open(session: &SessionKey, sealed: &[u8]) -> Option<Admission> {
        codec::decode(&session.open(Sealed::Admission, sealed)?, Limit::Packet).ok()
    }

    /// The datagram that answers the challenge.
    pub(super) fn response(self) -> Option<Vec<u8>> {
        Some(self.into_client()?.update(Duration::ZERO)?.0.to_vec())
    }

    pub(super) fn into_client(mut self) -> Option<NetcodeClient> {
        let mut server_addresses = [None; _];
        server_addresses[0] = Some(NETCODE_SERVER);
        // The server has made the connection request for us, so its fields stay blank.
        let connect_token = ConnectToken {
            client_id: 0,
            version_info: [0; _],
            protocol_id: NETCODE_PROTOCOL,
            create_timestamp: 0,
            expire_timestamp: u64::MAX,
            xnonce: [0; _],
            server_addresses,
            client_to_server_key: self.client_to_server_key,
            server_to_client_key: self.server_to_client_key,
            private_data: [0; _],
            timeout_seconds: NETCODE_NO_TIMEOUT,
        };
        let authentication = ClientAuthentication::Secure { connect_token };
        let mut client = NetcodeClient::new(Duration::ZERO, authentication).ok()?;
        if NetcodeKind::of(&self.challenge)? != NetcodeKind::Challenge {
            return None;
        }
        client.process_packet(&mut self.challenge);
        Some(client)
    }
}

/// The client's half of the exchange.
pub(super) struct Exchange(Spake2<Ed25519Group>);

impl Exchange {
    /// Also gives the share to send to the server.
    pub(super) fn start(password: Option<&Password>) -> (Exchange, Vec<u8>) {
        let (state, share) = Spake2::start_a(
            &secret(password),
            &Identity::new(CLIENT),
            &Identity::new(SERVER),
        );
        (Exchange(state), share)
    }

    pub(super) fn finish(self, other_share: &[u8]) -> Option<SessionKey> {
        Some(SessionKey(
            self.0.finish(other_share).ok()?.try_into().ok()?,
        ))
    }
}

/// The server's half: its share, and the result.
pub(super) fn answer(
    password: Option<&Password>,
    client_share: &[u8],
) -> Option<(Vec<u8>, SessionKey)> {
    let (state, share) = Spake2::start_b(
        &secret(password),
        &Identity::new(CLIENT),
        &Identity::new(SERVER),
    );
    Some((share, Exchange(state).finish(client_share)?))
}

fn secret(password: Option<&Password>) -> spake2::Password {
    spake2::Password::new(password.map_or(&[][..], Password::bytes))
}

/// The result of one exchange: a hash of the password, both shares and their common secret.
pub(super) struct SessionKey([u8; 32]);

/// The messages that a session key seals. It seals each once, so each can have a fixed nonce.
#[derive(Clone, Copy)]
pub(super) enum Sealed<'a> {
    Admission,
    /// It opens only for a client that sent what the server received as `offered`.
    Settlement {
        offered: &'a [u8],
    },
}

impl<'a> Sealed<'a> {
    fn parts(self) -> (Nonce, Aad<&'a [u8]>) {
        let (nonce, context) = match self {
            Sealed::Admission => ([0; _], &[][..]),
            Sealed::Settlement { offered } => ([1; _], offered),
        };
        (Nonce::assume_unique_for_key(nonce), Aad::from(context))
    }
}

impl SessionKey {
    pub(super) fn as_bytes(&self) -> &[u8; 32] {
        &self.0
    }

    pub(super) fn seal(&self, what: Sealed, contents: &[u8]) -> Option<Vec<u8>> {
        let ((nonce, context), mut bytes) = (what.parts(), contents.to_vec());
        let sealing = aead_key(&self.0).seal_in_place_append_tag(nonce, context, &mut bytes);
        sealing.ok().map(|()| bytes)
    }

    pub(super) fn open(&self, what: Sealed, sealed: &[u8]) -> Option<Vec<u8>> {
        let ((nonce, context), mut bytes) = (what.parts(), sealed.to_vec());
        let contents = aead_key(&self.0).open_in_place(nonce, context, &mut bytes);
        contents.ok().map(|contents| contents.to_vec())
    }
}

/// The netcode packets that we use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum NetcodeKind {
    Challenge = 2,
    Response = 3,
    Accepted = 4,
    Payload = 5,
    Goodbye = 6,
}

impl NetcodeKind {
    const TAG_BYTES: usize = 16;
    /// renetcode panics on more than eight, and adds to the sequence unchecked. Seven bytes of
    /// sequence last for millions of years.
    const MAX_SEQUENCE_BYTES: usize = 7;

    /// `None` for any datagram that renetcode must not see.
    pub(super) fn of(datagram: &[u8]) -> Option<NetcodeKind> {
        let (prefix, rest) = datagram.split_first()?;
        let sequence_bytes = usize::from(prefix >> 4);
        if sequence_bytes > Self::MAX_SEQUENCE_BYTES
            || rest.len() < sequence_bytes + Self::TAG_BYTES
            || datagram.len() > renetcode::NETCODE_MAX_PACKET_BYTES
        {
            return None;
        }
        match prefix & 0xf {
            2 => Some(Self::Challenge),
            3 => Some(Self::Response),
            4 => Some(Self::Accepted),
            5 => Some(Self::Payload),
            6 => Some(Self::Goodbye),
            _ => None,
        }
    }
}
