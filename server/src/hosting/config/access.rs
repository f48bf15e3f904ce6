//! The keys and addresses that a host names.

use std::fmt;
use std::str::FromStr;

use tugpond_shared::key::PublicKey;
use tugpond_shared::link::{AccessList, AddressRange};

use super::Config;

/// What can be banned or allowed.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(in crate::hosting) enum Subject {
    Key(PublicKey),
    Addresses(AddressRange),
}

impl FromStr for Subject {
    type Err = String;

    fn from_str(text: &str) -> Result<Subject, String> {
        if text.contains(['.', ':', '/']) {
            (text.parse().map(Subject::Addresses)).map_err(|error| error.to_string())
        } else {
            parse_key(text).map(Subject::Key)
        }
    }
}

impl fmt::Display for Subject {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Subject::Key(key) => key.fmt(formatter),
            Subject::Addresses(range) => range.fmt(formatter),
        }
    }
}

/// The error quotes only the start, in case someone has pasted a secret.
pub(super) fn parse_key(text: &str) -> Result<PublicKey, String> {
    text.parse().map_err(|error| {
        let start = String::from_iter(text.chars().take(10));
        let dots = if start.len() < text.len() { "..." } else { "" };
        format!("{start:?}{dots} is not a key: {error}")
    })
}

impl Config {
    /// It has no bans, which have a file of their own.
    pub(in crate::hosting) fn access_list(&self) -> AccessList {
        let (mut access, mut ranges) = (AccessList::default(), Vec::new());
        access.trusted.clone_from(&self.moderators);
        for subject in self.allowed.iter().flatten() {
            match *subject {
                Subject::Key(key) => drop(access.trusted.insert(key)),
                Subject::Addresses(range) => ranges.push(range),
            }
        }
        access.allowed = self.allowed.is_some().then_some(ranges);
        access
    }
}
