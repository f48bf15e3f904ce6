//! Who a client says that it is, and what it asks of a server before it says so.

use crate::key::{PublicKey, SecretKey};
use crate::link::Ending;

#[derive(Default)]
pub(super) struct Trust {
    pub(super) own_key: Option<SecretKey>,
    pub(super) server_key: Option<PublicKey>,
    pub(super) insists_on_password: bool,
}

impl Trust {
    /// Judges a server by the key that it has proved, and by whether it left a password unused.
    pub(super) fn accept(
        &mut self,
        found: Option<PublicKey>,
        ignored_password: bool,
    ) -> Result<(), Ending> {
        if self.server_key.is_some() && self.server_key != found {
            return Err(Ending::ServerKeyChanged { found });
        }
        if self.insists_on_password && ignored_password {
            return Err(Ending::ServerIsOpen);
        }
        self.server_key = found;
        // From here on its key tells who it is, even if its host takes the password off.
        self.insists_on_password &= found.is_none();
        Ok(())
    }
}
