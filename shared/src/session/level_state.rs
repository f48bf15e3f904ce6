//! All that a client knows about one level on one connection.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::controls::Controls;
use super::landscape::Landscape;
use super::predicted_world::{Frog, Knowledge};
use super::prediction::Prediction;
use super::replica::Replica;
use super::shove::{Shove, Shoves};
use crate::effect::Effect;
use crate::hop::Footfall;
use crate::input::Input;
use crate::message::{Hud, News, Receipt, Seat, SeatStatus, Snapshot};
use crate::state::ThingId;
use crate::status::{Mode, Phase, TeamStatus};
use crate::units::Tick;

const MAX_WAITING_EFFECTS: usize = 512;

pub(super) struct OwnFrog {
    pub status: SeatStatus,
    pub prediction: Option<Prediction>,
}

pub(super) struct LevelState {
    pub knowledge: Knowledge,
    first: Option<Tick>,
    receipt: Option<Receipt>,
    team: TeamStatus,
    own: [Option<OwnFrog>; 4],
    /// The recent ticks whose news has been received.
    news_received: BTreeSet<Tick>,
    /// Effects that wait for the scene to reach their tick.
    effects: Vec<(Tick, Effect)>,
}

impl LevelState {
    pub(super) fn new(mode: Mode, landscape: Arc<Landscape>) -> LevelState {
        LevelState {
            knowledge: Knowledge {
                mode,
                landscape,
                replica: Replica::default(),
                shoves: Shoves::default(),
                newest: None,
            },
            first: None,
            receipt: None,
            team: TeamStatus::default(),
            own: Default::default(),
            news_received: BTreeSet::new(),
            effects: Vec::new(),
        }
    }

    /// The tick of the first snapshot.
    pub(super) fn first(&self) -> Option<Tick> {
        self.first
    }

    pub(super) fn newest(&self) -> Option<Tick> {
        self.knowledge.newest
    }

    pub(super) fn receipt(&self) -> Option<Receipt> {
        self.receipt
    }

    pub(super) fn team(&self) -> TeamStatus {
        self.team
    }

    pub(super) fn own_frogs(&self) -> impl Iterator<Item = &OwnFrog> {
        self.own.iter().flatten()
    }

    pub(super) fn own(&self, id: ThingId) -> Option<&OwnFrog> {
        self.own_frogs().find(|own| own.status.frog == id)
    }

    /// A seat's frog as the screen has it at `tick`.
    pub(super) fn frog(&self, seat: Seat, tick: Tick) -> Option<Frog> {
        let own = self.own[seat.index()].as_ref()?;
        match &own.prediction {
            Some(prediction) => Some(prediction.at(tick)),
            None => Frog::of(
                self.knowledge
                    .replica
                    .track(own.status.frog)?
                    .at(tick.into())
                    .from,
            ),
        }
    }

    /// Takes in a snapshot that is newer than any before. `drawn` is the tick of the scene.
    pub(super) fn apply(&mut self, snapshot: &Snapshot, drawn: Tick) {
        self.knowledge.shoves.forget_before(drawn);
        self.first.get_or_insert(snapshot.tick);
        self.knowledge.newest = Some(snapshot.tick);
        if self.knowledge.replica.apply(snapshot, drawn) {
            self.receipt = Some(Receipt::adding(self.receipt, snapshot.tick));
        }
        if let Some(hud) = &snapshot.hud {
            self.apply_hud(hud);
        }
        while self
            .news_received
            .first()
            .is_some_and(|tick| snapshot.tick.since(*tick) > News::LIFE)
        {
            self.news_received.pop_first();
        }
    }

    /// Queues the effects of `news` from `tick`. False if it is a repeat.
    pub(super) fn receive_news(&mut self, tick: Tick, news: &News) -> bool {
        if news.age > News::LIFE || !self.news_received.insert(tick) {
            return false;
        }
        for &effect in news.effects.iter().take(News::MAX_ITEMS) {
            let own = self
                .own
                .iter_mut()
                .flatten()
                .find(|own| Some(own.status.player) == effect.by);
            let due = match own.and_then(|own| own.prediction.as_mut()) {
                Some(prediction) => {
                    if prediction.was_predicted(tick, effect.kind) {
                        continue;
                    }
                    Tick(0)
                }
                None => tick,
            };
            if self.effects.len() < MAX_WAITING_EFFECTS {
                self.effects.push((due, effect));
            }
        }
        true
    }

    pub(super) fn take_effects(&mut self, drawn: Tick) -> impl Iterator<Item = Effect> {
        (self.effects.extract_if(.., move |(tick, _)| *tick <= drawn)).map(|(_, effect)| effect)
    }

    /// Restarts the predictions from the newest snapshot, and counts those that had missed.
    pub(super) fn reconcile(&mut self, controls: &[Controls; 4], until: Tick) -> u64 {
        let Some(tick) = self.knowledge.newest else {
            return 0;
        };
        let world = self.knowledge.predict(tick);
        let idle = Controls::default();
        let mut misses = 0;
        for own in self.own.iter_mut().flatten() {
            let track = self.knowledge.replica.track(own.status.frog);
            let Some(frog) = track.and_then(|track| Frog::of(track.newest())) else {
                own.prediction = None;
                continue;
            };
            let controls = match self.team.phase {
                Phase::Playing => &controls[own.status.seat.index()],
                Phase::Complete | Phase::GameOver | Phase::Waiting => &idle,
            };
            let prediction = own
                .prediction
                .get_or_insert_with(|| Prediction::new(tick, frog));
            misses += u64::from(prediction.reconcile(frog, world, controls, until));
        }
        misses
    }

    /// Predicts one more tick of a seat's frog, and tells what to play for it.
    pub(super) fn predict(&mut self, seat: Seat, tick: Tick, input: Input) -> Option<Effect> {
        let world = self.knowledge.predict(tick);
        let input = if self.team.phase == Phase::Playing {
            input
        } else {
            Input::default()
        };
        let prediction = self.own[seat.index()].as_mut()?.prediction.as_mut()?;
        let (footfall, effect) = prediction.extend(input, &world);
        if let Some(Footfall::Pushed { stone, to }) = footfall
            && let Some(shove) = Shove::new(stone, to, &world)
        {
            self.knowledge.shoves.add(shove);
        }
        effect
    }

    fn apply_hud(&mut self, hud: &Hud) {
        self.team = hud.team;
        for (own, seat) in self.own.iter_mut().zip(Seat::ALL) {
            let before = own.take();
            *own = hud
                .seats
                .iter()
                .find(|status| status.seat == seat)
                .map(|&status| {
                    let same_frog = before.filter(|before| before.status.frog == status.frog);
                    OwnFrog {
                        status,
                        prediction: same_frog.and_then(|before| before.prediction),
                    }
                });
        }
    }
}
