//! The half of a key that stays on its machine, and what it signs.

use std::fmt;

use ed25519_dalek::{Signature, Signer, SigningKey, VerifyingKey};
use serde::{Deserialize, Serialize};

use super::PublicKey;

/// It cannot be printed, so it cannot reach a log.
#[derive(Clone)]
pub struct SecretKey(pub(super) SigningKey);

/// A signature, and the key that claims to have made it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Signed {
    key: PublicKey,
    r: [u8; 32],
    s: [u8; 32],
}

impl SecretKey {
    /// From the operating system's random source.
    pub fn generate() -> SecretKey {
        SecretKey::from_bytes(renetcode::generate_random_bytes())
    }

    pub fn from_bytes(bytes: [u8; 32]) -> SecretKey {
        SecretKey(SigningKey::from_bytes(&bytes))
    }

    pub fn public(&self) -> PublicKey {
        PublicKey::from_bytes(self.0.verifying_key().to_bytes())
    }

    /// Another secret, for `purpose` alone, which tells nothing of this one.
    pub(crate) fn derive(&self, purpose: &str) -> [u8; 32] {
        let mut hasher = blake3::Hasher::new_derive_key("tugpond derived secret");
        hasher.update(self.0.as_bytes()).update(purpose.as_bytes());
        hasher.finalize().into()
    }

    pub(crate) fn sign(&self, message: &[u8]) -> Signed {
        let signature = self.0.sign(message);
        Signed {
            key: self.public(),
            r: *signature.r_bytes(),
            s: *signature.s_bytes(),
        }
    }
}

impl fmt::Debug for SecretKey {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "SecretKey(of {})", self.public())
    }
}

impl Signed {
    /// The key, if it did sign `message`. The weak keys that anyone can sign for never pass.
    pub(crate) fn verify(&self, message: &[u8]) -> Option<PublicKey> {
        let key = VerifyingKey::from_bytes(self.key.as_bytes()).ok()?;
        let signature = Signature::from_components(self.r, self.s);
        key.verify_strict(message, &signature).ok()?;
        Some(self.key)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_signature_holds_for_one_key_and_one_message() {
        let key = SecretKey::from_bytes([1; _]);
        let signed = key.sign(b"pond");
        assert_eq!(signed.verify(b"pond"), Some(key.public()));
        assert_eq!(signed.verify(b"pool"), None);
        let key = SecretKey::from_bytes([2; _]).public();
        assert_eq!(Signed { key, ..signed }.verify(b"pond"), None);
    }
}
