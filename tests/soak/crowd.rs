//! Bots that come and go.

use std::time::{Duration, Instant};

use tugpond_server::bots::Bot;
use tugpond_shared::link::{Conditions, Dial};
use tugpond_shared::message::{Request, Seat};
use tugpond_shared::room::{Ballot, ChoiceId, Motion};
use tugpond_shared::session::SessionState;
use tugpond_shared::text::PlayerName;

/// Long enough for a reconnection on the bad link, with room to spare.
const LONGEST_WITHOUT_A_SEAT: Duration = Duration::from_secs(20);

const MODES: [&str; 4] = ["01-traffic", "marsh-1-lifeline", "party", "arcade"];

struct Visitor {
    bot: Bot,
    /// When it arrived, or was last in its seat.
    seated_at: Instant,
    play_left: Duration,
}

pub(crate) struct Crowd {
    address: String,
    visitors: Vec<Visitor>,
    chance: fastrand::Rng,
    updated: Instant,
    pub(crate) joins: u64,
    pub(crate) kills: u64,
}

impl Crowd {
    pub(crate) fn new(address: &str, size: usize) -> Crowd {
        let mut crowd = Crowd {
            address: address.to_owned(),
            visitors: Vec::new(),
            chance: fastrand::Rng::with_seed(1),
            updated: Instant::now(),
            joins: 0,
            kills: 0,
        };
        crowd.visitors = (0..size).map(|_| crowd.newcomer()).collect();
        crowd
    }

    /// Brings every bot up to the present, and tells whether all are seated.
    pub(crate) fn play(&mut self) -> bool {
        let elapsed = self.updated.elapsed();
        self.updated += elapsed;
        for visitor in &mut self.visitors {
            visitor.bot.update(elapsed);
            if visitor.bot.is_seated() || visitor.bot.session().room().watching.is_some() {
                visitor.seated_at = self.updated;
                visitor.play_left = visitor.play_left.saturating_sub(elapsed);
            }
            let state = visitor.bot.session().state();
            let is_stuck = visitor.seated_at.elapsed() > LONGEST_WITHOUT_A_SEAT;
            assert!(
                !is_stuck && !matches!(state, SessionState::Ended(_)),
                "a bot has no seat: {state:?}"
            );
        }
        self.visitors.iter().all(|visitor| visitor.bot.is_seated())
    }

    /// Half of those who have played enough say goodbye, and the rest vanish without a word.
    pub(crate) fn replace_the_weary(&mut self) {
        while let Some(index) = self
            .visitors
            .iter()
            .position(|visitor| visitor.play_left.is_zero())
        {
            if self.chance.bool() {
                self.visitors[index].bot.leave();
            } else {
                self.kills += 1;
            }
            self.visitors[index] = self.newcomer();
        }
    }

    /// One of them calls a vote, or goes to watch, or comes back from that. All answer an open poll.
    pub(crate) fn run_the_room(&mut self) {
        let name = PlayerName::new("Onlooker");
        let index = self.chance.usize(..self.visitors.len());
        let session = self.visitors[index].bot.session_mut();
        match self.chance.u8(..8) {
            _ if session.room().watching.is_some() => session.request(Request::TakeSeat {
                seat: Seat::ALL[0],
                name,
            }),
            0 => session.propose(Motion::Restart),
            1 => session.propose(Motion::Play(ChoiceId::new(
                MODES[self.chance.usize(..MODES.len())],
            ))),
            2 => session.spectate(name),
            _ => {}
        }
        for visitor in &mut self.visitors {
            let is_for = self.chance.u8(..4) > 0;
            (visitor.bot.session_mut()).vote(if is_for { Ballot::Yes } else { Ballot::No });
        }
    }

    fn newcomer(&mut self) -> Visitor {
        self.joins += 1;
        let dial = Dial {
            conditions: Conditions::BAD,
            seed: self.joins,
            ..Dial::host(&self.address)
        };
        Visitor {
            bot: Bot::new(dial, self.joins),
            seated_at: Instant::now(),
            play_left: Duration::from_millis(self.chance.u64(500..30_000)),
        }
    }
}
