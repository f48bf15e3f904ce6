//! Prometheus metrics over HTTP, for hosts who ask for them.

use std::fmt;
use std::net::SocketAddr;
use std::sync::{Arc, Mutex, PoisonError};
use std::thread;
use std::time::Duration;

use anyhow::{Result, anyhow};
use prometheus_client::collector::Collector;
use prometheus_client::encoding::{DescriptorEncoder, text};
use prometheus_client::metrics::MetricType;
use prometheus_client::registry::Registry;
use tiny_http::{Header, Response};
use tugpond_shared::link::{LinkCounters, ServerStatus};

const CONTENT_TYPE: &str =
    "Content-Type: application/openmetrics-text; version=1.0.0; charset=utf-8";

#[derive(Clone, Debug, Default)]
pub(super) struct Readings {
    pub(super) status: ServerStatus,
    pub(super) link: LinkCounters,
    /// `None` where nothing is saved.
    pub(super) save_age: Option<Duration>,
}

/// The latest readings. A scrape only copies them, so no scraper can hold up a tick.
#[derive(Clone, Debug, Default)]
pub(super) struct Metrics(Arc<Mutex<Readings>>);

impl Metrics {
    pub(super) fn serve(address: SocketAddr) -> Result<Metrics> {
        let http = tiny_http::Server::http(address)
            .map_err(|error| anyhow!("cannot serve metrics on {address}: {error}"))?;
        let content_type: Header = CONTENT_TYPE.parse().map_err(|()| anyhow!("bad header"))?;
        tracing::info!("metrics are at http://{}/metrics", http.server_addr());
        let metrics = Metrics::default();
        let mut registry = Registry::default();
        registry.register_collector(Box::new(metrics.clone()));
        thread::Builder::new()
            .name("metrics".into())
            .spawn(move || {
                for request in http.incoming_requests() {
                    let mut page = String::new();
                    let is_ours = matches!(request.url().split('?').next(), Some("/" | "/metrics"));
                    let response = if is_ours && text::encode(&mut page, &registry).is_ok() {
                        Response::from_string(page).with_header(content_type.clone())
                    } else {
                        Response::from_string("Try /metrics\n").with_status_code(404)
                    };
                    let _ = request.respond(response);
                }
            })?;
        Ok(metrics)
    }

    pub(super) fn publish(&self, readings: Readings) {
        *self.0.lock().unwrap_or_else(PoisonError::into_inner) = readings;
    }
}

impl Collector for Metrics {
    fn encode(&self, mut encoder: DescriptorEncoder) -> fmt::Result {
        let Readings {
            status,
            link,
            save_age,
        } = self
            .0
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
