//! What stands in for iroh in a build without the `invite` feature. None of these can be made.

use std::net::SocketAddr;

use super::{Guest, Invitation, InviteError, InviteStatus, Relay, Routing};

pub(in crate::link) enum Reception {}
pub(in crate::link) enum Call {}
pub(in crate::link) enum Tunnel {}

/// There is never anything to wait for.
pub fn finish_invitations() {}

impl Reception {
    pub(in crate::link) fn open(_: [u8; 32], _: Option<Relay>) -> Result<Reception, InviteError> {
        Err(InviteError::LeftOut)
    }

    pub(in crate::link) fn status(&self) -> InviteStatus {
        match *self {}
    }

    pub(in crate::link) fn has_guests(&self) -> bool {
        match *self {}
    }

    pub(in crate::link) fn send(&self, _: &[u8], _: Guest) {
        match *self {}
    }

    pub(in crate::link) fn receive(&mut self) -> Option<(Guest, Vec<u8>)> {
        match *self {}
    }

    pub(in crate::link) fn address(&self, _: Guest) -> Option<SocketAddr> {
        match *self {}
    }
}

impl Call {
    pub(in crate::link) fn start(_: Invitation) -> Result<Call, InviteError> {
        Err(InviteError::LeftOut)
    }

    pub(in crate::link) fn take_outcome(&mut self) -> Option<Result<Tunnel, InviteError>> {
        match *self {}
    }
}

impl Tunnel {
    pub(in crate::link) fn send(&self, _: &[u8]) {
        match *self {}
    }

    pub(in crate::link) fn receive(&self) -> Option<Vec<u8>> {
        match *self {}
    }

    pub(in crate::link) fn routing(&self) -> Routing {
        match *self {}
    }
}
