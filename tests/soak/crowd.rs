//! Bots that come and go.

use std::time::{Duration, Instant};

use tugpond_server::bots::Bot;
use tugpond_shared::link::{Conditions, Dial};
use tugpond_shared::session::SessionState;

/// Long enough for a reconnection on the bad link, with room to spare.
const LONGEST_WITHOUT_A_SEAT: Duration = Duration::from_secs(20);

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
            if visitor.bot.is_seated() {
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
