//! The bytes that are left in a snapshot.

use tugpond_shared::protocol::Protocol;

pub(in crate::net) struct ByteBudget {
    /// Sizes are those of this protocol.
    pub(super) protocol: Protocol,
    left: usize,
}

impl ByteBudget {
    pub(in crate::net) fn new(protocol: Protocol, left: usize) -> ByteBudget {
        ByteBudget { protocol, left }
    }

    pub(super) fn left(&self) -> usize {
        self.left
    }

    /// False, with nothing spent, if so many bytes do not fit.
    pub(super) fn spend(&mut self, bytes: usize) -> bool {
        let fits = bytes <= self.left;
        if fits {
            self.left -= bytes;
        }
        fits
    }

    /// Lets `fill` spend at most `share` bytes.
    pub(super) fn within<T>(&mut self, share: usize, fill: impl FnOnce(&mut ByteBudget) -> T) -> T {
        let kept = self.left.saturating_sub(share);
        self.left -= kept;
        let filled = fill(self);
        self.left += kept;
        filled
    }
}
