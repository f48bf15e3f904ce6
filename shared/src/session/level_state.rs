//! All that a client knows about one level on one connection.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::controls::Controls;
use super::early_effects::EarlyEffects;
use super::forecast::{Command, Forecast, Outcome};
use super::landscape::Landscape;
use super::predicted_world::{Frog, Knowledge};
use super::prediction::Prediction;
use super::replica::Replica;
use super::shove::{Shove, Shoves};
use crate::effect::Effect;
use crate::hop::Footfall;
use crate::input::Input;
use crate::message::{Hud, News, Receipt, Seat, SeatStatus, Snapshot};
use crate::physics::{TickEvents, Wind};
use crate::state::ThingId;
use crate::status::{Mode, Phase, TeamStatus};
use crate::units::Tick;

const MAX_WAITING_EFFECTS: usize = 512;

pub(super) struct OwnFrog {
    pub status: SeatStatus,
    pub prediction: Option<Prediction>,
    wind: Wind,
}

pub(super) struct LevelState {
    pub knowledge: Knowledge,
    /// Where there is one, it takes the place of each frog's own prediction.
    pub forecast: Option<Forecast>,
    first: Option<Tick>,
    receipt: Option<Receipt>,
    team: TeamStatus,
    own: [Option<OwnFrog>; 4],
    /// The recent ticks whose news has been received.
    news_received: BTreeSet<Tick>,
    /// Effects that wait for the scene to reach their tick.
    effects: Vec<(Tick, Effect)>,
    early_effects: EarlyEffects,
}

impl LevelState {
    pub(super) fn new(mode: Mode, landscape: Arc<Landscape>, forecasts: bool) -> LevelState {
        let knowledge = Knowledge {
            mode,
            landscape,
            replica: Replica::default(),
            shoves: Shoves::default(),
            newest: None,
        };
        LevelState {
            forecast: forecasts.then(|| Forecast::new(&knowledge)),
            knowledge,
            first: None,
            receipt: None,
            team: TeamStatus::default(),
            own: Default::default(),
            news_received: BTreeSet::new(),
            effects: Vec::new(),
            early_effects: EarlyEffects::default(),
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
        if let Some(forecast) = &self.forecast {
            return Frog::of(forecast.thing(own.status.frog, tick)?);
        }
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
            let is_predicted = |own: &OwnFrog| self.forecast.is_some() || own.prediction.is_some();
            let is_ahead = (self.own_frogs())
                .any(|own| Some(own.status.player) == effect.by && is_predicted(own));
            if is_ahead && self.early_effects.confirm(tick, effect) {
                continue;
            }
            let due = if is_ahead { Tick(0) } else { tick };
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
        let own: Vec<_> = (self
            .own_frogs()
            .map(|own| (own.status.seat, own.status.frog)))
        .collect();
        if let Some(forecast) = &mut self.forecast {
            return forecast.reconcile(
                tick,
                until,
                &self.knowledge,
                &own,
                commands(controls, self.team.phase),
            );
        }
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

    /// Predicts one more tick of the client's frogs, and tells what to play for it.
    pub(super) fn predict(&mut self, tick: Tick, controls: &[Controls; 4]) -> TickEvents {
        let commands = commands(controls, self.team.phase);
        let outcomes = match &mut self.forecast {
            Some(forecast) => forecast.extend(tick, &self.knowledge, commands),
            None => Seat::ALL
                .map(|seat| self.predict_hop(seat, tick, commands(tick)[seat.index()].input)),
        };
        let mut events = TickEvents::default();
        for (own, mut outcome) in self.own.iter_mut().zip(outcomes) {
            let Some(own) = own else { continue };
            if let Some((stone, to)) = outcome.pushed
                && let Some(shove) = Shove::new(stone, to, &self.knowledge.predict(tick))
            {
                self.knowledge.shoves.add(shove);
            }
            if let Some(at) = outcome.stomped
                && own.wind.spend(tick, self.knowledge.mode.move_rules())
            {
                outcome.events.stomp(own.status.player, at);
            }
            let TickEvents {
                mut effects,
                splashes,
            } = outcome.events;
            let predicted = effects.len();
            effects.retain(|effect| self.early_effects.predict(tick, *effect));
            if effects.len() == predicted {
                events.splashes.extend(splashes);
            }
            events.effects.extend(effects);
        }
        events
    }

    fn predict_hop(&mut self, seat: Seat, tick: Tick, input: Input) -> Outcome {
        let mut outcome = Outcome::default();
        if let Some(prediction) =
            (self.own[seat.index()].as_mut()).and_then(|own| own.prediction.as_mut())
        {
            let (footfall, effect) = prediction.extend(input, &self.knowledge.predict(tick));
            if let Some(Footfall::Pushed { stone, to }) = footfall {
                outcome.pushed = Some((stone, to));
            }
            outcome.events.effects.extend(effect);
        }
        outcome
    }

    pub(super) fn apply_hud(&mut self, hud: &Hud) {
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
                        wind: same_frog
                            .as_ref()
                            .map(|before| before.wind)
                            .unwrap_or_default(),
                        prediction: same_frog.and_then(|before| before.prediction),
                    }
                });
        }
    }
}

/// What the server will take the seats to do in each tick.
fn commands(controls: &[Controls; 4], phase: Phase) -> impl Fn(Tick) -> [Command; 4] {
    move |tick| match phase {
        Phase::Playing => controls.each_ref().map(|controls| Command {
            input: controls.at(tick),
            highlight: controls.highlight(tick),
        }),
        Phase::Complete | Phase::GameOver | Phase::Waiting => Default::default(),
    }
}
