//! The Ed25519 keys by which installations and servers know each other, with no accounts.

mod public;

pub use self::public::{BadKey, PublicKey};
