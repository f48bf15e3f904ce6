//! The recent states of one thing: baselines for deltas, and points to interpolate between.

use std::collections::VecDeque;

use bevy::math::Vec2;

use crate::message::Snapshot;
use crate::state::Thing;
use crate::traffic::Moment;
use crate::units::{Point, TILE, Tick, Ticks};

/// However long a crowd has starved a thing, it glides to its new place within this time.
const LONGEST_GLIDE: Ticks = Ticks(20);
/// Nothing moves this far, in world units, between two updates: it was put there.
pub(super) const TELEPORT: f32 = 3.0 * TILE;

struct Sample {
    /// The last tick at which the thing is known to have been as in the sample before.
    rested_until: Tick,
    tick: Tick,
    thing: Thing,
}

pub(super) struct Track {
    /// Oldest first, and never empty.
    samples: VecDeque<Sample>,
    born: Tick,
    pub gone: Option<Tick>,
}

/// A thing part of the way from one state to the next.
#[derive(Clone, Copy)]
pub(super) struct Blend<'a> {
    pub from: &'a Thing,
    pub to: &'a Thing,
    pub share: f32,
    /// The whole ticks that have passed since `from`.
    pub elapsed: Ticks,
}

impl Blend<'_> {
    pub(super) fn position(&self) -> Vec2 {
        between(self.from.position, self.to.position, self.share)
    }
}

/// Unlike `lerp`, exact where the two are equal, so that what rests does not shimmer.
pub(super) fn between(from: Point, to: Point, share: f32) -> Vec2 {
    from.vector() + (to.vector() - from.vector()) * share
}

impl Track {
    pub(super) fn new(tick: Tick, thing: Thing) -> Track {
        Track {
            samples: [Sample {
                rested_until: tick,
                tick,
                thing,
            }]
            .into(),
            born: tick,
            gone: None,
        }
    }

    pub(super) fn newest(&self) -> &Thing {
        &self.samples[self.samples.len() - 1].thing
    }

    pub(super) fn baseline(&self, tick: Tick) -> Option<&Thing> {
        let sample = self.samples.iter().find(|sample| sample.tick == tick)?;
        Some(&sample.thing)
    }

    /// `confirmed` is the last snapshot that would have mentioned any change.
    pub(super) fn push(&mut self, tick: Tick, thing: Thing, confirmed: Tick) {
        let last = self.samples.back().map_or(tick, |sample| sample.tick);
        let rested_until = last.max(confirmed).max(tick - LONGEST_GLIDE);
        if self.samples.len() > Snapshot::BASELINE_DEPTH {
            self.samples.pop_front();
        }
        self.samples.push_back(Sample {
            rested_until,
            tick,
            thing,
        });
    }

    /// Drops the samples that no moment from `tick` on needs.
    pub(super) fn forget_before(&mut self, tick: Tick) {
        while self.samples.get(1).is_some_and(|next| next.tick <= tick) {
            self.samples.pop_front();
        }
    }

    pub(super) fn exists_at(&self, tick: Tick) -> bool {
        self.born <= tick && self.gone.is_none_or(|gone| tick < gone)
    }

    pub(super) fn at(&self, moment: Moment) -> Blend<'_> {
        let after = self
            .samples
            .partition_point(|sample| sample.tick <= moment.tick);
        let from = &self.samples[after.saturating_sub(1)].thing;
        let next = self.samples.get(after).filter(|next| {
            next.rested_until <= moment.tick
                && from
                    .position
                    .vector()
                    .distance(next.thing.position.vector())
                    < TELEPORT
        });
        let Some(next) = next else {
            return Blend {
                from,
                to: from,
                share: 0.0,
                elapsed: Ticks(0),
            };
        };
        let elapsed = moment.tick.since(next.rested_until);
        let span = next.tick.since(next.rested_until).0.max(1);
        Blend {
            from,
            to: &next.thing,
            share: (elapsed.0 as f32 + moment.fraction) / span as f32,
            elapsed,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::state::ThingState;

    fn box_at(x: f32) -> Thing {
        Thing {
            position: Point::nearest(Vec2::X * x),
            state: ThingState::StoneBox,
        }
    }

    #[test]
    fn a_thing_rests_then_glides_and_does_not_slide_when_put_far_away() {
        let mut track = Track::new(Tick(10), box_at(0.0));
        track.push(Tick(102), box_at(8.0), Tick(100));
        track.push(Tick(104), box_at(900.0), Tick(102));
        let x = |tick| {
            track
                .at(Moment {
                    tick: Tick(tick),
                    fraction: 0.5,
                })
                .position()
                .x
        };
        assert_eq!(
            [60, 99, 100, 101, 103, 104].map(x),
            [0.0, 0.0, 2.0, 6.0, 8.0, 900.0]
        );
    }
}
