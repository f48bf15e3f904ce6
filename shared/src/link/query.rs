//! Asking a server how it is, without joining it.

use std::net::SocketAddr;
use std::thread;
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};

use super::address::Lookup;
use super::connectionless::{self, Question};
use super::invite::Call;
use super::socket::{EMPTY_BUFFER, Socket};
use super::{Ending, Invitation};
use crate::status::Mode;
use crate::text::{Line, Sentence};
use crate::units::Tick;

const ASK_INTERVAL: Duration = Duration::from_millis(250);
const POLL_INTERVAL: Duration = Duration::from_millis(2);

pub type ServerName = Line<40>;

/// What anyone may know about a server.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ServerStatus {
    pub name: ServerName,
    pub version: Line<20>,
    pub mode: Mode,
    pub level: Line<40>,
    pub players: u16,
    pub max_players: u16,
    pub tick: Tick,
    pub tick_ms: TickTimes,
    pub needs_password: bool,
}

/// Milliseconds of work in a tick, over the last few seconds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct TickTimes {
    pub median: f32,
    pub p99: f32,
}

/// Blocks until `HOST[:PORT]` answers, for at most `timeout`. For an invitation, that time begins
/// once its host has been found.
pub fn query_status(host: &str, timeout: Duration) -> Result<ServerStatus, Ending> {
    let (routes, deadline) = if Invitation::is_meant_by(host) {
        (vec![call(host.parse()?)?], Instant::now() + timeout)
    } else {
        let deadline = Instant::now() + timeout;
        (look_up(host, deadline)?, deadline)
    };
    let host = Sentence::new(host);
    let nonce = renetcode::generate_random_bytes();
    let mut next_question = Instant::now();
    let mut buffer = EMPTY_BUFFER;
    poll_until(deadline, || {
        if Instant::now() >= next_question {
            next_question += ASK_INTERVAL;
            for (socket, address) in &routes {
                socket.send(&Question::Status.to_datagram(nonce), *address);
            }
        }
        routes.iter().find_map(|(socket, _)| {
            let (status, _) = connectionless::read_status(socket.receive(&mut buffer)?.0, nonce)?;
            Some(status)
        })
    })
    .ok_or(Ending::NoAnswer { host })
}

fn look_up(host: &str, deadline: Instant) -> Result<Vec<(Socket, SocketAddr)>, Ending> {
    let lookup = Lookup::start(host);
    let addresses = poll_until(deadline, || lookup.result()).unwrap_or_else(|| {
        let host = Sentence::new(host);
        Err(Ending::UnknownHost { host })
    })?;
    let open = |address| Some((Socket::towards(address).ok()?, address));
    Ok(addresses.into_iter().filter_map(open).collect())
}

fn call(invitation: Invitation) -> Result<(Socket, SocketAddr), Ending> {
    let mut call = Call::start(invitation)?;
    loop {
        match call.take_outcome() {
            Some(tunnel) => return Ok((Socket::Invited(tunnel?), Socket::INVITER)),
            None => thread::sleep(POLL_INTERVAL),
        }
    }
}

fn poll_until<T>(deadline: Instant, mut attempt: impl FnMut() -> Option<T>) -> Option<T> {
    loop {
        match attempt() {
            None if Instant::now() < deadline => thread::sleep(POLL_INTERVAL),
            outcome => return outcome,
        }
    }
}
