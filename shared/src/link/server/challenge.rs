//! renetcode's challenge, by which a client shows that it has its keys. renetcode never sees a
//! real address, and forgets a client as soon as it has answered.

use std::net::{Ipv6Addr, SocketAddr};
use std::time::Duration;

use renetcode::{
    ClientAuthentication, ConnectToken, NetcodeClient, NetcodeServer, ServerAuthentication,
    ServerConfig, ServerResult,
};

use super::ConnectionId;
use crate::link::keys::{Admission, NETCODE_NO_TIMEOUT, NETCODE_PROTOCOL, NETCODE_SERVER};

/// After this netcode forgets a challenge that nobody answered.
const CHALLENGE_SECONDS: u64 = 10;

pub(super) struct Challenges {
    netcode: NetcodeServer,
    key: [u8; 32],
}

impl Challenges {
    pub(super) fn new() -> Challenges {
        let key = renetcode::generate_random_bytes();
        let netcode = NetcodeServer::new(ServerConfig {
            current_time: Duration::ZERO,
            max_clients: 1,
            protocol_id: NETCODE_PROTOCOL,
            public_addresses: vec![NETCODE_SERVER],
            authentication: ServerAuthentication::Secure { private_key: key },
        });
        Challenges { netcode, key }
    }

    pub(super) fn update(&mut self, elapsed: Duration) {
        self.netcode.update(elapsed);
    }

    /// Makes the client's connection request for it. That saves a round trip, and keeps off the
    /// wire a challenge whose nonce the connection will use again.
    pub(super) fn pose(&mut self, id: ConnectionId) -> Option<Admission> {
        let now = self.netcode.current_time();
        let connect_token = ConnectToken::generate(
            now,
            NETCODE_PROTOCOL,
            CHALLENGE_SECONDS,
            id.0,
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
        match self.netcode.process_packet(address_of(id), request) {
            ServerResult::PacketToSend { payload, .. } => Some(Admission {
                client_to_server_key,
                server_to_client_key,
                challenge: payload.to_vec(),
            }),
            _ => None,
        }
    }

    /// The datagram that tells the client that its `response` was right. That must have passed
    /// `NetcodeKind::of`.
    pub(super) fn check(&mut self, id: ConnectionId, response: &mut [u8]) -> Option<Vec<u8>> {
        let ServerResult::ClientConnected {
            client_id, payload, ..
        } = self.netcode.process_packet(address_of(id), response)
        else {
            return None;
        };
        let acceptance = payload.to_vec();
        self.netcode.disconnect(client_id);
        Some(acceptance)
    }
}

fn address_of(id: ConnectionId) -> SocketAddr {
    (Ipv6Addr::from_bits(id.0.into()), 1).into()
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Or a connection would use a nonce twice.
    #[test]
    fn the_two_packets_that_renetcode_puts_on_the_wire_have_sequence_0() {
        let mut challenges = Challenges::new();
        for id in [1, 2].map(ConnectionId) {
            let mut response = challenges.pose(id).unwrap().response().unwrap();
            assert_eq!(response[0] >> 4, 0);
            assert_eq!(challenges.check(id, &mut response).unwrap()[0] >> 4, 0);
        }
    }
}
