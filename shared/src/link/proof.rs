//! What two ends that are both newer than the first release add to the handshake: terms that nobody
//! between them can change, and a proof of each one's key.
//!
//! Each signs a hash of the exchange's result, which is new for every handshake and known only to
//! its two ends. So a signature is of no use on any other connection, replayed or relayed.

use serde::{Deserialize, Serialize};

use super::Farewell;
use super::keys::{Sealed, SessionKey};
use super::terms::Terms;
use crate::codec::{self, Limit, Reader};
use crate::key::{PublicKey, SecretKey, Signed};
use crate::text::Sentence;

const CONTEXT: &str = "Tugpond handshake transcript, version 1";

#[derive(Clone, Copy)]
pub(super) enum Role {
    Client,
    Server,
}

/// One end's signature of the transcript, or its word that it has no key.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Proof(Option<Signed>);

/// Something between the two ends has changed the handshake, or a signature is false.
#[derive(Debug, PartialEq)]
pub(super) struct Tampered;

#[derive(Clone)]
pub(super) struct Transcript([u8; 32]);

impl Transcript {
    /// `offered` is the client's extension as it was sent, with any parts of a later version.
    fn new(session: &SessionKey, offered: &[u8], settled: Terms) -> Transcript {
        let mut hasher = blake3::Hasher::new_derive_key(CONTEXT);
        hasher.update(session.as_bytes());
        hasher.update(&codec::encode(&settled)).update(offered);
        Transcript(hasher.finalize().into())
    }

    pub(super) fn prove(&self, role: Role, key: Option<&SecretKey>) -> Proof {
        Proof(key.map(|key| key.sign(&self.statement(role))))
    }

    pub(super) fn check(&self, role: Role, proof: &Proof) -> Result<Option<PublicKey>, Tampered> {
        (proof.0.as_ref())
            .map(|signed| signed.verify(&self.statement(role)).ok_or(Tampered))
            .transpose()
    }

    /// A game that is hosted from the menu has one key for both roles.
    fn statement(&self, role: Role) -> Vec<u8> {
        let role = match role {
            Role::Client => b"Tugpond client",
            Role::Server => b"Tugpond server",
        };
        [role, &self.0[..]].concat()
    }
}

/// What the extension of a server's offer has told a client.
pub(super) struct Settlement {
    pub(super) terms: Terms,
    pub(super) server_key: Option<PublicKey>,
    pub(super) transcript: Transcript,
}

/// The server's side: the extension for its offer, and the transcript for the client to sign.
pub(super) fn settle(
    session: &SessionKey,
    offered: &[u8],
    terms: Terms,
    key: Option<&SecretKey>,
) -> Option<(Vec<u8>, Transcript)> {
    let transcript = Transcript::new(session, offered, terms);
    let contents = codec::encode(&(terms, transcript.prove(Role::Server, key)));
    let sealed = session.seal(Sealed::Settlement { offered }, &contents)?;
    Some((sealed, transcript))
}

impl Settlement {
    pub(super) fn open(
        session: &SessionKey,
        offered: &[u8],
        sealed: &[u8],
    ) -> Result<Settlement, Tampered> {
        let contents = (session.open(Sealed::Settlement { offered }, sealed)).ok_or(Tampered)?;
        let (terms, proof) = Reader::decode(&contents, Limit::Packet, |mut reader| reader.take())
            .map_err(|_| Tampered)?;
        let transcript = Transcript::new(session, offered, terms);
        Ok(Settlement {
            terms,
            server_key: transcript.check(Role::Server, &proof)?,
            transcript,
        })
    }
}

impl Farewell {
    /// For a client whose handshake did not arrive as it was sent.
    pub fn tampered() -> Farewell {
        let reason = "something between you and the server changed your game's greeting.";
        Farewell::Kicked(Sentence::new(reason))
    }
}
