//! Decides who may connect. Nothing is remembered of an address until it has echoed a cookie.

use std::collections::HashMap;
use std::hash::{BuildHasher, RandomState};
use std::time::Duration;

use super::ServerState;
use super::peer::{Peer, PeerState, Peers};
use super::rate_limit::{Rate, TokenBucket};
use super::sender::Sender;
use crate::link::connectionless::{self, Answer, Cookie, Nonce};
use crate::link::{Farewell, Origin, PROTOCOL_VERSION, ServerStatus};
use crate::text::Line;

/// Queries and handshake steps from one address.
const QUESTIONS: Rate = Rate {
    interval: Duration::from_millis(10),
    burst: 100,
};
/// Key exchanges for everyone together, which is the one costly thing that a stranger can ask for.
const KEY_EXCHANGES: Rate = Rate {
    interval: Duration::from_millis(4),
    burst: 16,
};
/// Every exchange is a guess, and a right one is refunded.
const GUESSES: Rate = Rate {
    interval: Duration::from_secs(10),
    burst: 8,
};
/// A guess younger than this may yet turn out right.
const GUESS_GRACE: Duration = Duration::from_secs(2);
/// Source addresses can be forged without end, so they share this many buckets.
const QUESTION_BUCKETS: usize = 4096;
const MAX_GUESSERS: usize = 4096;
/// Twice the most players that a server seats, to leave room for those joining and leaving.
const MAX_CONNECTIONS: usize = 2048;
/// A cookie is good in the period that it was made in, and the next.
const COOKIE_PERIOD_SECONDS: u64 = 15;

pub(super) struct Handshake {
    secret: [u8; 32],
    instance: u64,
    hasher: RandomState,
    questions: Vec<TokenBucket>,
    key_exchanges: TokenBucket,
    /// Invited guests all share the bucket of `None`, since each could make up a new machine.
    guesses: HashMap<Option<Origin>, TokenBucket>,
}

impl Handshake {
    pub(super) fn new() -> Handshake {
        Handshake {
            secret: renetcode::generate_random_bytes(),
            instance: u64::from_le_bytes(renetcode::generate_random_bytes()),
            hasher: RandomState::new(),
            questions: vec![TokenBucket::default(); QUESTION_BUCKETS],
            key_exchanges: TokenBucket::default(),
            guesses: HashMap::new(),
        }
    }

    pub(super) fn may_ask(&mut self, from: Sender, now: Duration) -> bool {
        // On loopback each port is an address, or a crowd of bots would throttle itself.
        let port = from.is_loopback().then_some(from);
        let bucket = self.hasher.hash_one((from.household(), port)) as usize % QUESTION_BUCKETS;
        self.questions[bucket].spend(QUESTIONS, now)
    }

    pub(super) fn status_datagram(&self, nonce: Nonce, server: &ServerState) -> Vec<u8> {
        let status = ServerStatus {
            needs_password: server.settings.password.is_some(),
            ..server.status.clone()
        };
        connectionless::status_datagram(nonce, status, self.instance)
    }

    pub(super) fn cookie(&self, from: Sender, nonce: Nonce, now: Duration) -> Cookie {
        self.sign(from, nonce, now.as_secs() / COOKIE_PERIOD_SECONDS)
    }

    pub(super) fn is_fresh(
        &self,
        cookie: Cookie,
        from: Sender,
        nonce: Nonce,
        now: Duration,
    ) -> bool {
        let period = now.as_secs() / COOKIE_PERIOD_SECONDS;
        // Compared as numbers, which takes the same time wherever they differ.
        [period, period.wrapping_sub(1)]
            .map(|period| u128::from_le_bytes(self.sign(from, nonce, period)))
            .contains(&u128::from_le_bytes(cookie))
    }

    /// Whether a verified address gets a key exchange, or else what it is told.
    pub(super) fn check_connect(
        &mut self,
        from: Sender,
        may_have_key: bool,
        peers: &Peers,
        server: &ServerState,
        now: Duration,
    ) -> Result<(), Box<Answer>> {
        let origin = from.origin();
        let refuse = |farewell| Err(Box::new(Answer::Refusal(farewell)));
        if server.is_shut {
            return refuse(Farewell::ShuttingDown);
        }
        if let Some(address) = from.address()
            && let Err(farewell) = server.access.check_address(address.ip(), may_have_key)
        {
            return refuse(farewell);
        }
        if peers.iter().len() >= MAX_CONNECTIONS {
            return refuse(Farewell::Full);
        }
        let is_neighbour = |peer: &Peer| {
            peer.path.remote.household() == from.household()
                || (origin.is_some() && peer.origin() == origin)
        };
        let neighbours = peers.iter().filter(|(_, peer)| is_neighbour(peer));
        if !from.is_loopback() && neighbours.count() >= server.settings.max_per_address {
            return refuse(Farewell::TooManyConnections);
        }
        if server.settings.password.is_some() && !self.spend_guess(origin, now) {
            let is_undecided = peers.iter().any(|(_, peer)| {
                peer.path.remote.origin() == origin
                    && matches!(peer.state, PeerState::Offered(_))
                    && now - peer.requested_at < GUESS_GRACE
            });
            return if is_undecided {
                Err(Box::new(Answer::Busy))
            } else {
                refuse(Farewell::TooManyGuesses)
            };
        }
        if !self.key_exchanges.spend(KEY_EXCHANGES, now) {
            self.refund_guess(origin);
            return Err(Box::new(Answer::Busy));
        }
        Ok(())
    }

    pub(super) fn refund_guess(&mut self, origin: Option<Origin>) {
        if let Some(bucket) = self.guesses.get_mut(&origin) {
            bucket.refund(GUESSES);
        }
    }

    fn spend_guess(&mut self, origin: Option<Origin>, now: Duration) -> bool {
        if self.guesses.len() >= MAX_GUESSERS {
            self.guesses.retain(|_, bucket| !bucket.is_full(now));
        }
        (self.guesses.len() < MAX_GUESSERS || self.guesses.contains_key(&origin))
            && self.guesses.entry(origin).or_default().spend(GUESSES, now)
    }

    fn sign(&self, from: Sender, nonce: Nonce, period: u64) -> Cookie {
        let mut cookie = Cookie::default();
        blake3::Hasher::new_keyed(&self.secret)
            .update(&period.to_le_bytes())
            .update(&nonce)
            .update(format!("{from:?}").as_bytes())
            .finalize_xof()
            .fill(&mut cookie);
        cookie
    }
}

/// What can be refused before the address is verified: it is short, and no secret.
pub(super) fn check_hello(
    protocol: u16,
    has_password: bool,
    server: &ServerState,
) -> Result<(), Farewell> {
    if protocol != PROTOCOL_VERSION {
        Err(Farewell::WrongVersion {
            protocol: PROTOCOL_VERSION,
            release: Line::new(env!("CARGO_PKG_VERSION")),
        })
    } else if server.settings.password.is_some() && !has_password {
        Err(Farewell::PasswordNeeded)
    } else {
        Ok(())
    }
}
