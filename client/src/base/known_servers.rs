//! The key that each server showed when it was last joined.

use std::collections::BTreeMap;
use std::net::{IpAddr, SocketAddr};
use std::path::PathBuf;

use bevy::prelude::*;
use serde::{Deserialize, Serialize};
use tugpond_shared::key::PublicKey;
use tugpond_shared::link::{DEFAULT_PORT, Invitation};

use super::folders::Folders;
use super::store::Stored;

#[derive(Resource, Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(crate) struct KnownServers {
    /// By `host:port`, or by invitation.
    keys: BTreeMap<String, PublicKey>,
}

impl Stored for KnownServers {
    const VERSION: i64 = 1;

    fn path(folders: &Folders) -> PathBuf {
        folders.data().join("known-servers.toml")
    }
}

impl KnownServers {
    pub(crate) fn key(&self, address: &str) -> Option<PublicKey> {
        self.keys.get(&canonical(address)).copied()
    }

    /// `None` forgets the server.
    pub(crate) fn remember(&mut self, address: &str, key: Option<PublicKey>) {
        match key {
            Some(key) => self.keys.insert(canonical(address), key),
            None => self.keys.remove(&canonical(address)),
        };
    }
}

/// One spelling for all the ways to type an address, so that none of them skips the check.
fn canonical(address: &str) -> String {
    if let Ok(invitation) = address.parse::<Invitation>() {
        return invitation.to_string();
    }
    let address = address.trim().to_lowercase();
    let bare = address.trim_matches(['[', ']']).parse::<IpAddr>();
    if let Ok(literal) = (address.parse()).or(bare.map(|ip| SocketAddr::new(ip, DEFAULT_PORT))) {
        return SocketAddr::new(literal.ip().to_canonical(), literal.port()).to_string();
    }
    let (host, port) = match address.rsplit_once(':') {
        Some((host, port)) => (host, port.parse().unwrap_or(DEFAULT_PORT)),
        None => (address.as_str(), DEFAULT_PORT),
    };
    format!("{}:{port}", host.trim_end_matches('.'))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_first_format_opens_and_every_spelling_of_an_address_finds_its_key() {
        let mut table: toml::Table =
            (include_str!("../../../tests/samples/known-servers-1.toml").parse()).unwrap();
        table.remove("version");
        let known: KnownServers = table.try_into().unwrap();
        let [pond, other] = [1, 2].map(|byte| Some(PublicKey::from_bytes([byte; _])));
        for (address, key) in [
            (" Pond.Example. ", pond),
            ("pond.example:7667", pond),
            ("pond.example:7668", None),
            ("2001:DB8:0::1", other),
            ("[2001:db8::1]", other),
            ("[2001:db8::1]:7667", other),
        ] {
            assert_eq!(known.key(address), key, "{address}");
        }
    }
}
