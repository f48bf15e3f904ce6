//! The server that introduces two players, and carries their datagrams if nothing else can.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use url::{Host, Url};

/// So that an invitation stays one line of chat.
const MAX_URL_BYTES: usize = 120;

/// The URL of an iroh relay.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct Relay(Box<Url>);

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error(
    "expected a relay's URL like https://relay.example, with no password and at most \
     {MAX_URL_BYTES} characters, not {0:?}"
)]
pub struct BadRelay(String);

impl Relay {
    pub fn url(&self) -> &Url {
        &self.0
    }

    /// Whether only this machine can reach it.
    pub fn is_loopback(&self) -> bool {
        match self.0.host() {
            Some(Host::Ipv4(address)) => address.is_loopback(),
            Some(Host::Ipv6(address)) => address.is_loopback(),
            Some(Host::Domain(name)) => name.trim_end_matches('.') == "localhost",
            None => false,
        }
    }
}

impl FromStr for Relay {
    type Err = BadRelay;

    fn from_str(text: &str) -> Result<Relay, BadRelay> {
        let scheme = if text.contains("://") { "" } else { "https://" };
        let url = Url::parse(&format!("{scheme}{}", text.trim())).ok();
        url.filter(|url| matches!(url.scheme(), "http" | "https"))
            // Everyone who is invited would be told it.
            .filter(|url| url.username().is_empty() && url.password().is_none())
            .filter(|url| url.as_str().len() <= MAX_URL_BYTES)
            .map(|url| Relay(Box::new(url)))
            .ok_or_else(|| BadRelay(text.to_owned()))
    }
}

impl fmt::Display for Relay {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(self.0.as_str().trim_end_matches('/'))
    }
}

impl TryFrom<String> for Relay {
    type Error = BadRelay;

    fn try_from(text: String) -> Result<Relay, BadRelay> {
        text.parse()
    }
}

impl From<Relay> for String {
    fn from(relay: Relay) -> String {
        relay.to_string()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_relay_is_a_web_address_that_may_leave_out_https() {
        for (typed, meant) in [
            (" Relay.Example ", "https://relay.example"),
            ("relay.example:8443/", "https://relay.example:8443"),
            ("http://[::1]:3340", "http://[::1]:3340"),
        ] {
            assert_eq!(typed.parse::<Relay>().unwrap().to_string(), meant);
        }
        let long = "a.".repeat(60);
        for typed in ["", "ftp://a", "https://me:pw@a", "a b", "https://", &long] {
            assert!(typed.parse::<Relay>().is_err(), "{typed}");
        }
    }
}
