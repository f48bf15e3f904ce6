//! Which of a level's hints and clues each frog is at.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use bevy::prelude::*;
use tugpond_shared::effect::EffectKind;
use tugpond_shared::level::Object;
use tugpond_shared::message::Seat;
use tugpond_shared::scene::GameScene;
use tugpond_shared::status::Phase;
use tugpond_shared::units::{TILE, Tick, Ticks};

use crate::base::current_scene::{Announced, CurrentScene, Happened};
use crate::base::mode_traits::ModeTraits;
use crate::play::SecondFrog;

/// More would hide too much of a view.
const MAX_TEXTS: usize = 2;
/// A team that has reached no checkpoint for this many seconds is briefly told how to go back.
const REMINDER_PERIOD: f32 = 90.0;
const REMINDER_SECONDS: f32 = 6.0;
const REMINDER: &str = "Stuck? Hold {back} to put everything back as it was at the checkpoint.";

#[derive(Resource, Default)]
pub(super) struct NearbyHints {
    /// By seat: the index of an object, and the tick at which the frog came to it.
    reached: [Option<(usize, Tick)>; Seat::ALL.len()],
    /// By the index of a clue: how long frogs have been near it since the last checkpoint.
    stuck: BTreeMap<usize, Ticks>,
    since_checkpoint: Ticks,
    updated: Option<Tick>,
}

impl NearbyHints {
    /// The texts for a view of these seats, each once, in the level's order. Frogs with different
    /// jobs may be at different hints, and those that were come to last are shown.
    pub(super) fn texts(
        &self,
        scene: &GameScene,
        seats: impl Iterator<Item = Seat>,
    ) -> Vec<String> {
        let mut reached: Vec<_> = seats
            .filter_map(|seat| self.reached[seat.index()])
            .collect();
        reached.sort_by_key(|(_, since)| Reverse(*since));
        let mut shown = BTreeSet::new();
        for (index, _) in reached {
            if shown.len() < MAX_TEXTS {
                shown.insert(index);
            }
        }
        let texts = shown.into_iter().filter_map(|index| {
            match scene.level.as_ref()?.objects.get(index)? {
                Object::Hint { text, .. } => Some(text.clone()),
                Object::Clue { text, .. } => Some(format!("Clue: {text}")),
                _ => None,
            }
        });
        let mut texts: Vec<String> = texts.collect();
        texts.dedup();
        texts
    }

    pub(super) fn reminder(&self, scene: &GameScene) -> Option<&'static str> {
        let seconds = self.since_checkpoint.seconds();
        let is_due = seconds >= REMINDER_PERIOD && seconds % REMINDER_PERIOD < REMINDER_SECONDS;
        let can_go_back =
            ModeTraits::of(scene.mode).has_checkpoints() && scene.team.phase == Phase::Playing;
        (is_due && can_go_back).then_some(REMINDER)
    }

    fn update(&mut self, scene: &GameScene, is_alone: bool) {
        let now = scene.now.tick;
        let elapsed = now.since(self.updated.replace(now).unwrap_or(now));
        self.since_checkpoint.0 = self.since_checkpoint.0.saturating_add(elapsed.0);
        let level = scene
            .level
            .as_ref()
            .filter(|_| scene.team.phase == Phase::Playing);
        let objects = level.map_or(&[][..], |level| &level.objects);
        let mut offered = Vec::new();
        for (index, object) in objects.iter().enumerate() {
            let (at, radius, text, wait) = match object {
                Object::Hint { at, radius, text } => (at.position(), radius * TILE, text, None),
                Object::Clue {
                    at,
                    radius,
                    text,
                    after,
                } => (at.position(), radius * TILE, text, Some(*after)),
                _ => continue,
            };
            let is_due = wait.is_none_or(|seconds| {
                let stuck = self.stuck.entry(index).or_default();
                if scene
                    .seats
                    .iter()
                    .any(|frog| frog.position.distance(at) <= radius)
                {
                    stuck.0 = stuck.0.saturating_add(elapsed.0);
                }
                *stuck >= Ticks::from_seconds(seconds.into())
            });
            if is_due && (is_alone || !text.contains("{swap}")) {
                offered.push((index, at, radius, wait.is_some()));
            }
        }
        for (seat, reached) in Seat::ALL.into_iter().zip(&mut self.reached) {
            let nearest = scene.seat(seat).and_then(|frog| {
                let in_range = offered
                    .iter()
                    .filter(|(_, at, radius, _)| frog.position.distance(*at) <= *radius);
                // A clue that is due goes before any hint.
                in_range.min_by_key(|(_, at, _, is_clue)| {
                    (!is_clue, frog.position.distance(*at) as u32)
                })
            });
            let index = nearest.map(|(index, ..)| *index);
            if index != reached.map(|(index, _)| index) {
                *reached = index.map(|index| (index, now));
            }
        }
    }
}

pub(super) fn follow(
    current: CurrentScene,
    second: Res<SecondFrog>,
    mut announced: MessageReader<Announced>,
    mut happened: MessageReader<Happened>,
    mut hints: ResMut<NearbyHints>,
) {
    let checkpoints = happened
        .read()
        .filter(|Happened(effect)| effect.kind == EffectKind::CheckpointReached);
    let levels = announced
        .read()
        .filter(|announced| announced.is_new_level());
    if levels.count() + checkpoints.count() > 0 {
        *hints = default();
    }
    if let Some(scene) = current.scene().filter(|scene| !scene.seats.is_empty()) {
        hints.update(scene, second.active().is_some());
    }
}

#[cfg(test)]
mod tests {
    use std::sync::Arc;

    use tugpond_shared::level::Level;
    use tugpond_shared::scene::SeatView;
    use tugpond_shared::state::{PlayerId, PropId, ThingId};
    use tugpond_shared::status::Mode;
    use tugpond_shared::traffic::LaneClock;
    use tugpond_shared::units::Tile;

    use super::*;

    const LEVEL: &str = "version = 2\nname = 'Riddle'\nmap = '''
..............
..............
..............
..............
..............
'''
objects = [
    { kind = 'start', at = [1, 1] }, { kind = 'home_pond', at = [11, 2] },
    { kind = 'hint', at = [1, 1], radius = 2, text = 'Hop' },
    { kind = 'hint', at = [7, 1], radius = 2, text = 'Press {swap}' },
    { kind = 'clue', at = [1, 1], radius = 2, after = 10, text = 'Answer' },
]";

    #[test]
    fn an_answer_waits_until_frogs_have_been_near_it_for_long_enough() {
        let level = Level::parse(LEVEL).unwrap();
        let mut scene = GameScene::new(level.map(), level.traffic(LaneClock::starting(Tick(0))));
        scene.level = Some(Arc::new(level));
        let mut hints = NearbyHints::default();
        let mut stay = |column, seconds, is_alone| {
            scene.seats = vec![SeatView {
                seat: Seat::ALL[0],
                player: PlayerId(0),
                frog: PropId::Thing(ThingId(0)),
                position: Tile::new(column, 1).centre(),
                status: default(),
                target: None,
            }];
            scene.now.tick = scene.now.tick + Ticks::from_seconds(seconds);
            hints.update(&scene, is_alone);
            hints.texts(&scene, Seat::ALL.into_iter()).concat()
        };
        assert_eq!(stay(1, 0.0, false), "Hop");
        assert_eq!(stay(1, 9.0, false), "Hop");
        assert_eq!(stay(7, 60.0, false), "");
        assert_eq!(stay(7, 0.0, true), "Press {swap}");
        assert_eq!(stay(1, 0.5, false), "Hop");
        assert_eq!(stay(1, 0.5, false), "Clue: Answer");
    }

    #[test]
    fn a_shared_view_shows_each_hint_once_and_only_the_latest_two() {
        let level = Level::parse(LEVEL).unwrap();
        let mut scene = GameScene::new(level.map(), level.traffic(LaneClock::starting(Tick(0))));
        scene.level = Some(Arc::new(level));
        let texts = |objects: [usize; 4]| {
            let reached = std::array::from_fn(|seat| Some((objects[seat], Tick(seat as u64))));
            NearbyHints {
                reached,
                ..default()
            }
            .texts(&scene, Seat::ALL.into_iter())
        };
        assert_eq!(texts([2, 2, 2, 2]), ["Hop"]);
        assert_eq!(texts([3, 4, 2, 2]), ["Hop", "Clue: Answer"]);
    }

    #[test]
    fn only_a_team_with_checkpoints_is_reminded_of_them_and_only_now_and_then() {
        let level = Level::parse(LEVEL).unwrap();
        let mut scene = GameScene::new(level.map(), level.traffic(LaneClock::starting(Tick(0))));
        let mut is_reminded = |mode, seconds| {
            scene.mode = mode;
            let hints = NearbyHints {
                since_checkpoint: Ticks::from_seconds(seconds),
                ..default()
            };
            hints.reminder(&scene).is_some()
        };
        assert_eq!(
            [1.0, 91.0, 100.0, 181.0].map(|seconds| is_reminded(Mode::Together, seconds)),
            [false, true, false, true]
        );
        assert!(!is_reminded(Mode::Campaign, 91.0));
    }
}
