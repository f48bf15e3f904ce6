//! Who may connect, by key and by address. A client may lack either.

use std::collections::BTreeSet;
use std::net::IpAddr;

use super::{AddressRange, Farewell};
use crate::key::PublicKey;
use crate::text::Sentence;

/// These follow "The host removed you from the game: ", the one farewell with free text.
const KEY_NOT_ALLOWED: &str =
    "you are not on this server's list. Give the host your key, which is under Settings.";
const KEY_NEEDED: &str =
    "this server lets in only the keys on its list, and your game has none. Please update it.";

#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct AccessList {
    pub bans: Vec<Exclusion>,
    /// Keys that the host vouches for. Only a ban of the key itself keeps one out.
    pub trusted: BTreeSet<PublicKey>,
    /// With `Some`, nobody gets in but the trusted and those at these addresses.
    pub allowed: Option<Vec<AddressRange>>,
}

/// A ban of a key, of some addresses, or of a player's key and the address that it came from.
#[derive(Clone, Debug, PartialEq)]
pub struct Exclusion {
    key: Option<PublicKey>,
    addresses: Option<AddressRange>,
    notice: Sentence,
}

impl Exclusion {
    /// `notice` is what the banned player is told.
    pub fn new(
        key: Option<PublicKey>,
        addresses: Option<AddressRange>,
        notice: Sentence,
    ) -> Exclusion {
        Exclusion {
            key,
            addresses,
            notice,
        }
    }

    fn farewell(&self) -> Farewell {
        Farewell::Banned(self.notice.clone())
    }
}

/// What is known of a client.
#[derive(Clone, Copy)]
pub(super) struct Caller {
    pub(super) key: Option<PublicKey>,
    pub(super) address: Option<IpAddr>,
}

impl Caller {
    fn is_in(self, range: AddressRange) -> bool {
        self.address.is_some_and(|address| range.contains(address))
    }
}

impl AccessList {
    /// Refuses an address before any work is done for it, unless a key could yet save it.
    pub(super) fn check_address(
        &self,
        address: IpAddr,
        may_have_key: bool,
    ) -> Result<(), Farewell> {
        if may_have_key && !self.trusted.is_empty() {
            return Ok(());
        }
        let caller = Caller {
            key: None,
            address: Some(address),
        };
        self.check_bans(caller)
    }

    pub(super) fn check_bans(&self, caller: Caller) -> Result<(), Farewell> {
        (self.bans_of(caller).next()).map_or(Ok(()), |ban| Err(ban.farewell()))
    }

    pub(super) fn check_newcomer(&self, caller: Caller) -> Result<(), Farewell> {
        self.check_bans(caller)?;
        let is_allowed = self.trusts(caller)
            || (self.allowed.as_ref())
                .is_none_or(|ranges| ranges.iter().any(|range| caller.is_in(*range)));
        let reason = caller.key.map_or(KEY_NEEDED, |_| KEY_NOT_ALLOWED);
        (is_allowed.then_some(())).ok_or_else(|| Farewell::Kicked(Sentence::new(reason)))
    }

    /// For a client that is in already. The allow list ends nobody's game, and nor does the ban of
    /// someone else who is known by key and only shares the address.
    pub(super) fn check_joined(&self, caller: Caller) -> Result<(), Farewell> {
        let mut bans = self.bans_of(caller);
        (bans.find(|ban| ban.key.is_none() || ban.key == caller.key))
            .map_or(Ok(()), |ban| Err(ban.farewell()))
    }

    fn bans_of(&self, caller: Caller) -> impl Iterator<Item = &Exclusion> {
        let is_trusted = self.trusts(caller);
        self.bans.iter().filter(move |ban| {
            (ban.key.is_some() && ban.key == caller.key)
                || (!is_trusted && ban.addresses.is_some_and(|range| caller.is_in(range)))
        })
    }

    fn trusts(&self, caller: Caller) -> bool {
        caller.key.is_some_and(|key| self.trusted.contains(&key))
    }
}
