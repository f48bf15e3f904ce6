//! Makes snapshots. What is the same for all clients is worked out once a tick, as a [`Frame`].
//! Each client's [`Replication`] only reads that, so any number of threads can share the clients.

mod baseline;
mod changes;
mod deliveries;
mod event_log;
mod events;
mod history;
mod hud;
mod interest;
mod motion;
mod priority;
mod replicator;
mod resend;
mod span;
mod things;
mod view;
mod water;

use tugpond_shared::message::{Receipt, SeatStatus, Snapshot};
use tugpond_shared::protocol::{Protocol, SnapshotWriter};
use tugpond_shared::session::view_area;
use tugpond_shared::state::ThingId;

use self::deliveries::Deliveries;
use self::events::EventReplication;
use self::hud::HudReplication;
use self::motion::MotionReplication;
pub(super) use self::replicator::{Frame, Replicator, Scratch};
use self::things::ThingReplication;
use self::view::View;
use self::water::WaterReplication;
use super::seats::SeatGroup;

/// News may take this many bytes, which the fullest tick fits in.
const NEWS_ROOM: usize = 450;

/// What one client knows of one level.
#[derive(Default)]
pub(super) struct Replication {
    deliveries: Deliveries,
    things: ThingReplication,
    events: EventReplication,
    hud: HudReplication,
    patches: WaterReplication,
    motions: MotionReplication,
}

/// What a client's connection decides about its next snapshot.
pub(super) struct Envelope {
    /// Its tick, level and echo.
    pub header: Snapshot,
    pub protocol: Protocol,
    pub max_bytes: usize,
    pub wants_motion: bool,
}

impl Replication {
    pub(super) fn acknowledge(&mut self, receipt: Receipt) {
        self.deliveries.acknowledge(receipt);
    }

    pub(super) fn sees(&self, thing: ThingId) -> bool {
        self.things.sees(thing)
    }

    /// Makes a snapshot, and leaves it in `scratch`.
    pub(super) fn snapshot(
        &mut self,
        frame: &Frame,
        group: &SeatGroup,
        envelope: Envelope,
        scratch: &mut Scratch,
    ) {
        let Scratch {
            snapshot,
            changes,
            candidates,
            views,
            seats,
            indices,
            predicted,
            finished,
        } = scratch;
        let (now, protocol) = (frame.now, envelope.protocol);
        look(frame, group, views, seats);
        self.deliveries.begin_snapshot(now);
        let deliveries = &self.deliveries;
        let header = Snapshot {
            hud: self.hud.hud_if_due(frame.team, seats, deliveries, now),
            ..envelope.header
        };
        snapshot.begin(protocol, header, envelope.max_bytes);

        if self.events.gather(frame, views, deliveries, indices) {
            self.patches.patch_all_again();
        }
        snapshot.within(NEWS_ROOM, |snapshot| self.events.fill(now, snapshot));

        changes.begin_tick(now);
        let encode = |slot, baseline| changes.encode(frame.history, protocol, slot, baseline);
        (self.things).survey(frame, views, deliveries, encode, candidates);
        if envelope.wants_motion {
            motion::find_predicted(frame, views, self.things.in_view(), predicted);
            snapshot.within(snapshot.room() / 2, |snapshot| {
                self.motions.fill(frame, predicted, deliveries, snapshot);
            });
        }
        // Now and then water goes first, so that a crowd does not starve it.
        let kept_for_water = match now.0 % 8 {
            0 | 1 => SnapshotWriter::MAX_PATCH_BYTES,
            _ => 0,
        };
        let room = snapshot.room().saturating_sub(kept_for_water);
        let is_complete = snapshot.within(room, |snapshot| {
            (self.things).fill(frame, views, candidates, changes, snapshot)
        });
        // Until a snapshot has arrived the client may not have the level, and patches would be wasted.
        if deliveries.newest_arrived().is_some() {
            self.patches.fill(frame, views, deliveries, snapshot);
        }
        snapshot.finish(is_complete, finished);
    }
}

/// Finds what each of a machine's seats sees, and how it stands.
fn look(frame: &Frame, group: &SeatGroup, views: &mut Vec<View>, seats: &mut Vec<SeatStatus>) {
    let view = |frog, player, centre| View {
        frog,
        player,
        centre,
        area: view_area(centre, frame.zoom, frame.map),
    };
    views.clear();
    seats.clear();
    for (seat, seated) in group.seats() {
        let player = seated.player;
        if let Some(own) = frame.game.player(player) {
            views.push(view(Some(own.frog), Some(player), own.position));
            seats.push(SeatStatus {
                seat,
                player,
                frog: own.frog,
                status: own.status,
            });
        }
    }
    if let Some(spectator) = &group.spectator {
        views.push(view(None, None, spectator.centre(frame.game)));
    }
}
