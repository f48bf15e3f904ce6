//! The Ed25519 keys by which installations and servers know each other, with no accounts.

mod file;
mod public;
mod secret;

pub use self::file::KeyFileError;
pub use self::public::{BadKey, PublicKey};
pub use self::secret::SecretKey;
pub(crate) use self::secret::Signed;
