//! The shape of a new rope.

use std::f32::consts::TAU;

use bevy::math::{Vec2, Vec3};

/// Metres of slack rope in one full wiggle.
const WAVELENGTH: f32 = 2.0;
/// The swing of the heading, in radians, at which a meander comes back to where it began.
const CLOSED: f32 = 2.405;

/// Points from `from` to `to`, spaced like `rests`: in a line if the rope is taut, and meandering
/// if it is slack, so that no spring starts out squeezed.
pub(super) fn lay_out(from: Vec3, to: Vec3, rests: &[f32]) -> Vec<Vec3> {
    let length: f32 = rests.iter().sum();
    let forward = (to - from).normalize_or(Vec3::X);
    let sideways = forward.truncate().perp().normalize_or(Vec2::Y).extend(0.0);

    let (mut swing, mut too_much) = (0.0, CLOSED);
    if length > from.distance(to) * 1.0001 {
        for _ in 0..16 {
            let middle = (swing + too_much) / 2.0;
            if meander(rests, length, middle).sum::<Vec2>().x > from.distance(to) {
                swing = middle;
            } else {
                too_much = middle;
            }
        }
    }

    let steps: Vec<Vec3> = meander(rests, length, swing)
        .map(|step| forward * step.x + sideways * step.y)
        .collect();
    let miss = to - from - steps.iter().sum::<Vec3>();
    let mut points = vec![from];
    for (step, rest) in steps.iter().zip(rests) {
        points.push(points[points.len() - 1] + *step + miss * (rest / length));
    }
    points
}

/// The step along each spring of a rope whose heading swings to either side of the x axis.
fn meander(rests: &[f32], length: f32, swing: f32) -> impl Iterator<Item = Vec2> {
    let wiggles = (length / WAVELENGTH)
        .min(rests.len() as f32 / 8.0)
        .round()
        .max(1.0);
    rests.iter().scan(0.0, move |done, &rest| {
        let phase = TAU * wiggles * (*done + rest / 2.0) / length;
        *done += rest;
        let (sin, cos) = libm::sincosf(swing * libm::cosf(phase));
        Some(Vec2::new(cos, sin) * rest)
    })
}

/// Points on a smooth curve through `path`, from end to end, spaced in proportion to `rests`.
pub(super) fn follow(path: &[Vec3], rests: &[f32]) -> impl Iterator<Item = Vec3> {
    let curve = catmull_rom(path);
    let mut reached = vec![0.0];
    for [from, to] in curve.array_windows() {
        reached.push(reached[reached.len() - 1] + from.distance(*to));
    }
    let scale = reached[curve.len() - 1] / rests.iter().sum::<f32>();
    let distances = (std::iter::once(&0.0).chain(rests)).scan(0.0, move |distance, rest| {
        *distance += rest * scale;
        Some(*distance)
    });
    distances.map(move |distance| {
        let next =
            (reached.partition_point(|reached| *reached <= distance)).clamp(1, curve.len() - 1);
        let span = (reached[next] - reached[next - 1]).max(f32::EPSILON);
        curve[next - 1].lerp(
            curve[next],
            ((distance - reached[next - 1]) / span).min(1.0),
        )
    })
}

/// Straight lines between a few points would cut through the posts that a rope bends round.
fn catmull_rom(path: &[Vec3]) -> Vec<Vec3> {
    const STEPS: u8 = 4;
    let last = path.len() - 1;
    let tangent = |index: usize| {
        let (before, after) = (index.saturating_sub(1), (index + 1).min(last));
        (path[after] - path[before]) / (after - before) as f32
    };
    let between = |index: usize, share: f32| {
        let chord = path[index + 1] - path[index];
        let bulge = (tangent(index) - chord).lerp(chord - tangent(index + 1), share);
        path[index] + (chord + bulge * (1.0 - share)) * share
    };
    (0..last)
        .flat_map(|index| {
            (0..STEPS).map(move |step| between(index, f32::from(step) / f32::from(STEPS)))
        })
        .chain([path[last]])
        .collect()
}
