//! A connection that has greeted the server: its inputs in, and its snapshots out.

use std::time::Duration;

use tugpond_shared::message::{Echo, LevelSerial, PlayerAction, Snapshot, Stamp};
use tugpond_shared::units::{Tick, Ticks};

use super::allowance::Allowance;
use super::feed::Feed;
use super::table::Table;
use crate::game::Game;

/// Far more than a player at a keyboard makes.
const REQUESTS: Allowance = Allowance::new(Duration::from_millis(30), 200);

pub(super) struct Client {
    pub table: Table,
    pub requests: Allowance,
    pub is_local: bool,
    level: LevelSerial,
    feed: Feed,
    /// The stamp of the action that arrived last, and the tick that had run by then.
    latest_action: Option<(Stamp, Tick)>,
    next_snapshot: Tick,
}

impl Client {
    pub(super) fn new(table: Table, is_local: bool) -> Client {
        Client {
            table,
            requests: REQUESTS,
            is_local,
            level: LevelSerial::default(),
            feed: Feed::default(),
            latest_action: None,
            next_snapshot: Tick(0),
        }
    }

    /// To be called whenever the client is sent a level.
    pub(super) fn start_level(&mut self) {
        self.level = self.level.next();
        self.feed = Feed::default();
    }

    /// Returns how many of the action's presses came late.
    pub(super) fn receive(&mut self, action: &PlayerAction, now: Tick) -> u64 {
        self.latest_action = Some((action.stamp, now));
        if let Some(receipt) = action.receipt {
            self.feed.acknowledge(receipt);
        }
        let mut late = 0;
        for (seat, inputs) in action.seats.iter().take(self.table.seats.len()) {
            if let Some(seated) = &mut self.table.seats[seat.index()] {
                late += seated.inputs.receive(inputs, action.tick, now);
            }
        }
        late
    }

    pub(super) fn set_inputs(&mut self, game: &mut Game) {
        let coming = game.tick() + Ticks(1);
        for seated in self.table.seats.iter_mut().flatten() {
            game.set_input(seated.player, seated.inputs.take(coming));
        }
    }

    pub(super) fn gather(&mut self, game: &Game) {
        self.feed.gather(game, &self.table);
    }

    /// Remote clients take turns by their parties' numbers, which spreads the work over the ticks.
    pub(super) fn snapshot_if_due(&mut self, game: &Game) -> Option<Snapshot> {
        let now = game.tick();
        if now < self.next_snapshot && !self.is_local {
            return None;
        }
        let interval = Snapshot::INTERVAL.0;
        let past_turn = now.0.wrapping_add(self.table.party.0) % u64::from(interval);
        self.next_snapshot = now + Ticks(interval - past_turn as u32);
        let mut snapshot = Snapshot {
            tick: now,
            level: self.level,
            echo: self.latest_action.take().map(|(stamp, tick)| Echo {
                stamp,
                age: now.since(tick),
            }),
            ..Snapshot::default()
        };
        self.feed.fill(&mut snapshot, game, &self.table);
        Some(snapshot)
    }
}
