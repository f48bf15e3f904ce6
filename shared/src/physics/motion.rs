//! What a client needs, beyond their replicated states, to take up frogs and ropes in mid-move.

use bevy::math::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

use super::{Body, Skim, Tie, TiedRope, TongueButton, Yanked};
use crate::rope::{Rope, RopeMark, RopeSpec};
use crate::state::{PropId, RopeState, ThingId};
use crate::units::{Point, TILE, Tick, Ticks, Tile};

/// No more gates than this are taken to pinch one rope.
const MAX_PINCHES: usize = 4;

/// `None` says that the server has stopped telling of the thing's motion.
pub type MotionUpdate = (ThingId, Option<Motion>);

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub enum Motion {
    Frog(FrogMotion),
    Rope(RopeMotion),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct FrogMotion {
    /// In whole world units a second.
    velocity: [i16; 2],
    button: TongueButton,
    yanked: u8,
    swing: Option<(ThingId, Tick)>,
}

impl FrogMotion {
    pub fn of(body: &Body, button: TongueButton, yanked: Yanked, skim: Skim) -> FrogMotion {
        FrogMotion {
            velocity: body.velocity.round().as_i16vec2().to_array(),
            button,
            yanked: yanked.0.0.try_into().unwrap_or(u8::MAX),
            swing: skim.swing,
        }
    }

    pub(crate) fn velocity(self) -> Vec2 {
        Vec2::from(self.velocity.map(f32::from))
    }

    pub(crate) fn parts(self) -> (TongueButton, Yanked, Skim) {
        let skim = Skim {
            swing: self.swing,
            ..Skim::default()
        };
        (self.button, Yanked(Ticks(self.yanked.into())), skim)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct RopeMotion {
    /// The rest length, in sixteenths of a world unit.
    length: u16,
    fastenings: [Fastening; 2],
    pinches: Vec<(Tile, RopeMark)>,
}

/// Where an end is fixed, on what the rope's state says that it is tied to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
enum Fastening {
    /// From the thing's centre, or for a peg from the world's origin.
    At(Point),
    Along(RopeMark),
}

impl RopeMotion {
    const STEPS_PER_UNIT: f32 = 16.0;

    pub fn of(tied: &TiedRope) -> RopeMotion {
        RopeMotion {
            length: (tied.rope.length() * Self::STEPS_PER_UNIT).round() as u16,
            fastenings: tied.ties.map(|tie| match tie {
                Tie::To { offset: at, .. } | Tie::Peg(at) => Fastening::At(Point::nearest(at)),
                Tie::OnRope { mark, .. } => Fastening::Along(mark),
            }),
            pinches: tied.pinches.iter().take(MAX_PINCHES).copied().collect(),
        }
    }

    /// The rope that has `state` at `origin`. `end_of` gives the position and the velocity of a
    /// thing that it is tied to. `None` if those do not fit together.
    pub(crate) fn restore(
        &self,
        origin: Vec2,
        state: &RopeState,
        end_of: impl Fn(PropId) -> Option<(Vec2, Vec2)>,
    ) -> Option<TiedRope> {
        let mut points = (state.points).map(|point| {
            origin.extend(0.0) + Vec3::new(point.x.into(), point.y.into(), point.height.into())
        });
        let (mut ties, mut velocities) = ([Tie::Peg(origin); 2], [Vec2::ZERO; 2]);
        for (side, end) in [0, points.len() - 1].into_iter().enumerate() {
            let (tie, place) = match (state.ends[side], self.fastenings[side]) {
                (None, Fastening::At(peg)) => (Tie::Peg(peg.vector()), peg.vector()),
                (None, Fastening::Along(_)) => return None,
                (Some(handle), Fastening::Along(mark)) => {
                    (Tie::OnRope { handle, mark }, points[end].truncate())
                }
                (Some(handle), Fastening::At(offset)) => {
                    let ((centre, velocity), offset) = (end_of(handle)?, offset.vector());
                    velocities[side] = velocity;
                    (Tie::To { handle, offset }, centre + offset)
                }
            };
            (ties[side], points[end]) = (tie, place.extend(points[end].z));
        }
        let length = f32::from(self.length) / Self::STEPS_PER_UNIT;
        let path: f32 = points
            .array_windows()
            .map(|[from, to]| from.distance(*to))
            .sum();
        (path < 3.0 * length + 2.0 * TILE).then(|| TiedRope {
            is_tongue: state.is_tongue,
            pinches: self.pinches.iter().take(MAX_PINCHES).copied().collect(),
            ..TiedRope::tying(
                Rope::along(RopeSpec::TONGUE, &points, velocities, length),
                ties,
            )
        })
    }
}
