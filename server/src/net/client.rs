//! A connection that has greeted the server: its inputs in, and its snapshots out.

use std::time::Duration;

use tugpond_shared::message::{Echo, LevelSerial, PlayerAction, Sight, Snapshot, Stamp};
use tugpond_shared::protocol::Protocol;
use tugpond_shared::state::ThingId;
use tugpond_shared::units::{Tick, Ticks};

use super::rate_limit::RateLimit;
use super::replication::{Envelope, Frame, Replication, Scratch};
use super::seats::SeatGroup;
use crate::game::Game;

/// Far more than a player at a keyboard makes.
const REQUESTS: RateLimit = RateLimit::new(Duration::from_millis(30), 200);

pub(super) struct Client {
    pub group: SeatGroup,
    pub requests: RateLimit,
    pub protocol: Protocol,
    pub is_local: bool,
    /// As last announced.
    pub knows_it_moderates: bool,
    level: LevelSerial,
    replication: Replication,
    /// The stamp of the action that arrived last, and the tick that had run by then.
    latest_action: Option<(Stamp, Tick)>,
    next_snapshot: Tick,
    /// How far in the past it sees other frogs. Only a client that predicts ropes says.
    lag: Option<Ticks>,
}

impl Client {
    pub(super) fn new(group: SeatGroup, protocol: Protocol, is_local: bool) -> Client {
        Client {
            group,
            requests: REQUESTS,
            protocol,
            is_local,
            knows_it_moderates: false,
            level: LevelSerial::default(),
            replication: Replication::default(),
            latest_action: None,
            next_snapshot: Tick(0),
            lag: None,
        }
    }

    /// A released client shows nothing without a frog.
    pub(super) fn can_watch(&self) -> bool {
        self.protocol > Protocol::V1
    }

    /// To be called whenever the client is sent a level.
    pub(super) fn start_level(&mut self) {
        self.level = self.level.next();
        self.replication = Replication::default();
    }

    /// Returns how many of the action's presses came late.
    pub(super) fn receive(
        &mut self,
        action: &PlayerAction,
        sight: Option<Sight>,
        now: Tick,
    ) -> u64 {
        self.latest_action = Some((action.stamp, now));
        if let Some(receipt) = action.receipt {
            self.replication.acknowledge(receipt);
        }
        self.lag = sight.as_ref().map(|sight| sight.lag);
        for (seat, tick, highlight) in sight.into_iter().flat_map(|sight| sight.shots) {
            if let Some(seated) = &mut self.group.seats[seat.index()] {
                seated.inputs.receive_shot(tick, highlight, now);
            }
        }
        let mut late = 0;
        for (seat, inputs) in action.seats.iter().take(self.group.seats.len()) {
            if let Some(seated) = &mut self.group.seats[seat.index()] {
                late += seated.inputs.receive(inputs, action.tick, now);
            }
        }
        late
    }

    pub(super) fn set_inputs(&mut self, game: &mut Game) {
        let coming = game.tick() + Ticks(1);
        for seated in self.group.seats.iter_mut().flatten() {
            game.set_input(seated.player, seated.inputs.take(coming));
            if let Some(lag) = self.lag {
                game.set_sight(seated.player, lag, seated.inputs.highlight(coming));
            }
        }
    }

    pub(super) fn sees(&self, thing: ThingId) -> bool {
        self.replication.sees(thing)
    }

    pub(super) fn is_due_a_snapshot(&self, now: Tick) -> bool {
        now >= self.next_snapshot || self.is_local
    }

    /// Makes the next snapshot, in at most `max_bytes`.
    pub(super) fn snapshot(&mut self, frame: &Frame, max_bytes: usize, scratch: &mut Scratch) {
        let now = frame.now;
        // Remote clients take turns by their parties' numbers, which spreads the work over the ticks.
        let interval = Snapshot::INTERVAL.0;
        let past_turn = now.0.wrapping_add(self.group.party.0) % u64::from(interval);
        self.next_snapshot = now + Ticks(interval - past_turn as u32);
        let header = Snapshot {
            tick: now,
            level: self.level,
            echo: self.latest_action.take().map(|(stamp, tick)| Echo {
                stamp,
                age: now.since(tick),
            }),
            ..Snapshot::default()
        };
        let envelope = Envelope {
            header,
            protocol: self.protocol,
            max_bytes,
            wants_motion: self.lag.is_some(),
        };
        (self.replication).snapshot(frame, &self.group, envelope, scratch);
    }
}
