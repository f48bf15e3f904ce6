//! How a bot on a connection of its own takes part in a party.

use std::time::Duration;

use tugpond_shared::effect::Effect;
use tugpond_shared::message::{Request, Seat};
use tugpond_shared::party::{PartyRequest, PartyStage, PartyStatus, Strength};
use tugpond_shared::session::{Session, SessionEvent};
use tugpond_shared::state::ThingState;
use tugpond_shared::surroundings::Surroundings;
use tugpond_shared::units::Tick;

use super::party::{Glimpse, PartyBrain, Perception};

/// It stays this long in the lobby before it is ready, so that bots who come together play together.
const LOBBY_WAIT: Duration = Duration::from_secs(2);

pub(super) struct Guest {
    brain: PartyBrain,
    /// Those that the brain has yet to see.
    effects: Vec<Effect>,
    /// The stage that it is in, by when that began, and how long it has been there.
    stage: (Tick, Duration),
}

impl Guest {
    pub(super) fn new(strength: Strength, seed: u64) -> Guest {
        Guest {
            brain: PartyBrain::new(strength, seed),
            effects: Vec::new(),
            stage: (Tick(0), Duration::ZERO),
        }
    }

    /// Gives the session's events, which it has to take.
    pub(super) fn update(
        &mut self,
        session: &mut Session,
        status: &PartyStatus,
        dt: Duration,
    ) -> Vec<SessionEvent> {
        self.get_ready(session, status, dt);
        session.update_piloted(dt, |turn| {
            let (tick, mut things) = turn.outlook.last_seen();
            let player = turn.frog.state.player;
            // Its own frog is where the prediction has it.
            for thing in &mut things {
                if matches!(thing.state, ThingState::Frog(frog) if frog.player == player) {
                    thing.position = turn.frog.position.vector();
                    thing.state = ThingState::Frog(turn.frog.state);
                }
            }
            let seen = Perception {
                now: turn.outlook.tick,
                status,
                map: turn.outlook.map(),
                traffic: turn.outlook.traffic(),
                glimpse: Glimpse::new(tick, things, &std::mem::take(&mut self.effects)),
            };
            Some(self.brain.play(player, &seen))
        });
        let events = session.take_events();
        let effects = events.iter().filter_map(|event| match event {
            SessionEvent::Happened(effect) => Some(*effect),
            _ => None,
        });
        self.effects = effects.collect();
        events
    }

    /// It never keeps the humans waiting, but leaves it to them to ask for a rematch.
    fn get_ready(&mut self, session: &mut Session, status: &PartyStatus, dt: Duration) {
        let wait = match status.stage {
            PartyStage::Lobby => LOBBY_WAIT,
            PartyStage::Card | PartyStage::RoundOver | PartyStage::Scoreboard => Duration::ZERO,
            _ => return,
        };
        if self.stage.0 != status.since || !session.is_seated() {
            self.stage = (status.since, Duration::ZERO);
        }
        let before = self.stage.1;
        self.stage.1 += dt;
        if session.is_seated() && (before..self.stage.1).contains(&wait) {
            session.request(Request::Party {
                seat: Seat::ALL[0],
                request: PartyRequest::Ready(true),
            });
        }
    }
}
