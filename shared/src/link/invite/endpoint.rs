//! iroh's endpoint, set up to speak to one relay and to players, and to nobody else.

use std::net::{Ipv4Addr, SocketAddr};
use std::sync::{Arc, LazyLock, Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};
use std::{io, thread};

use iroh::endpoint::{Builder, Connection, PortmapperConfig, QuicTransportConfig, presets};
use iroh::tls::CaTlsConfig;
use iroh::{Endpoint, NetReportConfig, RelayConfig, RelayMode, RelayUrl, TransportAddr, Watcher};
use tokio::runtime::{self, Runtime};

use super::{InviteError, Relay};

pub(super) const ALPN: &[u8] = b"tugpond/1";
/// How long a relay or a host may take to answer before the player is told that it does not.
pub(super) const PATIENCE: Duration = Duration::from_secs(8);
/// Closing throws away what has not been sent, so a goodbye gets this long to leave.
pub(super) const GOODBYE_TIME: Duration = Duration::from_millis(100);
/// What may wait on a slow path. Beyond it the oldest is dropped, being stale anyway.
const QUEUE_BYTES: usize = 64 << 10;
const LONGEST_FINISH: Duration = Duration::from_millis(500);

static RUNTIME: LazyLock<io::Result<Runtime>> = LazyLock::new(|| {
    (runtime::Builder::new_multi_thread().worker_threads(1))
        .thread_name("invitations")
        .enable_all()
        .build()
});

/// Each running task holds a clone.
static TASKS: LazyLock<Arc<()>> = LazyLock::new(Arc::default);

pub(super) fn spawn(task: impl Future<Output = ()> + Send + 'static) -> Result<(), InviteError> {
    let running = TASKS.clone();
    RUNTIME.as_ref().map_err(no_network)?.spawn(async move {
        task.await;
        drop(running);
    });
    Ok(())
}

/// For a program that has dropped its links and is about to end. Waits, half a second at most, until
/// the goodbyes of those made by invitation have left.
pub fn finish_invitations() {
    let deadline = Instant::now() + LONGEST_FINISH;
    while Arc::strong_count(&TASKS) > 1 && Instant::now() < deadline {
        thread::sleep(GOODBYE_TIME / 10);
    }
}

/// With `None` it uses the public relays. It never uses iroh's public directory of addresses.
pub(super) fn builder(relay: Option<&Relay>) -> Result<Builder, InviteError> {
    let datagrams_only = QuicTransportConfig::builder()
        .max_concurrent_bidi_streams(0_u8.into())
        .max_concurrent_uni_streams(0_u8.into())
        .datagram_receive_buffer_size(Some(QUEUE_BYTES))
        .datagram_send_buffer_size(QUEUE_BYTES)
        .build();
    let mut probes = NetReportConfig::default();
    probes.captive_portal_check = false;
    let builder = Endpoint::builder(presets::Minimal)
        .transport_config(datagrams_only)
        .net_report_config(probes);
    let Some(relay) = relay else {
        return Ok(builder.relay_mode(RelayMode::Default));
    };
    let mut builder = if relay.url().scheme() == "https" {
        // A private relay's certificate may be known only to the system.
        (builder.ca_tls_config(CaTlsConfig::system()))
            .relay_mode(RelayMode::custom([url_of(relay)]))
    } else {
        // With no certificate, it cannot tell an endpoint its outside address.
        builder.relay_mode(RelayMode::Custom(
            RelayConfig::new(url_of(relay), None).into(),
        ))
    };
    if relay.is_loopback() {
        // Nobody can come from outside, so nothing is opened to it.
        builder = (builder.portmapper_config(PortmapperConfig::Disabled))
            .clear_ip_transports()
            .bind_addr((Ipv4Addr::LOCALHOST, 0))
            .map_err(no_network)?;
    }
    Ok(builder)
}

pub(super) fn url_of(relay: &Relay) -> RelayUrl {
    relay.url().clone().into()
}

/// The relay that has `endpoint` on the line.
pub(super) fn home_relay(endpoint: &Endpoint) -> Option<RelayUrl> {
    let relays = endpoint.home_relay_status().get();
    let home = relays.iter().find(|relay| relay.is_connected())?;
    Some(home.url().clone())
}

/// The other end's own address, which is known only while the path is direct.
pub(super) fn direct_address(connection: &Connection) -> Option<SocketAddr> {
    (connection.paths().iter()).find_map(|path| match path.remote_addr() {
        TransportAddr::Ip(address) if path.is_selected() => Some(*address),
        _ => None,
    })
}

pub(super) fn no_network(cause: impl ToString) -> InviteError {
    InviteError::NoNetwork(cause.to_string())
}

pub(super) fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
