//! renetcode, used only for its challenge, encryption and replay protection.
//!
//! A `NetcodeServer` searches all its clients for every packet and holds at most 1,024, so clients
//! are spread over small ones. It never sees a real address: each connection gets a made-up one.

use std::net::{Ipv6Addr, SocketAddr};
use std::time::Duration;

use renetcode::{
    ClientAuthentication, ConnectToken, NetcodeClient, NetcodeServer, ServerAuthentication,
    ServerConfig, ServerResult,
};

use super::ConnectionId;
use crate::link::keys::{Admission, NETCODE_NO_TIMEOUT, NETCODE_PROTOCOL, NETCODE_SERVER};

const CLIENTS_PER_SHARD: usize = 32;
/// After this netcode forgets a challenge that nobody answered.
const CHALLENGE_SECONDS: u64 = 10;

/// A connection's place among the ciphers.
#[derive(Clone, Copy)]
pub(super) struct Slot {
    shard: usize,
    id: ConnectionId,
}

impl Slot {
    fn address(self) -> SocketAddr {
        (Ipv6Addr::from_bits(self.id.0.into()), 1).into()
    }
}

pub(super) enum Opened<'a> {
    /// The challenge was answered. This datagram tells the client so.
    Accepted(Vec<u8>),
    Payload(&'a [u8]),
    Goodbye,
}

struct Shard {
    netcode: NetcodeServer,
    key: [u8; 32],
    taken: usize,
}

#[derive(Default)]
pub(super) struct Ciphers {
    shards: Vec<Shard>,
}

impl Shard {
    fn new() -> Shard {
        let key = renetcode::generate_random_bytes();
        let netcode = NetcodeServer::new(ServerConfig {
            current_time: Duration::ZERO,
            max_clients: CLIENTS_PER_SHARD,
            protocol_id: NETCODE_PROTOCOL,
            public_addresses: vec![NETCODE_SERVER],
            authentication: ServerAuthentication::Secure { private_key: key },
        });
        Shard {
            netcode,
            key,
            taken: 0,
        }
    }

    /// Makes the client's connection request for it. That saves a round trip, and keeps off the
    /// wire a challenge whose nonce renetcode will use again.
    fn challenge(&mut self, slot: Slot) -> Option<Admission> {
        let now = self.netcode.current_time();
        let connect_token = ConnectToken::generate(
            now,
            NETCODE_PROTOCOL,
            CHALLENGE_SECONDS,
            slot.id.0,
            NETCODE_NO_TIMEOUT,
            vec![NETCODE_SERVER],
            None,
            &self.key,
        )
        .ok()?;
        let client_to_server_key = connect_token.client_to_server_key;
        let server_to_client_key = connect_token.server_to_client_key;
        let authentication = ClientAuthentication::Secure { connect_token };
        let mut client = NetcodeClient::new(now, authentication).ok()?;
        let (request, _) = client.update(Duration::ZERO)?;
        match self.netcode.process_packet(slot.address(), request) {
            ServerResult::PacketToSend { payload, .. } => Some(Admission {
                client_to_server_key,
                server_to_client_key,
                challenge: payload.to_vec(),
            }),
            _ => None,
        }
    }
}

impl Ciphers {
    pub(super) fn update(&mut self, elapsed: Duration) {
        for shard in &mut self.shards {
            shard.netcode.update(elapsed);
        }
    }

    pub(super) fn admit(&mut self, id: ConnectionId) -> Option<(Slot, Admission)> {
        let has_room = |shard: &Shard| shard.taken < CLIENTS_PER_SHARD;
        let shard = self.shards.iter().position(has_room).unwrap_or_else(|| {
            self.shards.push(Shard::new());
            self.shards.len() - 1
        });
        let slot = Slot { shard, id };
        let admission = self.shards[shard].challenge(slot)?;
        self.shards[shard].taken += 1;
        Some((slot, admission))
    }

    pub(super) fn release(&mut self, slot: Slot) {
        let shard = &mut self.shards[slot.shard];
        shard.netcode.disconnect(slot.id.0);
        shard.taken -= 1;
        while self.shards.pop_if(|shard| shard.taken == 0).is_some() {}
    }

    /// `datagram` must have passed `NetcodeKind::of`.
    pub(super) fn open<'a>(&mut self, slot: Slot, datagram: &'a mut [u8]) -> Option<Opened<'a>> {
        let netcode = &mut self.shards[slot.shard].netcode;
        match netcode.process_packet(slot.address(), datagram) {
            ServerResult::ClientConnected { payload, .. } => {
                Some(Opened::Accepted(payload.to_vec()))
            }
            ServerResult::Payload { payload, .. } => Some(Opened::Payload(payload)),
            ServerResult::ClientDisconnected { .. } => Some(Opened::Goodbye),
            ServerResult::None | ServerResult::PacketToSend { .. } => None,
        }
    }

    pub(super) fn seal(&mut self, slot: Slot, payload: &[u8]) -> Option<&[u8]> {
        let netcode = &mut self.shards[slot.shard].netcode;
        let (_, datagram) = netcode.generate_payload_packet(slot.id.0, payload).ok()?;
        Some(datagram)
    }
}
