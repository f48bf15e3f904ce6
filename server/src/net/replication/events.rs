//! The splashes and effects in a client's view, kept until it has acknowledged them.

use std::collections::VecDeque;

use tugpond_shared::message::{News, Snapshot};
use tugpond_shared::protocol::SnapshotWriter;
use tugpond_shared::units::Tick;

use super::Frame;
use super::deliveries::Deliveries;
use super::resend::Resend;
use super::view::View;

struct PendingNews {
    tick: Tick,
    news: News,
    resend: Resend,
}

#[derive(Default)]
pub(super) struct EventReplication {
    /// Newest first.
    unacknowledged: VecDeque<PendingNews>,
    gathered: Option<Tick>,
}

impl EventReplication {
    /// Takes in what has happened since the last snapshot. True if the client may miss a splash.
    pub(super) fn gather(
        &mut self,
        frame: &Frame,
        views: &[View],
        deliveries: &Deliveries,
        scratch: &mut Vec<u32>,
    ) -> bool {
        let mut has_lost_splashes = false;
        self.unacknowledged.retain_mut(|pending| {
            if pending.resend.has_arrived(deliveries) {
                return false;
            }
            let is_stale = frame.now.since(pending.tick) > News::LIFE;
            has_lost_splashes |= is_stale && !pending.news.splashes.is_empty();
            !is_stale
        });
        let gathered = self.gathered.replace(frame.now);
        for events in (frame.events).after(gathered.unwrap_or(frame.now - Snapshot::INTERVAL)) {
            let (news, has_too_many) = events.news_for(views, scratch);
            has_lost_splashes |= has_too_many;
            if !(news.splashes.is_empty() && news.effects.is_empty()) {
                self.unacknowledged.push_front(PendingNews {
                    tick: events.tick,
                    news,
                    resend: Resend::default(),
                });
            }
        }
        has_lost_splashes
    }

    /// Adds what is due and fits.
    pub(super) fn fill(&mut self, now: Tick, snapshot: &mut SnapshotWriter) {
        for pending in (self.unacknowledged.iter_mut()).filter(|it| it.resend.is_due(now)) {
            pending.news.age = now.since(pending.tick);
            if !snapshot.add_news(&pending.news) {
                break;
            }
            pending.resend.note_sent(now);
        }
    }
}
