//! Keeps a client connected: it greets the server, and dials again when the link is lost.

use std::collections::VecDeque;
use std::time::Duration;

use crate::link::{Channel, ClientLink, Ending, Farewell, LinkState};
use crate::message::{Request, Seat, Ticket};
use crate::outfit::Outfit;
use crate::protocol::Protocol;
use crate::room::RoomRequest;
use crate::text::{PlayerName, Sentence};

/// A link that has been silent this long is shown as being in trouble, though it may still heal.
const WORRYING_SILENCE: Duration = Duration::from_secs(1);
/// So that an attempt that fails at once is not repeated on every frame.
const REDIAL_INTERVAL: Duration = Duration::from_secs(1);
/// A frame this long, as when shaders are first compiled, may make the server give up on a join.
const STALL: Duration = Duration::from_secs(2);
const JOINS_AFTER_STALLS: u8 = 2;
const MAX_QUEUED_REQUESTS: usize = 32;

#[derive(Clone, Debug, PartialEq)]
pub enum SessionState {
    Connecting,
    Playing,
    /// The server has fallen silent. It holds the seats, and the session keeps trying, for a minute.
    Reconnecting,
    Ended(SessionEnd),
}

/// Why a session is over, as a sentence for the player.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum SessionEnd {
    #[error("{0}")]
    Link(Ending),
    #[error("The server sent a level that cannot be played: {0}")]
    BadLevel(Sentence),
    #[error("This server is too old to have spectators.")]
    TooOldToWatch,
}

#[derive(Clone, Default)]
struct WantedSeat {
    name: PlayerName,
    allows_pulling: Option<bool>,
}

pub(super) struct Connection {
    pub link: ClientLink,
    state: SessionState,
    ticket: Ticket,
    is_greeted: bool,
    /// What to ask for on each new connection.
    seats: [Option<WantedSeat>; 4],
    outfits: [Option<Outfit>; 4],
    /// The name to watch under, for as long as there is no seat.
    spectator: Option<PlayerName>,
    queued: VecDeque<Request>,
    /// The time since the link was lost, and when in that time it was last dialled.
    outage: Option<(Duration, Duration)>,
    /// Whether this try at joining has been held up on our side, and how many more that may earn.
    has_stalled: bool,
    spare_joins: u8,
}

impl Connection {
    pub(super) fn new(mut link: ClientLink) -> Connection {
        link.offer_protocol(Protocol::NEWEST);
        Connection {
            link,
            state: SessionState::Connecting,
            ticket: Ticket::random(),
            is_greeted: false,
            seats: Default::default(),
            outfits: Default::default(),
            spectator: None,
            queued: VecDeque::new(),
            outage: None,
            has_stalled: false,
            spare_joins: JOINS_AFTER_STALLS,
        }
    }

    pub(super) fn state(&self) -> &SessionState {
        &self.state
    }

    pub(super) fn is_open(&self) -> bool {
        self.is_greeted
    }

    /// What was last chosen for `seat`.
    pub(super) fn outfit(&self, seat: Seat) -> Option<Outfit> {
        self.outfits[seat.index()]
    }

    pub(super) fn is_spectating(&self) -> bool {
        self.spectator.is_some() && !self.wants_seats()
    }

    /// Takes note that the server has made this client a spectator.
    pub(super) fn watch_as(&mut self, name: PlayerName) {
        (self.spectator, self.seats) = (Some(name), Default::default());
    }

    pub(super) fn stop_watching(&mut self) {
        self.spectator = None;
    }

    fn wants_seats(&self) -> bool {
        self.seats.iter().any(Option::is_some)
    }

    /// Whether the server is known to be too old for `request`.
    pub(super) fn is_too_old_for(&self, request: &Request) -> bool {
        self.is_greeted && self.link.protocol().encode_request(request).is_none()
    }

    pub(super) fn request(&mut self, request: Request) {
        let is_remembered = self.remember(&request);
        if self.is_greeted {
            self.send(&request);
        } else if !is_remembered && self.queued.len() < MAX_QUEUED_REQUESTS {
            self.queued.push_back(request);
        }
    }

    /// True if a new connection has just been made, on which the server starts from nothing.
    pub(super) fn update(&mut self, dt: Duration) -> bool {
        self.link.update(dt);
        if matches!(self.state, SessionState::Ended(_)) {
            return false;
        }
        self.has_stalled |= dt >= STALL;
        if let Some((length, _)) = &mut self.outage {
            *length = length.saturating_add(dt);
        }
        match self.link.state() {
            LinkState::Connecting => {}
            LinkState::Connected if !self.is_greeted => {
                self.greet();
                return true;
            }
            LinkState::Connected => {
                let is_silent = !self.link.is_local() && self.link.silence() > WORRYING_SILENCE;
                if is_silent && self.state == SessionState::Playing {
                    self.state = SessionState::Reconnecting;
                }
            }
            LinkState::Closed(ending) => self.recover(ending.clone()),
        }
        false
    }

    /// Takes note that the game is arriving. Joining is not over while the server may yet be full.
    pub(super) fn play(&mut self, has_frog: bool) {
        let is_queueing = self.state == SessionState::Connecting && !has_frog && self.wants_seats();
        if self.is_greeted && !is_queueing {
            self.state = SessionState::Playing;
            self.outage = None;
        }
    }

    pub(super) fn end(&mut self, end: SessionEnd) {
        if !matches!(self.state, SessionState::Ended(_)) {
            self.link.close();
            self.is_greeted = false;
            self.state = SessionState::Ended(end);
        }
    }

    fn recover(&mut self, ending: Ending) {
        self.is_greeted = false;
        let has_played = self.state != SessionState::Connecting;
        let has_timed_out = matches!(
            ending,
            Ending::Lost | Ending::NoAnswer { .. } | Ending::Told(Farewell::TooSlow)
        );
        if !has_played && has_timed_out && self.has_stalled && self.spare_joins > 0 {
            (self.has_stalled, self.spare_joins) = (false, self.spare_joins - 1);
            return self.link.redial();
        }
        if !has_played || self.link.is_local() || !ending.is_worth_retrying() {
            return self.end(SessionEnd::Link(ending));
        }
        self.state = SessionState::Reconnecting;
        let (length, dialled) = self.outage.get_or_insert((REDIAL_INTERVAL, Duration::ZERO));
        if *length >= Ticket::HOLD {
            self.end(SessionEnd::Link(Ending::Lost));
        } else if *length - *dialled >= REDIAL_INTERVAL {
            *dialled = *length;
            self.link.redial();
        }
    }

    fn greet(&mut self) {
        self.is_greeted = true;
        self.send(&Request::Greet(self.ticket));
        if let Some(name) = self.spectator.clone().filter(|_| self.is_spectating()) {
            let request = Request::Room(RoomRequest::Spectate { name });
            if self.is_too_old_for(&request) {
                return self.end(SessionEnd::TooOldToWatch);
            }
            self.send(&request);
        } else {
            self.stop_watching();
        }
        for (wanted, seat) in self.seats.clone().into_iter().zip(Seat::ALL) {
            if let Some(outfit) = self.outfit(seat) {
                self.send(&Request::Dress { seat, outfit });
            }
            let Some(WantedSeat {
                name,
                allows_pulling,
            }) = wanted
            else {
                // It may have been given up while the link was down.
                self.send(&Request::LeaveSeat { seat });
                continue;
            };
            self.send(&Request::TakeSeat { seat, name });
            if let Some(allow) = allows_pulling {
                self.send(&Request::AllowPulling { seat, allow });
            }
        }
        while let Some(request) = self.queued.pop_front() {
            self.send(&request);
        }
    }

    /// True if `request` is one that the greeting repeats.
    fn remember(&mut self, request: &Request) -> bool {
        match request {
            Request::TakeSeat { seat, name } => {
                self.seats[seat.index()].get_or_insert_default().name = name.clone();
            }
            Request::LeaveSeat { seat } => self.seats[seat.index()] = None,
            Request::AllowPulling { seat, allow } => {
                if let Some(wanted) = &mut self.seats[seat.index()] {
                    wanted.allows_pulling = Some(*allow);
                }
            }
            Request::Dress { seat, outfit } => self.outfits[seat.index()] = Some(*outfit),
            // It is sent as well, since a seat that was held keeps its old name.
            Request::Rename { seat, name } => {
                if let Some(wanted) = &mut self.seats[seat.index()] {
                    wanted.name = name.clone();
                } else if let Some(own) = &mut self.spectator {
                    *own = name.clone();
                }
                return false;
            }
            // With seats, it is for the server to say whether there is room.
            Request::Room(RoomRequest::Spectate { name }) if !self.wants_seats() => {
                self.spectator = Some(name.clone());
            }
            _ => return false,
        }
        true
    }

    /// What the server's protocol has no way to say is left out.
    fn send(&mut self, request: &Request) {
        if let Some(bytes) = self.link.protocol().encode_request(request) {
            self.link.send(Channel::Reliable, bytes);
        }
    }
}
