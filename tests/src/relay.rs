//! A real iroh relay on loopback. An invitation that names it keeps everyone on loopback too.

use std::net::Ipv4Addr;

use iroh_relay::server::{RelayConfig, Server, ServerConfig};
use tokio::runtime::{Builder, Runtime};

/// It stops when dropped.
pub struct LocalRelay {
    pub url: String,
    _server: Server,
    _runtime: Runtime,
}

impl LocalRelay {
    pub fn start() -> LocalRelay {
        let mut runtime = Builder::new_multi_thread();
        let runtime = runtime.worker_threads(1).enable_all().build().unwrap();
        let mut config = ServerConfig::default();
        config.relay = Some(RelayConfig::new((Ipv4Addr::LOCALHOST, 0)));
        let server = runtime.block_on(Server::spawn(config)).unwrap();
        LocalRelay {
            url: format!("http://{}", server.http_addr().unwrap()),
            _server: server,
            _runtime: runtime,
        }
    }
}
