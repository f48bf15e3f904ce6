//! The splashes and effects in a client's view, kept until it has acknowledged them.

use std::collections::VecDeque;

use tugpond_shared::effect::{Effect, EffectKind};
use tugpond_shared::message::{News, Snapshot};
use tugpond_shared::state::PlayerId;
use tugpond_shared::units::{Point, Tick};

use super::budget::ByteBudget;
use super::resend::Resend;
use super::view::View;
use crate::game::Game;

/// In a crowd, only so many of the others' effects are passed on from each tick.
const MAX_FOREIGN_EFFECTS: usize = 4;

struct PendingEvents {
    tick: Tick,
    news: News,
    resend: Resend,
}

#[derive(Default)]
pub(super) struct TickEvents {
    /// Newest first.
    unacknowledged: VecDeque<PendingEvents>,
    has_lost_splashes: bool,
}

impl TickEvents {
    /// Takes note of the tick that has just run.
    pub(super) fn gather(
        &mut self,
        game: &Game,
        views: &[View],
        is_own: impl Fn(PlayerId) -> bool,
    ) {
        let now = game.tick();
        let is_seen = |at: Point| views.iter().any(|view| view.area.contains(at.vector()));
        let mut splashes = game.splashes().iter().filter(|splash| is_seen(splash.at));
        let is_ours = |effect: &&Effect| effect.by.is_some_and(&is_own);
        let foreign = game.effects().iter().filter(|effect| {
            is_seen(effect.at)
                && !is_ours(effect)
                && !matches!(effect.kind, EffectKind::Echo { .. })
        });
        let effects = game
            .effects()
            .iter()
            .filter(is_ours)
            .chain(foreign.take(MAX_FOREIGN_EFFECTS));
        let news = News {
            splashes: splashes.by_ref().take(News::MAX_ITEMS).copied().collect(),
            effects: effects.take(News::MAX_ITEMS).copied().collect(),
            ..News::default()
        };
        self.has_lost_splashes |= splashes.next().is_some();
        if news != News::default() {
            self.unacknowledged.push_front(PendingEvents {
                tick: now,
                news,
                resend: Resend::default(),
            });
        }
        while let Some(stale) = self
            .unacknowledged
            .pop_back_if(|oldest| now.since(oldest.tick) > News::LIFE)
        {
            self.has_lost_splashes |= !stale.news.splashes.is_empty();
        }
    }

    /// Adds what is due and fits the budget, and returns its ticks for acknowledging.
    pub(super) fn fill(&mut self, snapshot: &mut Snapshot, budget: &mut ByteBudget) -> Vec<Tick> {
        let now = snapshot.tick;
        let mut sent = Vec::new();
        for pending in self
            .unacknowledged
            .iter_mut()
            .filter(|pending| pending.resend.is_due(now))
        {
            pending.news.age = now.since(pending.tick);
            if !budget.spend(budget.protocol.news_size(&pending.news)) {
                break;
            }
            snapshot.news.push(pending.news.clone());
            pending.resend.note_sent(now);
            sent.push(pending.tick);
        }
        sent
    }

    pub(super) fn acknowledge(&mut self, ticks: &[Tick]) {
        self.unacknowledged
            .retain(|pending| !ticks.contains(&pending.tick));
    }

    /// Whether the client may have missed a splash since this was last asked.
    pub(super) fn take_losses(&mut self) -> bool {
        std::mem::take(&mut self.has_lost_splashes)
    }
}
