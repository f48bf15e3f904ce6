//! The splashes and effects in a client's view, kept until it has heard of them.

use std::collections::VecDeque;

use tugpond_shared::codec;
use tugpond_shared::effect::{Effect, EffectKind};
use tugpond_shared::message::{News, Snapshot};
use tugpond_shared::state::PlayerId;
use tugpond_shared::units::{Point, Tick};

use super::repeat::Repeat;
use super::things::View;
use crate::game::Game;

/// In a crowd, only so many of the others' effects are passed on from each tick.
const MAX_FOREIGN_EFFECTS: usize = 4;

struct Bulletin {
    tick: Tick,
    news: News,
    repeat: Repeat,
}

#[derive(Default)]
pub(super) struct Bulletins {
    /// Newest first.
    unheard: VecDeque<Bulletin>,
    has_lost_splashes: bool,
}

impl Bulletins {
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
            self.unheard.push_front(Bulletin {
                tick: now,
                news,
                repeat: Repeat::default(),
            });
        }
        while let Some(stale) = self
            .unheard
            .pop_back_if(|oldest| now.since(oldest.tick) > News::LIFE)
        {
            self.has_lost_splashes |= !stale.news.splashes.is_empty();
        }
    }

    /// Adds what is due and fits in `room` bytes, and returns its ticks for acknowledging.
    pub(super) fn fill(&mut self, snapshot: &mut Snapshot, mut room: usize) -> Vec<Tick> {
        let now = snapshot.tick;
        let mut sent = Vec::new();
        for bulletin in self
            .unheard
            .iter_mut()
            .filter(|bulletin| bulletin.repeat.is_due(now))
        {
            let Some(left) = room.checked_sub(codec::size_of(&bulletin.news)) else {
                break;
            };
            room = left;
            snapshot.news.push(News {
                age: now.since(bulletin.tick),
                ..bulletin.news.clone()
            });
            bulletin.repeat.note_sent(now);
            sent.push(bulletin.tick);
        }
        sent
    }

    pub(super) fn acknowledge(&mut self, ticks: &[Tick]) {
        self.unheard
            .retain(|bulletin| !ticks.contains(&bulletin.tick));
    }

    /// Whether the client may have missed a splash since this was last asked.
    pub(super) fn take_losses(&mut self) -> bool {
        std::mem::take(&mut self.has_lost_splashes)
    }
}
