//! Makes one client's snapshots of one level, and learns which of them arrived.

use std::collections::VecDeque;

use tugpond_shared::codec;
use tugpond_shared::link::MAX_UNRELIABLE_BYTES;
use tugpond_shared::message::{Hud, Patch, Receipt, Seat, SeatStatus, Snapshot, Square};
use tugpond_shared::session::view_area;
use tugpond_shared::units::Tick;

use super::bulletins::Bulletins;
use super::known::SentThing;
use super::patches::PatchFeed;
use super::repeat::Repeat;
use super::table::Table;
use super::things::{ThingFeed, View};
use crate::game::Game;

/// Bytes for a snapshot, less a few for its lists' lengths to grow by.
const ROOM: usize = MAX_UNRELIABLE_BYTES - codec::OVERHEAD - 4;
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
pub(super) struct Feed {
    views: Vec<View>,
    things: ThingFeed,
    bulletins: Bulletins,
    patches: PatchFeed,
    hud: Option<Hud>,
    /// When the HUD last changed, until the client has that.
    hud_news: Option<(Tick, Repeat)>,
    in_flight: VecDeque<InFlight>,
    /// Acknowledged, and kept for the next snapshot, which brings the known things into the cache anyway.
    arrived: Vec<Vec<SentThing>>,
    /// Until a snapshot is acknowledged the client may not have the level, and patches would be wasted.
    is_heard: bool,
}

impl Feed {
    /// Takes note of the tick that has just run.
    pub(super) fn gather(&mut self, game: &Game, table: &Table) {
        self.views.clear();
        self.views.extend(table.players().filter_map(|player| {
            let player = game.player(player)?;
            let area = view_area(player.position, game.zoom(), game.map());
            Some(View {
                frog: player.frog,
                centre: player.position,
                area,
            })
        }));
        let own = Seat::ALL.map(|seat| table.player(seat));
        (self.bulletins).gather(game, &self.views, |by| own.contains(&Some(by)));
    }

    /// Fills in a snapshot that has only its header, within one datagram.
    pub(super) fn fill(&mut self, snapshot: &mut Snapshot, game: &Game, table: &Table) {
        let room = |snapshot: &Snapshot| ROOM.saturating_sub(codec::size_of(snapshot));
        snapshot.hud = self.hud_if_due(game, table);
        let news = self.bulletins.fill(snapshot, NEWS_ROOM);
        if self.bulletins.take_losses() {
            self.patches.doubt();
        }
        // Now and then water goes first, so that a crowd does not starve it.
        let kept_for_water = if snapshot.tick.0 % 8 < 2 {
            Patch::MAX_BYTES
        } else {
            0
        };
        for things in self.arrived.drain(..) {
            things.iter().for_each(|sent| self.things.acknowledge(sent));
        }
        let things = self.things.fill(
            snapshot,
            game,
            &self.views,
            room(snapshot).saturating_sub(kept_for_water),
        );
        if self.is_heard {
            self.patches
                .fill(snapshot, game.water(), &self.views, room(snapshot));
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
    }

    pub(super) fn acknowledge(&mut self, receipt: Receipt) {
        while let Some(sent) = self
            .in_flight
            .pop_front_if(|sent| sent.tick <= receipt.newest)
        {
            if receipt.covers(sent.tick) {
                self.is_heard = true;
                self.arrived.push(sent.things);
                self.bulletins.acknowledge(&sent.news);
                self.hud_news
                    .take_if(|(changed, _)| sent.has_hud && *changed <= sent.tick);
            } else {
                self.patches.retry(&sent.squares);
            }
        }
    }

    fn hud_if_due(&mut self, game: &Game, table: &Table) -> Option<Hud> {
        let now = game.tick();
        let seats = table.seats().filter_map(|(seat, seated)| {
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
            self.hud_news = Some((now, Repeat::default()));
        }
        let (_, repeat) = self
            .hud_news
            .as_mut()
            .filter(|(_, repeat)| repeat.is_due(now))?;
        repeat.note_sent(now);
        self.hud.clone()
    }
}
