//! Tells levels apart by what is played, whatever they are called.

use std::fmt;

use super::{Coop, Level, Object};

/// Records are stored under its text, so it stays the same from one version to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Fingerprint([u8; 16]);

impl Level {
    /// Names, the look, advice, medal times and the solution make no difference to it.
    pub fn fingerprint(&self) -> Fingerprint {
        let mut bare = Level {
            solution: None,
            ..self.clone()
        };
        bare.settings.name.clear();
        (bare.objects)
            .retain(|object| !matches!(object, Object::Hint { .. } | Object::Clue { .. }));
        bare.set_coop(self.coop().map(|coop| Coop {
            frogs: coop.frogs,
            ..Coop::default()
        }));
        let mut digest = [0; 16];
        let mut hasher = blake3::Hasher::new();
        (hasher.update(bare.to_toml().as_bytes()).finalize_xof()).fill(&mut digest);
        Fingerprint(digest)
    }
}

impl fmt::Display for Fingerprint {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        data_encoding::HEXLOWER.encode_write(&self.0, formatter)
    }
}
