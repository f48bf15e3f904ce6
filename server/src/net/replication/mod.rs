//! Makes one client's snapshots of one level, and learns which of them arrived.

mod baseline;
mod budget;
mod events;
mod motion;
mod resend;
mod things;
mod view;
mod water;

use std::collections::VecDeque;

use tugpond_shared::message::{Hud, Receipt, Seat, SeatStatus, Snapshot, Square};
use tugpond_shared::physics::MotionUpdate;
use tugpond_shared::session::view_area;
use tugpond_shared::state::ThingId;
use tugpond_shared::units::Tick;

use self::baseline::SentThing;
pub(super) use self::budget::ByteBudget;
use self::events::TickEvents;
use self::motion::MotionReplication;
use self::resend::Resend;
use self::things::ThingReplication;
use self::view::{View, relevant_things};
use self::water::WaterReplication;
use super::seats::SeatGroup;
use crate::game::Game;

/// News may take this many bytes, which the fullest tick fits in.
const NEWS_ROOM: usize = 450;
/// A snapshot that has gone unacknowledged for so many more counts as lost.
const MAX_IN_FLIGHT: usize = 48;

struct InFlight {
    tick: Tick,
    things: Vec<SentThing>,
    news: Vec<Tick>,
    squares: Vec<Square>,
    has_hud: bool,
}

#[derive(Default)]
pub(super) struct Replication {
    views: Vec<View>,
    things: ThingReplication,
    motions: MotionReplication,
    events: TickEvents,
    patches: WaterReplication,
    hud: Option<Hud>,
    /// When the HUD last changed, until the client has that.
    hud_change: Option<(Tick, Resend)>,
    in_flight: VecDeque<InFlight>,
    /// Acknowledged, but not applied until the next snapshot, when the baselines are in the cache.
    arrived: Vec<Vec<SentThing>>,
    /// Until a snapshot is acknowledged the client may not have the level, and patches would be wasted.
    has_acknowledged: bool,
}

impl Replication {
    /// Takes note of the tick that has just run.
    pub(super) fn gather(&mut self, game: &Game, group: &SeatGroup) {
        self.views.clear();
        let frogs = (group.players().filter_map(|player| game.player(player)))
            .map(|player| (Some(player.frog), player.position));
        let spectator = (group.spectator.as_ref()).map(|spectator| (None, spectator.centre(game)));
        self.views
            .extend(frogs.chain(spectator).map(|(frog, centre)| View {
                frog,
                centre,
                area: view_area(centre, game.zoom(), game.map()),
            }));
        let own = Seat::ALL.map(|seat| group.player(seat));
        (self.events).gather(game, &self.views, |by| own.contains(&Some(by)));
    }

    /// Fills in a snapshot that has only its header, and gives the motions that go with it.
    pub(super) fn fill(
        &mut self,
        snapshot: &mut Snapshot,
        game: &Game,
        group: &SeatGroup,
        always_relevant: &[ThingId],
        wants_motion: bool,
        mut budget: ByteBudget,
    ) -> Vec<MotionUpdate> {
        snapshot.hud = self.hud_if_due(game, group);
        budget.spend(budget.protocol.snapshot_room(snapshot));
        let news = budget.within(NEWS_ROOM, |budget| self.events.fill(snapshot, budget));
        if self.events.take_losses() {
            self.patches.patch_all_again();
        }
        // Now and then water goes first, so that a crowd does not starve it.
        let kept_for_water = if snapshot.tick.0 % 8 < 2 {
            budget.protocol.max_patch_size()
        } else {
            0
        };
        for things in self.arrived.drain(..) {
            things.iter().for_each(|sent| self.things.acknowledge(sent));
        }
        let relevant = relevant_things(game, &self.views, always_relevant);
        let motions = match wants_motion {
            true => budget.within(budget.left() / 2, |budget| {
                self.motions.updates(game, &self.views, &relevant, budget)
            }),
            false => Vec::new(),
        };
        let things = budget.within(budget.left().saturating_sub(kept_for_water), |budget| {
            self.things.fill(snapshot, &relevant, &self.views, budget)
        });
        if self.has_acknowledged {
            (self.patches).fill(snapshot, game.water(), &self.views, &mut budget);
        }
        if self.in_flight.len() == MAX_IN_FLIGHT {
            self.in_flight.pop_front();
        }
        self.in_flight.push_back(InFlight {
            tick: snapshot.tick,
            things,
            news,
            squares: snapshot.patches.iter().map(|patch| patch.square).collect(),
            has_hud: snapshot.hud.is_some(),
        });
        motions
    }

    pub(super) fn acknowledge(&mut self, receipt: Receipt) {
        while let Some(sent) = self
            .in_flight
            .pop_front_if(|sent| sent.tick <= receipt.newest)
        {
            if receipt.covers(sent.tick) {
                self.has_acknowledged = true;
                self.motions.acknowledge(sent.tick);
                self.arrived.push(sent.things);
                self.events.acknowledge(&sent.news);
                self.hud_change
                    .take_if(|(changed, _)| sent.has_hud && *changed <= sent.tick);
            } else {
                self.patches.retry(&sent.squares);
            }
        }
    }

    fn hud_if_due(&mut self, game: &Game, group: &SeatGroup) -> Option<Hud> {
        let now = game.tick();
        let seats = group.seats().filter_map(|(seat, seated)| {
            let view = game.player(seated.player)?;
            Some(SeatStatus {
                seat,
                player: seated.player,
                frog: view.frog,
                status: view.status,
            })
        });
        let hud = Some(Hud {
            team: game.team(),
            seats: seats.collect(),
        });
        if hud != self.hud {
            self.hud = hud;
            self.hud_change = Some((now, Resend::default()));
        }
        let (_, resend) = self
            .hud_change
            .as_mut()
            .filter(|(_, resend)| resend.is_due(now))?;
        resend.note_sent(now);
        self.hud.clone()
    }
}
