//! The shipped rope against the plain form: 256 ropes of 80 masses that fall and are dragged.

use std::hint::black_box;

use bevy::math::Vec2;
use serde::{Deserialize, Serialize};
use tugpond_tests::plain_rope::{AnchoredRope, PlainRope};

use crate::timing::{cpu_seconds, medians};

const ROPES: usize = 256;
const TICKS: usize = 30;
const ROUNDS: usize = 9;

#[derive(Clone, Copy, Serialize, Deserialize)]
pub(crate) struct RopeTimes {
    pub(crate) plain_tick_us: f64,
    pub(crate) tick_us: f64,
    pub(crate) error_m: f64,
}

pub(super) fn measure() -> RopeTimes {
    let heights = || (0..ROPES).map(|rope| 0.2 + rope as f32 / ROPES as f32);
    let (mut plain, mut shipped) = (Vec::new(), Vec::new());
    let [plain_time, shipped_time] = medians(
        ROUNDS,
        [
            &mut || {
                plain = heights().map(PlainRope::level).collect();
                tick_seconds(&mut plain, PlainRope::step)
            },
            &mut || {
                shipped = heights()
                    .map(|height| AnchoredRope::level(Vec2::ZERO, height))
                    .collect();
                tick_seconds(&mut shipped, AnchoredRope::step)
            },
        ],
    );
    assert!(shipped.iter().all(|rope| !rope.rope.is_resting()));
    let errors = shipped
        .iter()
        .zip(&plain)
        .map(|(own, plain)| own.distance_from(plain));

    RopeTimes {
        plain_tick_us: plain_time * 1e6,
        tick_us: shipped_time * 1e6,
        error_m: errors.max_by(f32::total_cmp).map_or(0.0, f64::from),
    }
}

fn tick_seconds<R>(ropes: &mut [R], step: impl Fn(&mut R, Vec2)) -> f64 {
    let seconds = cpu_seconds(|| {
        for _ in 0..TICKS {
            for rope in black_box(&mut *ropes) {
                step(rope, Vec2::new(-1.0, 0.5));
            }
        }
    });
    seconds / TICKS as f64
}
