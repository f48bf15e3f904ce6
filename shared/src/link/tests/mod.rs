//! A real server link and real clients, on a manual clock.

mod carrying;
mod hostile;
mod proofs;
mod refusals;
mod terms;
mod udp;

use std::iter;
use std::net::IpAddr;
use std::time::Duration;

use super::*;

const STEP: Duration = Duration::from_millis(20);
const SECOND: Duration = Duration::from_secs(1);

fn stranger(number: u8) -> IpAddr {
    [192, 0, 2, number].into()
}

struct Rig {
    server: ServerLink,
    network: MemoryNetwork,
    clients: Vec<ClientLink>,
    events: Vec<ServerEvent>,
}

impl Rig {
    fn new() -> Rig {
        Rig::with(LinkSettings::default())
    }

    fn with_password(password: &str) -> Rig {
        Rig::with(LinkSettings {
            password: Some(Password::new(password)),
            ..LinkSettings::default()
        })
    }

    fn with(settings: LinkSettings) -> Rig {
        let mut server = ServerLink::new(settings);
        Rig {
            network: server.listen_in_memory(),
            server,
            clients: Vec::new(),
            events: Vec::new(),
        }
    }

    fn dial(&self) -> Dial {
        Dial::memory(&self.network)
    }

    fn dial_from(&self, source: IpAddr) -> Dial {
        Dial::memory(&self.network.seen_from(source))
    }

    fn dial_badly(&self, seed: u64) -> Dial {
        Dial {
            conditions: Conditions::BAD,
            seed,
            ..self.dial()
        }
    }

    fn step(&mut self) {
        for client in &mut self.clients {
            client.update(STEP);
            client.flush();
        }
        self.server.update(STEP);
        self.events
            .extend(iter::from_fn(|| self.server.next_event()));
        self.server.flush();
    }

    fn run(&mut self, span: Duration) {
        for _ in 0..span.as_millis() / STEP.as_millis() {
            self.step();
        }
    }

    #[track_caller]
    fn run_until(&mut self, limit: Duration, mut is_done: impl FnMut(&mut Rig) -> bool) {
        let mut steps = 0..limit.as_millis() / STEP.as_millis();
        while !is_done(self) {
            assert!(steps.next().is_some(), "not done within {limit:?}");
            self.step();
        }
    }

    #[track_caller]
    fn join(&mut self, dial: Dial) -> ConnectionId {
        self.join_by(ClientLink::dial(dial))
    }

    #[track_caller]
    fn join_by(&mut self, client: ClientLink) -> ConnectionId {
        let earlier = self.events.len();
        self.clients.push(client);
        self.run_until(2 * SECOND, |rig| rig.events.len() > earlier);
        let ServerEvent::Connected(id) = self.events.remove(earlier) else {
            panic!("something else happened first");
        };
        self.server.confirm(id);
        id
    }

    /// How the newest client's link ends, which it must within two seconds.
    #[track_caller]
    fn ending(&mut self) -> Ending {
        self.run_until(2 * SECOND, |rig| {
            matches!(rig.state(), LinkState::Closed(_))
        });
        let LinkState::Closed(ending) = self.state() else {
            unreachable!("it was just seen closed");
        };
        ending
    }

    #[track_caller]
    fn refusal(&mut self, dial: Dial) -> Ending {
        self.clients.push(ClientLink::dial(dial));
        self.ending()
    }

    fn state(&self) -> LinkState {
        self.clients.last().unwrap().state().clone()
    }

    /// Checks that the first client and the server still hear each other.
    #[track_caller]
    fn assert_carries(&mut self, id: ConnectionId) {
        self.clients[0].send(Channel::Reliable, "up");
        self.server.send(id, Channel::Reliable, "down");
        self.run(2 * SECOND);
        assert_eq!(self.server.receive(id, Channel::Reliable).unwrap(), "up");
        assert_eq!(self.clients[0].receive(Channel::Reliable).unwrap(), "down");
    }
}
