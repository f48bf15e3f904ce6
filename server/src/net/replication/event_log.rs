//! The splashes and effects of the last few ticks, sorted once so that each client finds its own
//! without looking through everybody's.

use std::collections::VecDeque;

use bevy::math::Vec2;
use tugpond_shared::effect::{Effect, EffectKind};
use tugpond_shared::message::News;
use tugpond_shared::state::PlayerId;
use tugpond_shared::units::{Point, Tick};
use tugpond_shared::water::Splash;

use super::view::View;
use crate::game::Game;

/// In a crowd, only so many of the others' effects are passed on from each tick.
const MAX_FOREIGN_EFFECTS: usize = 4;
/// More than a stalled server runs at once.
const KEPT_TICKS: usize = 20;

#[derive(Default)]
pub(super) struct EventLog {
    level_began: Tick,
    /// Oldest first.
    ticks: VecDeque<TickEvents>,
}

#[derive(Default)]
pub(super) struct TickEvents {
    pub tick: Tick,
    splashes: Vec<Splash>,
    effects: Vec<Effect>,
    splash_places: Places,
    /// Of those that others than their makers hear of.
    effect_places: Places,
    /// Sorted. Each has the effect's index.
    makers: Vec<(PlayerId, u32)>,
}

/// Positions with their indices, from the lowest to the highest.
#[derive(Default)]
struct Places(Vec<(Vec2, u32)>);

impl EventLog {
    /// Takes note of the tick that has just run.
    pub(super) fn record(&mut self, game: &Game) {
        if std::mem::replace(&mut self.level_began, game.level_began()) != self.level_began {
            self.ticks.clear();
        }
        let is_full = self.ticks.len() == KEPT_TICKS;
        let mut events = self.ticks.pop_front_if(|_| is_full).unwrap_or_default();
        events.fill(game.tick(), game.splashes(), game.effects());
        self.ticks.push_back(events);
    }

    /// Oldest first.
    pub(super) fn after(&self, tick: Tick) -> impl Iterator<Item = &TickEvents> {
        let newer = (self.ticks.iter().rev()).take_while(|events| events.tick > tick);
        self.ticks.range(self.ticks.len() - newer.count()..)
    }
}

impl TickEvents {
    /// What a client hears of this tick, and whether any splash in its views is left out of that.
    pub(super) fn news_for(&self, views: &[View], found: &mut Vec<u32>) -> (News, bool) {
        let mut news = News::default();
        self.splash_places.find(views, found);
        let has_too_many = found.len() > News::MAX_ITEMS;
        keep_first(found, News::MAX_ITEMS);
        (news.splashes).extend(found.iter().map(|index| self.splashes[*index as usize]));

        let effect = |index: &u32| self.effects[*index as usize];
        for player in views.iter().filter_map(|view| view.player) {
            let first = self.makers.partition_point(|(by, _)| *by < player);
            let own = self.makers[first..].iter().take_while(|it| it.0 == player);
            news.effects.extend(own.map(|(_, index)| effect(index)));
        }
        self.effect_places.find(views, found);
        if !news.effects.is_empty() {
            let is_own = |by| views.iter().any(|view| view.player == Some(by));
            found.retain(|index| !effect(index).by.is_some_and(is_own));
        }
        keep_first(found, MAX_FOREIGN_EFFECTS);
        news.effects.extend(found.iter().map(effect));
        news.effects.truncate(News::MAX_ITEMS);
        (news, has_too_many)
    }

    fn fill(&mut self, tick: Tick, splashes: &[Splash], effects: &[Effect]) {
        self.tick = tick;
        splashes.clone_into(&mut self.splashes);
        effects.clone_into(&mut self.effects);
        (self.splash_places).fill(splashes.iter().map(|splash| splash.at).zip(0..));
        let effects = effects.iter().zip(0..);
        let public =
            (effects.clone()).filter(|(it, _)| !matches!(it.kind, EffectKind::Echo { .. }));
        (self.effect_places).fill(public.map(|(effect, index)| (effect.at, index)));
        self.makers.clear();
        (self.makers).extend(effects.filter_map(|(effect, index)| Some((effect.by?, index))));
        self.makers.sort_unstable();
    }
}

impl Places {
    fn fill(&mut self, places: impl Iterator<Item = (Point, u32)>) {
        self.0.clear();
        (self.0).extend(places.map(|(at, index)| (at.vector(), index)));
        self.0
            .sort_unstable_by(|(a, _), (b, _)| a.y.total_cmp(&b.y));
    }

    /// Makes `found` the indices of those in any of `views`, each once.
    fn find(&self, views: &[View], found: &mut Vec<u32>) {
        found.clear();
        for (nth, View { area, .. }) in views.iter().enumerate() {
            let first = self.0.partition_point(|(at, _)| at.y < area.min.y);
            let band = self.0[first..].iter().take_while(|it| it.0.y <= area.max.y);
            let is_new = |at| !views[..nth].iter().any(|view| view.area.contains(at));
            let inside = band.filter(|(at, _)| area.contains(*at) && is_new(*at));
            found.extend(inside.map(|(_, index)| *index));
        }
    }
}

/// Leaves the earliest so many, in the order in which they happened.
fn keep_first(indices: &mut Vec<u32>, count: usize) {
    if indices.len() > count {
        indices.select_nth_unstable(count);
        indices.truncate(count);
    }
    indices.sort_unstable();
}
