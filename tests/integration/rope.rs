//! The shipped rope against the reference table, and against the worst that players can do.

use bevy::math::{Vec2, Vec3};
use tugpond_shared::rope::{POST_RADIUS, Rope, RopeEnd, RopeSpec, Surroundings};
use tugpond_shared::units::{TICK_SECONDS, TILE};
use tugpond_tests::plain_rope::{AnchoredRope, LAWN, PlainRope};

const FROG_KG: f32 = 2.0;

fn body(x: f32, y: f32, kilograms: f32) -> RopeEnd {
    let position = Vec2::new(x, y) * TILE;
    RopeEnd {
        position,
        velocity: Vec2::ZERO,
        height: 8.0,
        inverse_mass: 1.0 / kilograms,
    }
}

fn driven(x: f32, y: f32) -> RopeEnd {
    body(x, y, f32::INFINITY)
}

fn tongue(ends: &[RopeEnd; 2], tiles: f32) -> Rope {
    Rope::new(RopeSpec::TONGUE, ends, tiles * TILE)
}

/// Moves a body as the game would, losing `drag` of its speed each second.
fn advance(body: &mut RopeEnd, force: Vec2, drag: f32) {
    body.velocity += force * (body.inverse_mass * TILE * TICK_SECONDS);
    body.velocity /= 1.0 + drag * TICK_SECONDS;
    body.position += body.velocity * TICK_SECONDS;
}

fn tug(rope: &mut Rope, ends: &mut [RopeEnd; 2], around: &Surroundings, drag: f32) -> [Vec2; 2] {
    let forces = rope.step(ends, around);
    for (end, force) in ends.iter_mut().zip(forces) {
        advance(end, force, drag);
    }
    forces
}

#[test]
fn both_forms_match_the_reference_table() {
    let out_of_reach = (5.0, [(0.703, -4.311), (0.0, -4.105)]);
    for (height, [swung, at_rest]) in [out_of_reach, (1.5, [(2.390, -1.215), (f32::NAN, -1.505)])] {
        let mut shipped = AnchoredRope::level(Vec2::ZERO, height);
        let mut plain = PlainRope::level(height);
        let mut done = 0;
        for (tick, (x, z)) in [
            (15, (3.942, -0.299)),
            (30, (3.661, -1.153)),
            (60, swung),
            (3600, at_rest),
        ] {
            for _ in done..tick {
                shipped.step(Vec2::ZERO);
                plain.step(Vec2::ZERO);
            }
            done = tick;
            for tip in [
                shipped.rope.points().last().unwrap() / TILE,
                plain.points().last().unwrap(),
            ] {
                // The table leaves open where on the ground the rope ends up.
                let expected = Vec3::new(if x.is_nan() { tip.x } else { x }, 0.0, z + height);
                assert!(
                    tip.abs_diff_eq(expected, 0.01),
                    "{tip} for {expected} at tick {tick}"
                );
            }
        }
        assert!(shipped.rope.is_resting());
    }
}

#[test]
fn a_rope_rests_at_the_far_end_of_the_world_until_it_is_moved() {
    let mut far = AnchoredRope::level(Vec2::splat(59_600.0), 1.5);
    (0..1800).for_each(|_| far.step(Vec2::ZERO));
    assert!(far.rope.is_resting());
    far.step(Vec2::X);
    assert!(!far.rope.is_resting());
}

#[test]
fn reeling_pulls_both_ends_by_their_masses() {
    let mut ends = [body(0.0, 0.0, FROG_KG), body(4.0, 0.0, 10.0)];
    let mut rope = tongue(&ends, 4.0);
    for _ in 0..40 {
        rope.reel_in(3.0);
        tug(&mut rope, &mut ends, &LAWN, 8.0);
    }
    let moved = [ends[0].position.x, 4.0 * TILE - ends[1].position.x];
    assert!((3.5..5.5).contains(&(moved[0] / moved[1])), "{moved:?}");
    assert!((rope.length() - TILE).abs() < 0.01);
    rope.reel_in(f32::INFINITY);
    assert!((rope.length() - TILE / 2.0).abs() < 0.01);
}

#[test]
fn a_body_on_a_taut_tongue_soon_stops_bouncing() {
    let mut ends = [driven(0.0, 0.0), body(4.0, 0.0, FROG_KG)];
    let mut rope = tongue(&ends, 4.0);
    for _ in 0..120 {
        let [_, force] = rope.step(&ends, &LAWN);
        advance(&mut ends[1], force + Vec2::X * 55.0, 0.0);
    }
    assert!(
        (rope.stretch() / TILE - 0.5).abs() < 0.03,
        "{}",
        rope.stretch()
    );
}

#[test]
fn a_slack_rope_drifts_on_a_river_and_stays_on_land() {
    let river = Surroundings {
        posts: &[],
        water: &|_| Some(Vec2::Y * TILE),
    };
    let [afloat, ashore] = [river, LAWN].map(|around| {
        let ends = [driven(0.0, 0.0), driven(3.0, 0.0)];
        let mut rope = tongue(&ends, 4.0);
        (0..300).for_each(|_| _ = rope.step(&ends, &around));
        rope.bounds().max.y / TILE
    });
    assert!(afloat > 1.0 && ashore < 0.6, "{afloat} and {ashore}");
}

#[test]
fn a_taut_rope_swept_at_a_post_bends_round_it() {
    for seed in 0..40 {
        let mut random = fastrand::Rng::with_seed(seed);
        let post = Vec2::new(random.f32() * 3.0 - 1.5, 0.5 + random.f32()) * TILE;
        let around = Surroundings {
            posts: &[post],
            ..LAWN
        };
        let mut ends = [driven(-2.0, 0.0), driven(2.0, 0.0)];
        let mut rope = tongue(&ends, 2.3 + 2.0 * random.f32());
        let mut pull = 0.0;
        for tick in 0..120 {
            let speed = if tick < 35 { 8.0 * TILE } else { 0.0 };
            ends.iter_mut()
                .for_each(|end| end.velocity = Vec2::Y * speed);
            pull = tug(&mut rope, &mut ends, &around, 0.0)[0].length();
        }
        let points = rope.points().map(Vec3::truncate);
        let clearance = points
            .map(|point| point.distance(post))
            .fold(f32::MAX, f32::min);
        assert!(
            rope.bounds().min.y < post.y && pull > 300.0,
            "seed {seed}: {pull} N"
        );
        assert!(clearance > 0.8 * POST_RADIUS, "seed {seed}: {clearance}");
    }
}

#[test]
fn sixty_four_frogs_reeling_one_box_come_to_rest() {
    for kilograms in [1.0, 40.0] {
        let mut cargo = body(0.3, 0.0, kilograms);
        let share = |cargo: RopeEnd| RopeEnd {
            inverse_mass: cargo.inverse_mass * 64.0,
            ..cargo
        };
        let places = (0..64).map(|frog| Vec2::from_angle(frog as f32) * 4.0);
        let frogs = places.map(|at| body(at.x, at.y, FROG_KG));
        let mut frogs: Vec<_> = frogs
            .map(|frog| (frog, tongue(&[frog, share(cargo)], 4.0)))
            .collect();
        for _ in 0..900 {
            let mut total = Vec2::ZERO;
            for (frog, rope) in &mut frogs {
                rope.reel_in(4.0);
                let [on_frog, on_cargo] = rope.step(&[*frog, share(cargo)], &LAWN);
                advance(frog, on_frog, 4.0);
                total += on_cargo;
            }
            advance(&mut cargo, total, 4.0);
            assert!(cargo.velocity.length() < 8.0 * TILE, "{kilograms} kg");
        }
        assert!(
            cargo.velocity.length() < 1.0,
            "{kilograms} kg: {}",
            cargo.velocity
        );
    }
}

#[test]
fn any_abuse_stays_bounded_and_comes_to_rest() {
    for seed in 0..60 {
        let mut random = fastrand::Rng::with_seed(seed);
        let mut spot =
            |tiles: f32| (Vec2::new(random.f32(), random.f32()) - 0.5) * 2.0 * tiles * TILE;
        let posts = [spot(3.0), spot(3.0), spot(3.0)];
        let around = Surroundings {
            posts: &posts,
            ..LAWN
        };
        let mut ends = [
            body(0.0, 0.0, FROG_KG),
            body(3.0, 1.0, 1.0 + seed as f32 / 2.0),
        ];
        let mut rope = tongue(&ends, 4.0);
        for tick in 0..3000 {
            let (roll, side) = (spot(1.0).x.abs() as u32, tick % 2);
            match roll {
                _ if tick >= 400 => {}
                0 => ends[side].position = spot(if seed % 10 == 0 { 700.0 } else { 4.0 }),
                1 | 2 => ends[side].velocity = spot(8.0),
                3..6 => ends[side].position += spot(0.1),
                6..20 => rope.reel_in(6.0),
                20 if seed % 7 == 0 && tick > 300 => rope.let_go(),
                _ => {}
            }
            tug(&mut rope, &mut ends, &around, 4.0);
            let calm = ends.iter().all(|end| end.velocity.length() < 30.0 * TILE);
            assert!(
                calm && rope.stretch() < rope.length() + 4.0 * TILE,
                "seed {seed}, tick {tick}"
            );
        }
        assert!(rope.is_resting(), "seed {seed}");
    }
}

#[test]
fn a_respawn_or_a_nonsense_end_gives_no_jolt() {
    let mut ends = [body(0.0, 0.0, FROG_KG); 2];
    let mut rope = tongue(&ends, 0.0);
    for place in [
        Vec2::ZERO,
        Vec2::NAN,
        Vec2::X * 900.0,
        Vec2::INFINITY,
        Vec2::splat(60_000.0),
        Vec2::Y,
    ] {
        ends[0].position = place;
        let forces = rope.step(&ends, &LAWN);
        assert!(
            forces.iter().all(|force| force.length() < 10.0),
            "{forces:?} at {place}"
        );
        assert!(rope.points().all(Vec3::is_finite));
    }
}

#[test]
fn unstable_ropes_are_refused_with_the_reason() {
    let good = RopeSpec::TONGUE;
    assert_eq!(
        (good.check(), RopeSpec::REFERENCE.check()),
        (Ok(()), Ok(()))
    );
    for (spec, reason) in [
        (
            RopeSpec {
                stiffness: 10_000.0,
                ..good
            },
            "must weigh at least",
        ),
        (
            RopeSpec {
                inner_friction: 5.0,
                ..good
            },
            "must weigh at least",
        ),
        (
            RopeSpec {
                segment: 0.0,
                ..good
            },
            "segment must be from",
        ),
        (
            RopeSpec {
                mass: f32::NAN,
                ..good
            },
            "mass must be from",
        ),
    ] {
        let error = spec.check().unwrap_err().to_string();
        assert!(error.contains(reason), "{error}");
    }
}
