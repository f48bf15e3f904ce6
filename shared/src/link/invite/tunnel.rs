//! A guest's end: it calls the host through the invitation's relay, and then carries datagrams.

use std::panic::{RefUnwindSafe, UnwindSafe};
use std::sync::{Arc, Weak};

use bytes::Bytes;
use iroh::endpoint::Connection;
use iroh::{Endpoint, EndpointAddr, EndpointId};
use tokio::sync::{Mutex, mpsc, oneshot};
use tokio::time::{sleep, timeout};

use super::endpoint::{self, ALPN, GOODBYE_TIME, PATIENCE, lock, no_network};
use super::{Invitation, InviteError, Relay, Routing};

/// Datagrams that wait for the next frame.
const MAX_WAITING: usize = 1024;

/// A crowd of bots shares one endpoint, and so one line to the relay and one hole in the router.
static ENDPOINTS: Mutex<Vec<(Relay, Weak<Endpoint>)>> = Mutex::const_new(Vec::new());

type Outcome = Result<Tunnel, InviteError>;

/// A tunnel on its way. It comes, or fails, within ten seconds.
pub(in crate::link) struct Call(oneshot::Receiver<Outcome>);

/// Dropping it hangs up.
pub(in crate::link) struct Tunnel {
    connection: Connection,
    arrivals: std::sync::Mutex<mpsc::Receiver<Bytes>>,
}

// As `ClientLink` always has been. A panic can cost these a datagram, but leaves nothing half done.
impl UnwindSafe for Call {}
impl RefUnwindSafe for Call {}
impl UnwindSafe for Tunnel {}
impl RefUnwindSafe for Tunnel {}

impl Call {
    pub(in crate::link) fn start(invitation: Invitation) -> Result<Call, InviteError> {
        let (answer, answered) = oneshot::channel();
        endpoint::spawn(run(invitation, answer))?;
        Ok(Call(answered))
    }

    pub(in crate::link) fn take_outcome(&mut self) -> Option<Outcome> {
        match self.0.try_recv() {
            Ok(outcome) => Some(outcome),
            Err(oneshot::error::TryRecvError::Empty) => None,
            Err(closed) => Some(Err(no_network(closed))),
        }
    }
}

impl Tunnel {
    /// A datagram that cannot be sent is one more lost datagram.
    pub(in crate::link) fn send(&self, datagram: &[u8]) {
        let _ = (self.connection).send_datagram(Bytes::copy_from_slice(datagram));
    }

    pub(in crate::link) fn receive(&self) -> Option<Vec<u8>> {
        lock(&self.arrivals).try_recv().ok().map(Vec::from)
    }

    pub(in crate::link) fn routing(&self) -> Routing {
        endpoint::direct_address(&self.connection).map_or(Routing::Relayed, |_| Routing::Direct)
    }
}

async fn run(invitation: Invitation, mut answer: oneshot::Sender<Outcome>) {
    let endpoint = match endpoint_at(&invitation.relay).await {
        Ok(endpoint) => endpoint,
        Err(error) => return drop(answer.send(Err(error))),
    };
    let connected = tokio::select! {
        connected = connect(&endpoint, invitation) => Some(connected),
        () = answer.closed() => None,
    };
    match connected {
        Some(Ok(connection)) => carry(connection, answer).await,
        Some(Err(error)) => drop(answer.send(Err(error))),
        None => {}
    }
    if let Some(endpoint) = Arc::into_inner(endpoint) {
        endpoint.close().await;
    }
}

async fn endpoint_at(relay: &Relay) -> Result<Arc<Endpoint>, InviteError> {
    let mut open = ENDPOINTS.lock().await;
    open.retain(|(_, endpoint)| endpoint.strong_count() > 0);
    let mut at_relay = open.iter().filter(|(home, _)| home == relay);
    if let Some(endpoint) = at_relay.find_map(|(_, endpoint)| endpoint.upgrade()) {
        return Ok(endpoint);
    }
    let endpoint = endpoint::builder(Some(relay))?.bind().await;
    let endpoint = Arc::new(endpoint.map_err(no_network)?);
    open.push((relay.clone(), Arc::downgrade(&endpoint)));
    Ok(endpoint)
}

async fn connect(endpoint: &Endpoint, invitation: Invitation) -> Result<Connection, InviteError> {
    let host = EndpointId::from_bytes(&invitation.host).map_err(|_| InviteError::Mistyped)?;
    let host = EndpointAddr::new(host).with_relay_url(endpoint::url_of(&invitation.relay));
    match timeout(PATIENCE, endpoint.connect(host, ALPN)).await {
        Ok(Ok(connection)) => Ok(connection),
        Err(_) if endpoint::home_relay(endpoint).is_none() => {
            Err(InviteError::RelayDown(Some(invitation.relay)))
        }
        Ok(Err(_)) | Err(_) => Err(InviteError::HostGone),
    }
}

/// Hands over the tunnel, and feeds it until it is dropped.
async fn carry(connection: Connection, answer: oneshot::Sender<Outcome>) {
    let (arrived, arrivals) = mpsc::channel(MAX_WAITING);
    drop(answer.send(Ok(Tunnel {
        connection: connection.clone(),
        arrivals: arrivals.into(),
    })));
    let feed = async {
        while let Ok(datagram) = connection.read_datagram().await {
            let _ = arrived.try_send(datagram);
        }
    };
    tokio::select! {
        () = feed => {}
        () = arrived.closed() => sleep(GOODBYE_TIME).await,
    }
}
