//! The part of replication that all clients share, and the threads that make their snapshots.

use std::ops::Range;
use std::sync::{Mutex, PoisonError};

use tugpond_shared::link::ConnectionId;
use tugpond_shared::map::Map;
use tugpond_shared::message::SeatStatus;
use tugpond_shared::protocol::SnapshotWriter;
use tugpond_shared::state::ThingId;
use tugpond_shared::status::{TeamStatus, Zoom};
use tugpond_shared::units::{Tick, Ticks};

use super::changes::ChangeCache;
use super::event_log::EventLog;
use super::history::History;
use super::things::Candidate;
use super::view::View;
use super::water::AwakeSquares;
use crate::game::Game;

/// A thread takes so many clients at a time.
const BATCH: usize = 8;
/// With fewer clients for each, waking another thread would take longer than its work.
const CLIENTS_PER_THREAD: usize = 32;

#[derive(Default)]
pub(in crate::net) struct Replicator {
    history: History,
    events: EventLog,
    awake: AwakeSquares,
    /// One for each thread.
    workers: Vec<Worker>,
}

#[derive(Default)]
struct Worker {
    scratch: Scratch,
    /// Whom each finished snapshot is for, and where it is.
    made: Vec<(ConnectionId, Range<usize>)>,
}

/// The world at the tick of the snapshots that are being made.
pub(in crate::net) struct Frame<'a> {
    pub(in crate::net) now: Tick,
    pub(super) game: &'a Game,
    pub(super) map: &'a Map,
    pub(super) zoom: Zoom,
    pub(super) team: TeamStatus,
    pub(super) always_relevant: &'a [ThingId],
    pub(super) history: &'a History,
    pub(super) events: &'a EventLog,
    pub(super) awake: &'a AwakeSquares,
}

/// One thread's buffers. Nothing that is left in them changes a snapshot.
#[derive(Default)]
pub(in crate::net) struct Scratch {
    pub(super) snapshot: SnapshotWriter,
    pub(super) changes: ChangeCache,
    pub(super) candidates: Vec<Candidate>,
    pub(super) views: Vec<View>,
    pub(super) seats: Vec<SeatStatus>,
    pub(super) indices: Vec<u32>,
    pub(super) predicted: Vec<ThingId>,
    /// The snapshots that it has made in this tick, one after another.
    pub(super) finished: Vec<u8>,
}

impl Replicator {
    /// Takes in a new game's things, which would otherwise make its first tick its longest.
    pub(in crate::net) fn prepare(&mut self, game: &mut Game) {
        self.history.update(game, game.tick() + Ticks(1));
    }

    /// Takes note of the tick that has just run.
    pub(in crate::net) fn record(&mut self, game: &Game) {
        self.events.record(game);
    }

    /// Has `make` make a snapshot for each of `clients`. At most once for a tick.
    pub(in crate::net) fn make_snapshots<C: Send>(
        &mut self,
        game: &mut Game,
        clients: &mut [(ConnectionId, C)],
        make: impl Fn(ConnectionId, &mut C, &Frame, &mut Scratch) + Sync,
    ) {
        self.history.update(game, game.tick());
        for worker in &mut self.workers {
            worker.scratch.finished.clear();
            worker.made.clear();
        }
        if clients.is_empty() {
            return;
        }
        self.awake.update(game.water());
        let frame = Frame {
            now: game.tick(),
            game,
            map: game.map(),
            zoom: game.zoom(),
            team: game.team(),
            always_relevant: &game.always_relevant(),
            history: &self.history,
            events: &self.events,
            awake: &self.awake,
        };
        let threads = match clients.len() / CLIENTS_PER_THREAD {
            0 | 1 => 1,
            wanted => wanted.min(rayon::current_num_threads()),
        };
        if self.workers.len() < threads {
            self.workers.resize_with(threads, Worker::default);
        }
        let batches = Mutex::new(clients.chunks_mut(BATCH));
        let next_batch = || {
            batches
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
                .next()
        };
        let work = |Worker { scratch, made }: &mut Worker| {
            for (id, client) in std::iter::from_fn(next_batch).flatten() {
                let start = scratch.finished.len();
                make(*id, client, &frame, scratch);
                made.push((*id, start..scratch.finished.len()));
            }
        };
        match &mut self.workers[..threads] {
            [] => {}
            [own] => work(own),
            // This thread works too, so none of the work waits for another to wake.
            [own, others @ ..] => rayon::in_place_scope(|scope| {
                for worker in others {
                    scope.spawn(|_| work(worker));
                }
                work(own);
            }),
        }
    }

    /// Those that were made last, in no order.
    pub(in crate::net) fn snapshots(&self) -> impl Iterator<Item = (ConnectionId, &[u8])> {
        self.workers.iter().flat_map(|Worker { scratch, made }| {
            (made.iter()).map(|(id, place)| (*id, &scratch.finished[place.clone()]))
        })
    }
}
