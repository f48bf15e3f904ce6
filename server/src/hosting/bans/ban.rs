//! One ban, as it stands in the file.

use std::time::{Duration, SystemTime, UNIX_EPOCH};

use serde::{Deserialize, Serialize};
use toml::value::{Datetime, Offset};
use tugpond_server::BanOrder;
use tugpond_shared::key::PublicKey;
use tugpond_shared::link::{AddressRange, Exclusion, Origin};
use tugpond_shared::text::{ChatLine, PlayerName, Sentence};

use crate::hosting::config::Subject;

/// It has an address, a key or both.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(in crate::hosting) struct Ban {
    pub(in crate::hosting) address: Option<AddressRange>,
    pub(in crate::hosting) key: Option<PublicKey>,
    /// Who was playing there, to help the host remember.
    #[serde(default)]
    pub(in crate::hosting) name: PlayerName,
    #[serde(default)]
    pub(in crate::hosting) reason: ChatLine,
    pub(in crate::hosting) until: Option<Expiry>,
}

impl Ban {
    /// No two bans have the same: a player is known by key, wherever they came from.
    pub(in crate::hosting) fn subject(&self) -> Option<Subject> {
        (self.key.map(Subject::Key)).or(self.address.map(Subject::Addresses))
    }

    pub(in crate::hosting) fn names(&self, subject: Subject) -> bool {
        match subject {
            Subject::Key(key) => self.key == Some(key),
            Subject::Addresses(range) => self.address == Some(range),
        }
    }

    /// Whether the first release can read it, which knows only single addresses.
    pub(super) fn fits_version_1(&self) -> bool {
        self.key.is_none() && self.address.and_then(AddressRange::as_origin).is_some()
    }

    /// The reason, and how long it lasts.
    pub(in crate::hosting) fn notice(&self) -> Sentence {
        let reason = match self.reason.as_str() {
            "" => "no reason was given",
            reason => reason,
        };
        Sentence::new(&match self.until {
            Some(until) => format!("{reason} (until {})", String::from(until)),
            None => reason.to_owned(),
        })
    }

    pub(in crate::hosting) fn for_link(&self) -> Exclusion {
        Exclusion::new(self.key, self.address, self.notice())
    }

    pub(super) fn has_expired(&self, now: SystemTime) -> bool {
        self.until.is_some_and(|Expiry(until)| until <= now)
    }
}

impl From<BanOrder> for Ban {
    fn from(order: BanOrder) -> Ban {
        Ban {
            address: order.address.map(|address| Origin::of(address).into()),
            key: order.key,
            name: order.name,
            reason: order.reason,
            until: order.span.map(Expiry::after),
        }
    }
}

/// Written as RFC 3339 in UTC. Read as any TOML date, in quotes or not; without an offset it is UTC.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(try_from = "toml::Value", into = "String")]
pub(in crate::hosting) struct Expiry(pub(in crate::hosting) SystemTime);

impl Expiry {
    pub(in crate::hosting) const LONGEST: Duration = Duration::from_secs(100 * 366 * 24 * 3600);

    pub(in crate::hosting) fn after(span: Duration) -> Expiry {
        Expiry(SystemTime::now() + span.min(Self::LONGEST))
    }
}

impl TryFrom<toml::Value> for Expiry {
    type Error = String;

    fn try_from(value: toml::Value) -> Result<Expiry, String> {
        let datetime = match &value {
            toml::Value::Datetime(datetime) => Some(*datetime),
            toml::Value::String(text) => parse_datetime(text.trim()),
            _ => None,
        };
        datetime.and_then(instant).map(Expiry).ok_or_else(|| {
            format!("expected a date like \"2030-12-31\" or \"2030-12-31T18:00:00Z\", not {value}")
        })
    }
}

impl From<Expiry> for String {
    fn from(expiry: Expiry) -> String {
        humantime::format_rfc3339_seconds(expiry.0).to_string()
    }
}

/// `date` and `strftime` leave the colon out of an offset.
fn parse_datetime(text: &str) -> Option<Datetime> {
    text.parse().ok().or_else(|| {
        let (rest, minutes) = text.split_at_checked(text.len().checked_sub(2)?)?;
        let datetime: Datetime = format!("{rest}:{minutes}").parse().ok()?;
        datetime.offset.and(Some(datetime))
    })
}

fn instant(datetime: Datetime) -> Option<SystemTime> {
    /// The last second of the year 9999, after which RFC 3339 has no way to write a time.
    const LATEST: i64 = 253_402_300_799;
    let midnight = humantime::parse_rfc3339(&format!("{}T00:00:00Z", datetime.date?)).ok()?;
    let midnight = midnight.duration_since(UNIX_EPOCH).ok()?.as_secs() as i64;
    let time_of_day = datetime.time.map_or(0, |time| {
        (i64::from(time.hour) * 60 + i64::from(time.minute)) * 60
            + i64::from(time.second.unwrap_or(0))
    });
    let offset = match datetime.offset {
        Some(Offset::Custom { minutes }) => i64::from(minutes) * 60,
        Some(Offset::Z) | None => 0,
    };
    let seconds = (midnight + time_of_day - offset).clamp(0, LATEST);
    Some(UNIX_EPOCH + Duration::from_secs(seconds as u64))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn until(value: &str) -> Result<String, toml::de::Error> {
        let ban: Ban = toml::from_str(&format!("address = '::1'\nuntil = {value}"))?;
        Ok(ban.until.unwrap().into())
    }

    #[test]
    fn every_way_to_write_an_instant_gives_that_instant() {
        for value in [
            "'2999-01-01T00:00:00Z'",
            "'2998-12-31T19:00:00-05:00'",
            "'2998-12-31T19:00:00-0500'",
            "2999-01-01T05:30:00+05:30",
            "'2999-01-01 00:00:00'",
            "'2999-01-01T00:00:00.000Z'",
            "'2999-01-01 00:00'",
            "'2999-01-01'",
            "2999-01-01",
        ] {
            assert_eq!(until(value).unwrap(), "2999-01-01T00:00:00Z", "{value}");
        }
        let latest = until("9999-12-31T23:00:00-05:00").unwrap();
        assert_eq!(latest, "9999-12-31T23:59:59Z");
    }

    #[test]
    fn an_ambiguous_date_is_refused_with_an_example() {
        for value in ["'01/02/2999'", "12:00:00", "7", "'2999-02-30'"] {
            assert!(until(value).unwrap_err().message().contains("a date like"));
        }
    }
}
