//! A host's end: it keeps a line to the relay, lets guests in and passes their datagrams on.

use std::collections::HashMap;
use std::net::SocketAddr;
use std::sync::{Arc, Mutex};

use bytes::Bytes;
use iroh::endpoint::{Connection, Incoming};
use iroh::{Endpoint, RelayMode, RelayUrl, Watcher};
use tokio::sync::{Semaphore, mpsc};
use tokio::time::{sleep, timeout};

use super::endpoint::{self, ALPN, GOODBYE_TIME, PATIENCE, lock, no_network};
use super::{Guest, GuestMachine, Invitation, InviteError, InviteStatus, Relay};
use crate::link::SILENCE_LIMIT;

/// Connections at once, half-made ones included.
const MAX_GUESTS: usize = 2048;
/// Datagrams that wait for the next tick. Past that, each waits in its own connection or is lost.
const MAX_WAITING: usize = 4096;

type Arrival = (Guest, Bytes);

/// Dropping it withdraws the invitation.
pub(in crate::link) struct Reception {
    shared: Arc<Shared>,
    arrivals: mpsc::Receiver<Arrival>,
}

struct Shared {
    status: Mutex<InviteStatus>,
    guests: Mutex<HashMap<Guest, Connection>>,
    arrived: mpsc::Sender<Arrival>,
}

impl Reception {
    /// The same secret and relay give the same invitation.
    pub(in crate::link) fn open(
        secret: [u8; 32],
        relay: Option<Relay>,
    ) -> Result<Reception, InviteError> {
        let (arrived, arrivals) = mpsc::channel(MAX_WAITING);
        let shared = Arc::new(Shared {
            status: Mutex::new(InviteStatus::Preparing),
            guests: Mutex::default(),
            arrived,
        });
        let ours = shared.clone();
        endpoint::spawn(async move {
            if let Err(error) = serve(&shared, secret, relay).await {
                *lock(&shared.status) = InviteStatus::Failed(error);
            }
        })?;
        Ok(Reception {
            shared: ours,
            arrivals,
        })
    }

    pub(in crate::link) fn status(&self) -> InviteStatus {
        lock(&self.shared.status).clone()
    }

    pub(in crate::link) fn has_guests(&self) -> bool {
        !lock(&self.shared.guests).is_empty()
    }

    /// A datagram that cannot be sent is one more lost datagram.
    pub(in crate::link) fn send(&self, datagram: &[u8], to: Guest) {
        if let Some(connection) = lock(&self.shared.guests).get(&to) {
            let _ = connection.send_datagram(Bytes::copy_from_slice(datagram));
        }
    }

    pub(in crate::link) fn receive(&mut self) -> Option<(Guest, Vec<u8>)> {
        let (guest, datagram) = self.arrivals.try_recv().ok()?;
        Some((guest, datagram.into()))
    }

    /// `None` while the guest is relayed.
    pub(in crate::link) fn address(&self, guest: Guest) -> Option<SocketAddr> {
        endpoint::direct_address(lock(&self.shared.guests).get(&guest)?)
    }
}

async fn serve(
    shared: &Arc<Shared>,
    secret: [u8; 32],
    relay: Option<Relay>,
) -> Result<(), InviteError> {
    let builder = endpoint::builder(relay.as_ref())?
        .secret_key(iroh::SecretKey::from_bytes(&secret))
        .alpns(vec![ALPN.to_vec()]);
    let endpoint = builder.bind().await.map_err(no_network)?;
    tokio::select! {
        () = follow_relay(&endpoint, relay, &shared.status) => {}
        () = let_guests_in(&endpoint, shared) => {}
        () = shared.arrived.closed() => sleep(GOODBYE_TIME).await,
    }
    endpoint.close().await;
    Ok(())
}

/// Keeps `status` true. A break that heals within our patience is not reported.
async fn follow_relay(endpoint: &Endpoint, mut relay: Option<Relay>, status: &Mutex<InviteStatus>) {
    let mut changes = endpoint.home_relay_status();
    loop {
        if timeout(PATIENCE, endpoint.online()).await.is_err() {
            *lock(status) = InviteStatus::Failed(InviteError::RelayDown(relay.clone()));
            endpoint.online().await;
        }
        if let (None, Some(home)) = (&relay, endpoint::home_relay(endpoint)) {
            stay_with(&home, endpoint).await;
            relay = home.as_str().parse().ok();
        }
        if let Some(relay) = relay.clone() {
            let host = *endpoint.id().as_bytes();
            *lock(status) = InviteStatus::Ready(Invitation { host, relay });
        }
        while endpoint::home_relay(endpoint).is_some() {
            if changes.updated().await.is_err() {
                return;
            }
        }
    }
}

/// iroh would move to whichever public relay is nearest, and leave the invitation behind.
async fn stay_with(home: &RelayUrl, endpoint: &Endpoint) {
    let public: Vec<RelayUrl> = RelayMode::Default.relay_map().urls();
    for other in public.iter().filter(|url| *url != home) {
        endpoint.remove_relay(other).await;
    }
}

async fn let_guests_in(endpoint: &Endpoint, shared: &Arc<Shared>) {
    let places = Arc::new(Semaphore::new(MAX_GUESTS));
    for serial in 0.. {
        let Some(incoming) = endpoint.accept().await else {
            return;
        };
        let Ok(place) = places.clone().try_acquire_owned() else {
            incoming.refuse();
            continue;
        };
        let shared = shared.clone();
        tokio::spawn(async move {
            attend(incoming, serial, &shared).await;
            drop(place);
        });
    }
}

/// Passes on a guest's datagrams until it leaves or falls silent.
async fn attend(incoming: Incoming, serial: u64, shared: &Shared) {
    let Ok(Ok(connection)) = timeout(PATIENCE, incoming).await else {
        return;
    };
    let key = connection.remote_id();
    let machine = GuestMachine(u64::from_le_bytes(std::array::from_fn(|at| {
        key.as_bytes()[at]
    })));
    let guest = Guest { machine, serial };
    lock(&shared.guests).insert(guest, connection.clone());
    while let Ok(Ok(datagram)) = timeout(2 * SILENCE_LIMIT, connection.read_datagram()).await {
        // Once the reception has gone, the connection is kept for its farewell.
        let _ = shared.arrived.send((guest, datagram)).await;
    }
    lock(&shared.guests).remove(&guest);
}
