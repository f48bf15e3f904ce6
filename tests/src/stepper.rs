//! A real server and real clients on a manual clock. Remote clients go through the whole UDP stack
//! over a network in memory, so a run depends only on its seeds and never on the machine's load.

use std::ops::{Index, IndexMut};

use tugpond_server::bots::{Brain, Habit};
use tugpond_server::game::{Game, GameSetup, PlayerView, Program};
use tugpond_server::{Server, ServerSetup};
use tugpond_shared::input::Input;
use tugpond_shared::level::{Level, NamedLevel};
use tugpond_shared::link::{ClientLink, Conditions, Dial, MemoryNetwork};
use tugpond_shared::message::{Announcement, Request, Seat};
use tugpond_shared::scene::{GameScene, SeatView};
use tugpond_shared::session::{Session, SessionEvent, SessionOptions, Turn};
use tugpond_shared::text::PlayerName;
use tugpond_shared::units::{TICK_DURATION, Ticks};

/// Chooses a seat's input for each tick, or leaves it to what is pressed.
pub type Pilot = Box<dyn FnMut(&Turn) -> Option<Input>>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct ClientId(usize);

pub struct Client {
    pub session: Session,
    /// Everything that the session has reported.
    pub events: Vec<SessionEvent>,
    pub pilot: Pilot,
    /// A frozen client is not updated, as if its process were stopped or killed.
    pub is_frozen: bool,
}

impl Client {
    pub fn scene(&self) -> &GameScene {
        self.session.scene().expect("the client has a level")
    }

    pub fn first_seat(&self) -> &SeatView {
        &self.scene().seats[0]
    }

    pub fn announcements(&self) -> impl Iterator<Item = &Announcement> {
        self.events.iter().filter_map(|event| match event {
            SessionEvent::Announced(announcement) => Some(announcement),
            _ => None,
        })
    }

    /// Lets a bot play each seat.
    pub fn autoplay(&mut self, seed: u64, habit: Habit) {
        let mut brains = [0, 1, 2, 3].map(|seat| Brain::new(seed * 4 + seat, habit));
        self.pilot = Box::new(move |turn| Some(brains[turn.seat.index()].play(turn)));
    }
}

pub struct Stepper {
    pub server: Server,
    network: MemoryNetwork,
    clients: Vec<Client>,
}

/// A game of the one level in `toml`.
pub fn game_of(toml: &str) -> GameSetup {
    let level = Level::parse(toml).expect("the level is valid");
    let levels = vec![NamedLevel {
        id: "test".to_owned(),
        level,
    }];
    GameSetup::new(Program::Levels { levels, first: 0 })
}

impl Stepper {
    pub fn new(setup: ServerSetup) -> Stepper {
        let mut server = Server::new(setup);
        Stepper {
            network: server.link_mut().listen_in_memory(),
            server,
            clients: Vec::new(),
        }
    }

    pub fn playing(game: GameSetup) -> Stepper {
        Stepper::new(ServerSetup::new(game))
    }

    pub fn game(&self) -> &Game {
        self.server.game()
    }

    /// The server's side of a client's first seat.
    pub fn player(&self, client: ClientId) -> PlayerView {
        self.game()
            .player(self[client].first_seat().player)
            .expect("the server has the player")
    }

    /// How to reach the server through a link in the given conditions, with a seed of its own.
    pub fn dial(&self, conditions: Conditions) -> Dial {
        Dial {
            conditions,
            seed: self.clients.len() as u64,
            ..Dial::memory(&self.network)
        }
    }

    pub fn network(&self) -> &MemoryNetwork {
        &self.network
    }

    /// Adds a client that asks for so many seats, and does not wait for it.
    pub fn add(&mut self, link: ClientLink, options: SessionOptions, seats: usize) -> ClientId {
        let id = ClientId(self.clients.len());
        let mut session = Session::with_options(link, options);
        for seat in Seat::ALL.into_iter().take(seats) {
            let name = PlayerName::new(&format!("Frog {}.{}", id.0, seat.index()));
            session.request(Request::TakeSeat { seat, name });
        }
        self.clients.push(Client {
            session,
            events: Vec::new(),
            pilot: Box::new(|_| None),
            is_frozen: false,
        });
        id
    }

    pub fn join_local(&mut self, seats: usize) -> ClientId {
        let link = self.server.connect_local();
        self.join(link, seats)
    }

    pub fn join_remote(&mut self, seats: usize, conditions: Conditions) -> ClientId {
        self.join(ClientLink::dial(self.dial(conditions)), seats)
    }

    /// Adds a client, and steps until it sees all its frogs.
    pub fn join(&mut self, link: ClientLink, seats: usize) -> ClientId {
        let id = self.add(link, SessionOptions::default(), seats);
        self.run_until(10.0, "the client is seated", |stepper| {
            (stepper[id].session.scene()).is_some_and(|scene| scene.seats.len() == seats)
        });
        id
    }

    /// One tick's time passes, first for the server and then for each client.
    pub fn step(&mut self) {
        self.server.advance(TICK_DURATION);
        self.step_clients();
    }

    /// One tick's time passes for the clients alone, as if the server were stalled.
    pub fn step_clients(&mut self) {
        for client in self.clients.iter_mut().filter(|client| !client.is_frozen) {
            client
                .session
                .update_piloted(TICK_DURATION, &mut client.pilot);
            client.events.extend(client.session.take_events());
        }
    }

    pub fn run(&mut self, seconds: f32) {
        (0..Ticks::from_seconds(seconds).0).for_each(|_| self.step());
    }

    /// Steps until `is_done`, and fails the test with `goal` if that takes more than `seconds`.
    #[track_caller]
    pub fn run_until(
        &mut self,
        seconds: f32,
        goal: &str,
        mut is_done: impl FnMut(&Stepper) -> bool,
    ) {
        for _ in 0..Ticks::from_seconds(seconds).0 {
            if is_done(self) {
                return;
            }
            self.step();
        }
        assert!(is_done(self), "not within {seconds} s: {goal}");
    }
}

impl Index<ClientId> for Stepper {
    type Output = Client;

    fn index(&self, id: ClientId) -> &Client {
        &self.clients[id.0]
    }
}

impl IndexMut<ClientId> for Stepper {
    fn index_mut(&mut self, id: ClientId) -> &mut Client {
        &mut self.clients[id.0]
    }
}
