//! How soon and how truly the three verbs answer, in the scenes that two autopilots play co-op levels by.

mod film;

use bevy::math::Vec3;
use tugpond_shared::hop::HOP_TICKS;
use tugpond_shared::level::NamedLevel;
use tugpond_shared::state::Condition;
use tugpond_shared::units::{TICK_SECONDS, TILE, Ticks};

use self::film::{Film, Frame};
use crate::autopilot::{Connection, Plan, play_online};

/// A button that has been down for so many frames is being held.
const TAP_FRAMES: usize = 14;
/// Anything that has not shown after so many frames counts as that late.
const PATIENCE: usize = 60;
/// World units by which a rope must move to be seen to.
const VISIBLE: f32 = 2.0;
/// A reel is timed only if its rope had been still for so many frames.
const STILL_FRAMES: usize = 6;
/// How late the server may make a press.
const LATEST_PRESS: Ticks = Ticks(12);
/// World units by which a hop must be off to be mispredicted.
const ASTRAY: f32 = TILE / 4.0;

#[derive(Clone, Copy, Debug, Default)]
pub struct Mean {
    pub sum: f64,
    pub count: u32,
}

impl Mean {
    fn add(&mut self, value: impl Into<f64>) {
        self.sum += value.into();
        self.count += 1;
    }

    /// Not a number if nothing was measured.
    pub fn get(self) -> f64 {
        self.sum / f64::from(self.count)
    }
}

#[derive(Debug, Default)]
pub struct Verbs {
    /// Each run that did not win, and why.
    pub failures: Vec<String>,
    pub tongue_delay_ms: Mean,
    pub stomp_delay_ms: Mean,
    pub reel_delay_ms: Mean,
    /// In tiles squared, of each frame in which the frog is reeled off its feet or skims.
    pub squared_reel_error: Mean,
    /// The shares of the shots at a highlight that stuck to something else, and to nothing.
    pub wrong_targets: Mean,
    pub missed_targets: Mean,
    /// The share of the presses, refused ones too, after which the frog was drawn astray.
    pub mispredicted_hops: Mean,
}

/// Plays each level once with each of the link's `seeds`.
pub fn measure(
    levels: &[NamedLevel],
    connection: Connection,
    seeds: std::ops::Range<u64>,
) -> Verbs {
    let mut verbs = Verbs::default();
    for named in levels {
        let plan = Plan::for_level(&named.id).expect("a built-in level has a plan");
        for seed in seeds.clone() {
            let mut films: [Film; 2] = Default::default();
            let verdict = play_online(named, &plan, (connection, seed), |stepper, presses| {
                for (film, (client, input)) in films.iter_mut().zip(presses) {
                    film.record(stepper, client, input);
                }
            });
            (verbs.failures).extend(
                verdict
                    .err()
                    .map(|why| format!("{} with seed {seed}: {why}", named.id)),
            );
            films.iter().for_each(|film| verbs.add(film));
        }
    }
    verbs
}

impl Verbs {
    pub fn reel_error_tiles(&self) -> f64 {
        self.squared_reel_error.get().sqrt()
    }

    fn add(&mut self, film: &Film) {
        for frames in &film.ring_delays {
            self.stomp_delay_ms.add(milliseconds(*frames as usize));
        }
        let mut held = 0;
        for (index, [before, frame]) in film.frames.array_windows().enumerate() {
            let (earlier, later) = film.frames.split_at(index + 1);
            held = if frame.input.tongue { held + 1 } else { 0 };
            if held == 1 {
                self.add_shot(before, later, film);
            }
            if held == TAP_FRAMES {
                self.add_reel(earlier, later);
            }
            if frame.input.hop.is_some() && before.frog.is_standing() {
                self.add_hop(later, film);
            }
            self.add_error(frame, held >= TAP_FRAMES, film);
        }
    }

    fn add_shot(&mut self, before: &Frame, later: &[Frame], film: &Film) {
        let Some(highlighted) = before.target else {
            return;
        };
        let pressed = later[0].now.tick + Ticks(1);
        // The run has ended too soon to tell.
        if !film.truths.contains_key(&(pressed + LATEST_PRESS)) {
            return;
        }
        let stuck = (film.truths.range(pressed..=pressed + LATEST_PRESS))
            .find_map(|(_, (_, frog))| frog.tongue);
        self.wrong_targets
            .add(stuck.is_some_and(|stuck| stuck != highlighted));
        self.missed_targets.add(stuck.is_none());
        if stuck.is_some() {
            self.tongue_delay_ms
                .add(time_until(later, |frame| frame.tongue.is_some()));
        }
    }

    fn add_reel(&mut self, earlier: &[Frame], later: &[Frame]) {
        let mut recent = earlier
            .iter()
            .rev()
            .take(STILL_FRAMES)
            .map(|frame| frame.tongue.as_deref());
        let Some(Some(rope)) = recent.next() else {
            return;
        };
        let has_moved = |other: Option<&[Vec3]>| {
            other.is_none_or(|other| {
                rope.iter()
                    .zip(other)
                    .any(|(a, b)| a.distance(*b) >= VISIBLE)
            })
        };
        if !recent.any(has_moved) {
            self.reel_delay_ms.add(time_until(later, |frame| {
                has_moved(frame.tongue.as_deref())
            }));
        }
    }

    fn add_hop(&mut self, later: &[Frame], film: &Film) {
        // The first frame that is wholly after the landing, though another hop may begin in it.
        let landing = later[0].now.tick + Ticks(HOP_TICKS.into());
        let Some(frame) = later.iter().find(|frame| frame.now.tick >= landing) else {
            return;
        };
        let truth = film.truths.get(&(frame.now.tick + Ticks(1)));
        if let (Some((_, truth)), Some(error)) = (truth, error_of(frame, film)) {
            // A rider is drawn on its carrier, wherever that has drifted.
            let error = match (frame.frog.gait.ride, truth.gait.ride) {
                (Some(drawn), Some(truth)) if drawn.carrier == truth.carrier => {
                    drawn.offset.vector().distance(truth.offset.vector())
                }
                _ => error,
            };
            let stands = [frame.frog, *truth].map(|frog| frog.condition == Condition::Afoot);
            if truth.condition != Condition::Away {
                self.mispredicted_hops
                    .add(error > ASTRAY || stands[0] != stands[1]);
            }
        }
    }

    fn add_error(&mut self, frame: &Frame, is_held: bool, film: &Film) {
        let counts =
            film.truths
                .get(&frame.now.tick)
                .is_some_and(|(_, frog)| match frog.condition {
                    Condition::Skimming => true,
                    Condition::Skidding | Condition::Swimming { .. } => {
                        is_held && frog.tongue.is_some()
                    }
                    _ => false,
                });
        if let Some(error) = error_of(frame, film).filter(|_| counts) {
            self.squared_reel_error.add((error / TILE).powi(2));
        }
    }
}

/// World units from where the frog is drawn to where the server has it at the moment that is drawn.
fn error_of(frame: &Frame, film: &Film) -> Option<f32> {
    let [from, to] = [0, 1].map(|ahead| film.truths.get(&(frame.now.tick + Ticks(ahead))));
    Some(
        from?
            .0
            .lerp(to?.0, frame.now.fraction)
            .distance(frame.position),
    )
}

/// In milliseconds.
fn time_until(frames: &[Frame], shows: impl Fn(&Frame) -> bool) -> f32 {
    milliseconds(
        frames
            .iter()
            .take(PATIENCE)
            .position(shows)
            .unwrap_or(PATIENCE),
    )
}

fn milliseconds(frames: usize) -> f32 {
    frames as f32 * TICK_SECONDS * 1000.0
}
