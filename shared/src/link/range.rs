//! A range of addresses, as a host writes one.

use std::fmt;
use std::net::IpAddr;
use std::str::FromStr;

use ipnet::IpNet;
use serde::{Deserialize, Serialize};

use super::Origin;

/// The bits of an IPv6 address that come before the IPv4 address that it maps.
const MAPPED_PREFIX: u8 = 96;

/// `192.0.2.0/24`, or a bare address, which stands for its [`Origin`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(try_from = "String", into = "String")]
pub struct AddressRange(IpNet);

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected an address like 192.0.2.7 or a range like 192.0.2.0/24, not {0:?}")]
pub struct BadRange(String);

impl AddressRange {
    pub fn contains(self, address: IpAddr) -> bool {
        self.0.contains(&address.to_canonical())
    }

    /// The origin that it covers, if it is exactly one.
    pub fn as_origin(self) -> Option<Origin> {
        Some(Origin::of(self.0.addr())).filter(|origin| AddressRange::from(*origin) == self)
    }
}

impl From<Origin> for AddressRange {
    fn from(Origin(address): Origin) -> AddressRange {
        AddressRange(match address {
            IpAddr::V6(_) if !address.is_loopback() => IpNet::new_assert(address, 64),
            _ => address.into(),
        })
    }
}

impl FromStr for AddressRange {
    type Err = BadRange;

    fn from_str(text: &str) -> Result<AddressRange, BadRange> {
        let bad = || BadRange(text.to_owned());
        if let Ok(address) = text.trim().parse() {
            return Ok(Origin::of(address).into());
        }
        let range = text.trim().parse::<IpNet>().map_err(|_| bad())?.trunc();
        Ok(AddressRange(match range.addr().to_canonical() {
            mapped if mapped != range.addr() => {
                IpNet::new(mapped, range.prefix_len() - MAPPED_PREFIX).map_err(|_| bad())?
            }
            _ => range,
        }))
    }
}

impl fmt::Display for AddressRange {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.as_origin() {
            Some(origin) => origin.fmt(formatter),
            None => self.0.fmt(formatter),
        }
    }
}

impl TryFrom<String> for AddressRange {
    type Error = BadRange;

    fn try_from(text: String) -> Result<AddressRange, BadRange> {
        text.parse()
    }
}

impl From<AddressRange> for String {
    fn from(range: AddressRange) -> String {
        range.to_string()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_range_is_written_back_plainly_and_covers_what_it_says() {
        for (typed, written, inside, outside) in [
            ("192.0.2.7", "192.0.2.7", "::ffff:192.0.2.7", "192.0.2.8"),
            ("192.0.2.7/32", "192.0.2.7", "192.0.2.7", "192.0.2.6"),
            ("192.0.2.7/24", "192.0.2.0/24", "192.0.2.255", "192.0.3.0"),
            (
                "::ffff:192.0.2.0/120",
                "192.0.2.0/24",
                "192.0.2.9",
                "192.0.3.0",
            ),
            ("2001:db8::7", "2001:db8::", "2001:db8::9", "2001:db8:0:1::"),
            (
                "2001:db8::/128",
                "2001:db8::/128",
                "2001:db8::",
                "2001:db8::1",
            ),
            (
                "2001:db8::/32",
                "2001:db8::/32",
                "2001:db8:1::",
                "192.0.2.1",
            ),
        ] {
            let range: AddressRange = typed.parse().unwrap();
            assert_eq!(range.to_string(), written);
            assert_eq!(written.parse(), Ok(range));
            let covers = [inside, outside].map(|address| range.contains(address.parse().unwrap()));
            assert_eq!(covers, [true, false], "{typed}");
        }
        for typed in ["192.0.2.0/33", "192.0.2/24", "192.0.2.0/", "pond"] {
            assert!(typed.parse::<AddressRange>().is_err(), "{typed}");
        }
    }
}
