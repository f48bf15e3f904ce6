//! The seamless `noise` texture: the slope of small ripples in red and green, Worley caustics in
//! blue, and broad soft patches in alpha.

use std::f32::consts::TAU;

use bevy::math::{IVec2, UVec2, Vec2, Vec4};

use crate::draw::scatter::Scatter;
use crate::platform::assets::Bitmap;

const SIDE: u32 = 256;
/// Worley cells along a side.
const CELLS: i32 = 7;

pub(super) fn picture() -> Bitmap {
    let mut scatter = Scatter::of("noise");
    let ripples = Waves::new(&mut scatter, 14, 4.0, 13.0);
    let patches = Waves::new(&mut scatter, 9, 1.0, 5.0);
    let sites: Vec<Vec2> = (0..CELLS * CELLS)
        .map(|_| scatter.offset(0.42) + 0.5)
        .collect();
    let texels = (0..SIDE * SIDE).map(|index| {
        let at = UVec2::new(index % SIDE, index / SIDE).as_vec2() / SIDE as f32;
        let (slope, height) = (ripples.at(at).1, patches.at(at).0);
        let caustic = worley(&sites, at * CELLS as f32 + slope * 0.17);
        let texel = Vec4::new(
            0.5 + slope.x * 0.42,
            0.5 + slope.y * 0.42,
            caustic,
            0.5 + height * 0.24,
        );
        (texel * 255.0).to_array().map(|channel| channel as u8)
    });
    Bitmap {
        size: UVec2::splat(SIDE),
        texels: texels.collect(),
    }
}

/// Sine waves that each fit the texture a whole number of times: their frequencies and phases.
struct Waves(Vec<(Vec2, f32)>);

impl Waves {
    fn new(scatter: &mut Scatter, count: usize, slowest: f32, fastest: f32) -> Waves {
        let wave = |index| {
            let heading = Vec2::from_angle(index as f32 / count as f32 * TAU / 2.0);
            (
                (heading * scatter.between(slowest, fastest)).round(),
                scatter.radians(),
            )
        };
        Waves((0..count).map(wave).collect())
    }

    /// The height and the slope, each about 1 at its greatest.
    fn at(&self, point: Vec2) -> (f32, Vec2) {
        let weight = 1.0 / (self.0.len() as f32).sqrt();
        self.0
            .iter()
            .fold((0.0, Vec2::ZERO), |(height, slope), (frequency, phase)| {
                let (sin, cos) = (frequency.dot(point) * TAU + phase).sin_cos();
                (
                    height + sin * weight,
                    slope + frequency.normalize_or_zero() * cos * weight,
                )
            })
    }
}

/// Worley noise: bright on the edges between cells, and brighter at their corners.
fn worley(sites: &[Vec2], point: Vec2) -> f32 {
    let mut distances: [f32; 9] = std::array::from_fn(|index| {
        let cell = point.floor().as_ivec2() + IVec2::new(index as i32 % 3, index as i32 / 3) - 1;
        let wrapped = cell.rem_euclid(IVec2::splat(CELLS));
        point.distance(cell.as_vec2() + sites[(wrapped.y * CELLS + wrapped.x) as usize])
    });
    distances.sort_unstable_by(f32::total_cmp);
    let glow = |gap: f32, width: f32| (1.0 - gap / width).max(0.0).powi(3);
    0.7 * glow(distances[1] - distances[0], 0.26) + 0.6 * glow(distances[2] - distances[0], 0.55)
}
