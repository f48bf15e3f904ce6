//! The clients that come by invitation.

use super::{Listener, MAX_DATAGRAMS_PER_UPDATE};
use crate::link::invite::Reception;
use crate::link::server::sender::Sender;
use crate::link::server::{ConnectionId, ServerState};
use crate::link::{Farewell, HEARTBEAT, InviteError, InviteStatus, Relay, Routing, address};

impl Listener {
    pub(in crate::link::server) fn invite(
        &mut self,
        relay: Option<Relay>,
        server: &ServerState,
    ) -> Result<(), InviteError> {
        // Servers that share a key are told apart by their ports.
        let purpose = format!("invitation to port {}", self.transport.port());
        let secret = (server.key.as_ref())
            .map_or_else(renetcode::generate_random_bytes, |key| key.derive(&purpose));
        self.transport.reception = Some(Reception::open(secret, relay)?);
        Ok(())
    }

    pub(in crate::link::server) fn invite_status(&self) -> Option<InviteStatus> {
        self.transport.reception.as_ref().map(Reception::status)
    }

    pub(in crate::link::server) fn routing(&self, id: ConnectionId) -> Option<Routing> {
        let Sender::Guest(guest) = self.peers.get(id)?.path.remote else {
            return None;
        };
        let address = self.transport.reception.as_ref()?.address(guest);
        Some(address.map_or(Routing::Relayed, |_| Routing::Direct))
    }

    pub(super) fn attend_to_guests(&mut self, server: &mut ServerState) {
        for _ in 0..MAX_DATAGRAMS_PER_UPDATE {
            let Some((mut datagram, path)) = self.transport.receive_from_guest() else {
                break;
            };
            self.take_datagram(&mut datagram, path, server);
        }
        if self.transport.reception.is_some() && self.now - self.guests_located_at >= HEARTBEAT {
            self.guests_located_at = self.now;
            for id in self.ids() {
                if let Some(farewell) = self.locate(id, server) {
                    self.dismiss(id, &farewell, server);
                }
            }
        }
    }

    /// A guest's address shows only once its path turns direct, usually after it has joined. It is
    /// then held to the bans and the limit that it would have met by UDP.
    fn locate(&mut self, id: ConnectionId, server: &ServerState) -> Option<Farewell> {
        let peer = self.peers.get_mut(id).filter(|peer| peer.is_joined())?;
        let Sender::Guest(guest) = peer.path.remote else {
            return None;
        };
        let found = address::canonical(self.transport.reception.as_ref()?.address(guest)?);
        let was_at = peer.origin();
        peer.address = Some(found);
        let origin = peer.origin().filter(|origin| Some(*origin) != was_at)?;
        if let Err(farewell) = server.access.check_bans(peer.caller()) {
            return Some(farewell);
        }
        let neighbours = (self.peers.iter())
            .filter(|(_, peer)| peer.is_joined() && peer.origin() == Some(origin));
        (!origin.is_loopback() && neighbours.count() > server.settings.max_per_address)
            .then_some(Farewell::TooManyConnections)
    }
}
