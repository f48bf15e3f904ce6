//! Steers a raft between two rows of piles. Each pull takes it to one side as well as on, it glides
//! a long way, and it jams behind a pile. So a hauler thinks two pulls ahead, by a rough model.

use bevy::math::Vec2;
use tugpond_shared::aim::TONGUE_REACH;
use tugpond_shared::component::Bollard;
use tugpond_shared::state::PropId;
use tugpond_shared::surroundings::{Prop, Surroundings};
use tugpond_shared::units::{Direction, TILE, Ticks, Tile};

use crate::bots::hauler::pilot::{GLANCE, Outcome, Pilot, Setback};
use crate::bots::hauler::view::View;

/// How many pulls a crossing may take.
const MAX_PULLS: u32 = 16;
/// The model's step, in seconds, and the lengths of pull that are tried, in steps.
const STEP: f32 = 0.1;
const PULLS: [u32; 5] = [2, 4, 6, 9, 14];
/// Seconds from shooting the tongue until it reels, on a link without lag.
const WIND_UP: f32 = 0.3;
/// What reeling does to a raft, in world units and seconds.
const THRUST: f32 = 6.5 * TILE;
const TOP_SPEED: f32 = 3.5 * TILE;
/// The share of its speed that the water takes in a second.
const DRAG: f32 = 1.3;
/// World units between the middles of a raft and a pile that it touches.
const CLEARANCE: f32 = TILE;
/// World units from the middle of the channel within which it clears the piles.
const LEEWAY: f32 = 0.6 * TILE;
/// A second is worth this many world units of progress.
const HASTE: f32 = 0.5 * TILE;

pub(super) struct Channel {
    raft: PropId,
    origin: Vec2,
    heading: Vec2,
}

/// A raft in the model.
#[derive(Clone, Copy)]
struct Drift {
    position: Vec2,
    velocity: Vec2,
    seconds: f32,
}

impl Channel {
    /// It runs that way through `tile`.
    pub(super) fn new(raft: PropId, tile: Tile, way: Direction) -> Channel {
        Channel {
            raft,
            origin: tile.centre(),
            heading: way.vector(),
        }
    }

    /// The last anchor may still be on the tongue, which keeps the raft from drifting off again.
    pub(super) async fn follow(
        &self,
        pilot: &Pilot,
        has_arrived: impl Fn(&View) -> bool,
    ) -> Outcome {
        for _ in 0..MAX_PULLS {
            if has_arrived(&pilot.view()) {
                return Ok(());
            }
            let drift = self.cast_off(pilot).await?;
            let pull = self.best_pull(&pilot.view(), drift);
            let Some((anchor, steps)) = pull.filter(|_| !has_arrived(&pilot.view())) else {
                continue;
            };
            let pull = async {
                pilot.stick(anchor).await?;
                let time = Ticks::from_seconds(steps as f32 * STEP - STEP);
                pilot.reel_until(time, &has_arrived).await
            };
            match pull.await {
                Ok(()) | Err(Setback::LostHold | Setback::TimedOut) => {}
                Err(setback) => return Err(setback),
            }
        }
        Err(Setback::NoWay)
    }

    /// Lets go, and watches how the raft moves.
    async fn cast_off(&self, pilot: &Pilot) -> Outcome<Drift> {
        let sighting = || {
            let view = pilot.view();
            let raft = view.prop(self.raft).ok_or(Setback::Gone)?;
            Ok((view.confirmed, raft.position))
        };
        pilot.let_go().await?;
        let (then, was) = sighting()?;
        pilot.confirm(then + GLANCE).await?;
        let (now, position) = sighting()?;
        Ok(Drift {
            position,
            velocity: (position - was) / now.since(then).seconds(),
            seconds: 0.0,
        })
    }

    /// What to pull on, and for how many steps.
    fn best_pull(&self, view: &View, drift: Drift) -> Option<(PropId, u32)> {
        let anchors: Vec<&Prop> = (view.things.iter())
            .filter(|thing| thing.has::<Bollard>())
            .filter(|thing| thing.position.distance(drift.position) < 2.0 * TONGUE_REACH)
            .collect();
        let piles: Vec<Vec2> = anchors.iter().map(|anchor| anchor.position).collect();
        // It sees the raft late, and waits to see its tongue stick before it reels.
        let lag = view.now.since(view.confirmed).seconds();
        let pull = |from: Drift, anchor, steps| {
            let ready = from.run(None, ((WIND_UP + 2.0 * lag) / STEP) as u32, &piles);
            ready.run(Some(anchor), steps, &piles).run(None, 1, &piles)
        };
        let outlook = |first: Drift| {
            (piles
                .iter()
                .filter(|pile| pile.distance(first.position) < TONGUE_REACH))
            .flat_map(|pile| PULLS.map(|steps| self.worth(pull(first, *pile, steps))))
            .fold(self.worth(first), f32::max)
        };
        (anchors.iter())
            .filter(|anchor| view.aim_at(anchor.handle).is_some())
            .flat_map(|anchor| PULLS.map(|steps| (anchor, steps)))
            .map(|(anchor, steps)| {
                let first = pull(drift, anchor.position, steps);
                // The second pull may never come off, so the first must be worth something itself.
                (
                    outlook(first) + self.worth(first) / 4.0,
                    anchor.handle,
                    steps,
                )
            })
            .max_by(|a, b| a.0.total_cmp(&b.0))
            .map(|(_, anchor, steps)| (anchor, steps))
    }

    fn worth(&self, drift: Drift) -> f32 {
        let rest = drift.position + drift.velocity / DRAG / 2.0 - self.origin;
        let astray = (self.heading.perp_dot(rest).abs() - LEEWAY).max(0.0);
        self.heading.dot(rest) - 1.5 * astray - HASTE * drift.seconds
    }
}

impl Drift {
    fn run(mut self, anchor: Option<Vec2>, steps: u32, piles: &[Vec2]) -> Drift {
        for _ in 0..steps {
            let way = anchor.map_or(Vec2::ZERO, |at| (at - self.position).normalize_or_zero());
            let velocity = (self.velocity + way * THRUST * STEP) / (1.0 + DRAG * STEP);
            self.velocity = velocity.clamp_length_max(TOP_SPEED);
            self.position += self.velocity * STEP;
            for pile in piles {
                if pile.distance_squared(self.position) < CLEARANCE * CLEARANCE {
                    let outwards = (self.position - *pile).normalize_or_zero();
                    self.position = *pile + outwards * CLEARANCE;
                    self.velocity -= outwards * self.velocity.dot(outwards).min(0.0);
                }
            }
        }
        self.seconds += steps as f32 * STEP;
        self
    }
}
