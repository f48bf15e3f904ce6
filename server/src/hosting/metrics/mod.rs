//! Prometheus metrics over HTTP, for hosts who ask for them.

mod http;

use std::fmt;
use std::net::{SocketAddr, TcpListener};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result};
use prometheus_client::collector::Collector;
use prometheus_client::encoding::{DescriptorEncoder, text};
use prometheus_client::metrics::MetricType;
use prometheus_client::registry::Registry;
use tugpond_shared::link::{LinkCounters, ServerStatus};

#[derive(Clone, Debug, Default)]
pub(super) struct Readings {
    pub(super) status: ServerStatus,
    pub(super) spectators: usize,
    pub(super) link: LinkCounters,
    pub(super) dropped_lines: u64,
    /// `None` where nothing is saved.
    pub(super) save_age: Option<Duration>,
}

/// The latest readings. A scrape only copies them, so no scraper can hold up a tick.
#[derive(Clone, Debug, Default)]
pub(super) struct Metrics {
    readings: Arc<Mutex<Readings>>,
    evicted_connections: Arc<AtomicU64>,
}

impl Metrics {
    pub(super) fn serve(address: SocketAddr) -> Result<Metrics> {
        let listener = TcpListener::bind(address)
            .with_context(|| format!("cannot serve metrics on {address}"))?;
        tracing::info!("metrics are at http://{}/metrics", listener.local_addr()?);
        let metrics = Metrics::default();
        let mut registry = Registry::default();
        registry.register_collector(Box::new(metrics.clone()));
        let render = move || {
            let mut page = String::new();
            text::encode(&mut page, &registry).ok();
            page
        };
        let evicted = Arc::clone(&metrics.evicted_connections);
        let on_eviction = move || _ = evicted.fetch_add(1, Ordering::Relaxed);
        thread::Builder::new()
            .name("metrics".into())
            .spawn(move || http::serve(&listener, render, on_eviction))?;
        Ok(metrics)
    }

    /// Skipped if a scrape is copying the last ones at this moment.
    pub(super) fn publish(&self, readings: Readings) {
        if let Ok(mut latest) = self.readings.try_lock() {
            *latest = readings;
        }
    }
}

impl Collector for Metrics {
    fn encode(&self, mut encoder: DescriptorEncoder) -> fmt::Result {
        let Readings {
            status,
            spectators,
            link,
            dropped_lines,
            save_age,
        } = self
            .readings
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .clone();
        let seconds = |milliseconds: f32| f64::from(milliseconds) / 1000.0;
        let gauges = [
            (
                "players",
                "Players in the game",
                Some(status.players.into()),
            ),
            ("max_players", "Seats", Some(status.max_players.into())),
            (
                "spectators",
                "People who watch with no seat",
                Some(spectators as f64),
            ),
            (
                "tick_median_seconds",
                "Median work in a recent tick",
                Some(seconds(status.tick_ms.median)),
            ),
            (
                "tick_p99_seconds",
                "99th percentile of work in a recent tick",
                Some(seconds(status.tick_ms.p99)),
            ),
            (
                "last_save_age_seconds",
                "Time since the disk held the world as it stood",
                save_age.map(|age| age.as_secs_f64()),
            ),
        ];
        let counters = [
            ("ticks", "Ticks simulated", status.tick.0),
            (
                "received_bytes",
                "UDP payload received",
                link.bytes_received,
            ),
            ("sent_bytes", "UDP payload sent", link.bytes_sent),
            (
                "received_packets",
                "Datagrams received",
                link.datagrams_received,
            ),
            ("sent_packets", "Datagrams sent", link.datagrams_sent),
            (
                "rejected_packets",
                "Datagrams that were malformed, forged or duplicated",
                link.bad_packets,
            ),
            (
                "rate_limited_packets",
                "Datagrams dropped for coming too fast",
                link.rate_limited_packets,
            ),
            (
                "rejected_messages",
                "Messages from clients that could not be decoded",
                link.bad_messages,
            ),
            (
                "refused_joins",
                "Handshakes refused for a version, a ban or a limit",
                link.refused_joins,
            ),
            (
                "wrong_passwords",
                "Handshakes given up over a wrong password",
                link.wrong_passwords,
            ),
            (
                "dropped_log_lines",
                "Lines of output that were not read in time or could not be written",
                dropped_lines,
            ),
            (
                "evicted_metrics_connections",
                "Connections to this port that were closed to make room for newer ones",
                self.evicted_connections.load(Ordering::Relaxed),
            ),
        ];
        for (name, help, value) in gauges {
            if let Some(value) = value {
                let name = format!("tugpond_{name}");
                encoder
                    .encode_descriptor(&name, help, None, MetricType::Gauge)?
                    .encode_gauge(&value)?;
            }
        }
        for (name, help, value) in counters {
            let name = format!("tugpond_{name}");
            let mut metric = encoder.encode_descriptor(&name, help, None, MetricType::Counter)?;
            metric.encode_counter::<[(&str, &str); 0], _, u64>(&value, None)?;
        }
        Ok(())
    }
}
