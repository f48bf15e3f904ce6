//! Tells what happens in a run, for the author of a plan.

use std::collections::BTreeMap;

use bevy::math::Vec2;
use tugpond_server::game::Game;
use tugpond_shared::effect::EffectKind;
use tugpond_shared::level::Place;
use tugpond_shared::state::{Condition, FrogState, PropId, ThingState};
use tugpond_shared::surroundings::{Prop, Surroundings};
use tugpond_shared::units::{Tick, Ticks};

use super::kind::Kind;
use super::picture::picture;
use super::run::Event;
use super::view::View;

/// The newtons at which a rope's replicated tension is full.
const FULL_TENSION: f32 = 150.0;

/// Turns a run's events into lines. Of things other than frogs and ropes it tells only changes.
#[derive(Default)]
pub struct Tracer {
    /// Also tell the state at this interval.
    pub every: Option<Ticks>,
    /// What was last told of each thing.
    told: BTreeMap<PropId, String>,
    /// The highest wave at each bell since the state was last told.
    peaks: BTreeMap<PropId, f32>,
}

impl Tracer {
    pub fn lines(&mut self, event: Event, game: &Game) -> Vec<String> {
        let time = game.tick().since(Tick(0));
        let lines = match event {
            Event::Finished { frog, line, step } => {
                let state = self.state(game);
                vec![format!("frog {frog} did line {line} {step:?} | {state}")]
            }
            Event::Look => return vec![picture(game)],
            Event::Swapped { frog } => vec![format!("swap to frog {frog}")],
            Event::Tick => {
                self.note_waves(game);
                let mut lines = notable_effects(game);
                if self
                    .every
                    .is_some_and(|every| time.0.is_multiple_of(every.0))
                {
                    lines.push(format!("| {}", self.state(game)));
                }
                lines
            }
        };
        let stamp = |line| format!("{:7.2} {line}", time.seconds());
        lines.into_iter().map(stamp).collect()
    }

    /// Everything, changed or not.
    pub fn final_state(&mut self, game: &Game) -> String {
        self.told.clear();
        self.state(game)
    }

    /// The frogs and ropes, and whatever else has changed since it was last told.
    fn state(&mut self, game: &Game) -> String {
        let view = View::of(game);
        let mut things = view.things.clone();
        things.sort_by_key(|prop| match prop.state {
            ThingState::Frog(frog) => (frog.player.0, prop.handle),
            _ => (u16::MAX, prop.handle),
        });
        let mut phrases = Vec::new();
        for prop in things {
            let Some(phrase) = self.describe(prop, &view) else {
                continue;
            };
            let is_news = self.told.insert(prop.handle, phrase.clone()).as_ref() != Some(&phrase);
            if is_news || matches!(prop.state, ThingState::Frog(_) | ThingState::Rope(_)) {
                phrases.push(phrase);
            }
        }
        self.peaks.clear();
        phrases.join("; ")
    }

    fn note_waves(&mut self, game: &Game) {
        for (id, thing) in game.things_in(game.map().bounds()) {
            if matches!(thing.state, ThingState::Bell(_)) {
                let peak = self.peaks.entry(PropId::Thing(id)).or_default();
                *peak = peak.max(game.water().roughness(thing.position.vector()));
            }
        }
    }

    fn describe(&self, prop: Prop, view: &View) -> Option<String> {
        let name = name_of(prop);
        if let Some(switch) = prop.state.switch() {
            let state = if switch.is_on { "ON, left" } else { "load" };
            let wave = (self.peaks.get(&prop.handle)).map(|peak| format!(", wave {peak:.2}"));
            let (link, gauge) = (switch.link, switch.gauge.fraction() * 100.0);
            let wave = wave.unwrap_or_default();
            return Some(format!("{link:?} {name} {state} {gauge:.0}%{wave}"));
        }
        if let Some(barrier) = prop.state.barrier() {
            let state = match (barrier.is_open, barrier.is_moving()) {
                (true, false) => "OPEN",
                (true, true) => "closing",
                (false, true) => "opening",
                (false, false) => "shut",
            };
            return Some(format!("{:?} {name} {state}", barrier.link));
        }
        match prop.state {
            ThingState::Frog(frog) => Some(format!("{name} {}", describe_frog(frog, view))),
            ThingState::Rope(rope) => {
                let [from, to] = rope.ends.map(|end| match end.and_then(|it| view.prop(it)) {
                    Some(end) => short_name(end.state),
                    None => "nothing".into(),
                });
                let kind = if rope.is_tongue { "tongue" } else { "rope" };
                let newtons = f32::from(rope.tension) / f32::from(u8::MAX) * FULL_TENSION;
                Some(format!("{kind} {from}-{to} {newtons:.0} N"))
            }
            ThingState::Post | ThingState::HomePond | ThingState::LaneGap(_) => None,
            ThingState::Bay { .. } | ThingState::Checkpoint { .. } => None,
            _ => Some(name),
        }
    }
}

fn describe_frog(frog: FrogState, view: &View) -> String {
    let mut text = format!("facing {:?}", frog.gait.facing).to_lowercase();
    if frog.condition != Condition::Afoot {
        text += &format!(" {:?}", frog.condition);
    }
    if let Some(carrier) = frog.gait.ride.and_then(|ride| view.prop(ride.carrier)) {
        text += &format!(" on {}", short_name(carrier.state));
    }
    if frog.gait.braced {
        text += " braced";
    }
    if frog.gait.strain.is_some() {
        text += " strained";
    }
    match (view.held(frog.player), view.target(frog.player)) {
        (Some(held), _) => text += &format!(" holds {}", name_of(held)),
        (None, Some(target)) => text += &format!(" (target {})", name_of(target)),
        (None, None) => {}
    }
    text
}

fn notable_effects(game: &Game) -> Vec<String> {
    use EffectKind::*;
    let effects = game.effects().iter();
    let notable = effects.filter(|it| !matches!(it.kind, Hop | Land | Spawned | TongueStuck));
    let lines = notable.map(|effect| {
        let by = effect.by.map(|player| format!(" by F{}", player.0 + 1));
        let (at, by) = (place(effect.at.vector()), by.unwrap_or_default());
        format!("  ! {:?} at {at}{by}", effect.kind)
    });
    lines.collect()
}

fn name_of(prop: Prop) -> String {
    format!("{} {}", short_name(prop.state), place(prop.position))
}

fn short_name(state: ThingState) -> String {
    match state {
        ThingState::Frog(frog) => format!("F{}", frog.player.0 + 1),
        _ => Kind::of(state).map_or("thing", |kind| kind.name).into(),
    }
}

fn place(position: Vec2) -> String {
    let Place(x, y) = Place::of(position);
    let [x, y] = [x, y].map(|tiles| (tiles * 10.0).round() / 10.0 + 0.0);
    format!("{x},{y}")
}
